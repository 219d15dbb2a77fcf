import { Random } from "../../../models/math/random.ts";
import { DEFAULT_SEED } from "../../../models/run.ts";
import type { Example, Learner, Lesson } from "../../learner.ts";

const MOST_KEPT = 4000;

/** Follows each new example with a few earlier ones, which does the work of further passes in bounded memory. */
export class Rehearsal {
  private readonly lessons: Lesson[] = [];
  private readonly random = new Random(DEFAULT_SEED);

  constructor(private readonly rate: number) {}

  teach(learner: Learner, example: Example, repeats: number): void {
    const { lessons, random, rate } = this;
    const lesson = learner.lessonOf(example);
    learner.step(lesson, rate);
    lessons[lessons.length < MOST_KEPT ? lessons.length : random.below(MOST_KEPT)] = lesson;
    for (let time = 0; time < repeats; time++) learner.step(lessons[random.below(lessons.length)], rate);
  }
}
