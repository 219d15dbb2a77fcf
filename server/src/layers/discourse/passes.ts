import type { Run } from "../../models/run.ts";
import type { Example, Learner, Lesson } from "../learner.ts";

const PASSES = 4;
const RATE = 0.15;

/** A few passes of AdaGrad, each in a new order. */
export function trainInPasses(learner: Learner, lessons: Lesson[], run: Run): void {
  for (let pass = 0; pass < PASSES; pass++) {
    run.report(pass / PASSES);
    for (const lesson of run.random.shuffle(lessons)) learner.step(lesson, RATE);
  }
}

/** Takes in one decision until the refit arrives. */
export function learnAtOnce(learner: Learner, example: Example): void {
  const lesson = learner.lessonOf(example);
  for (let pass = 0; pass < PASSES; pass++) learner.step(lesson, RATE);
}
