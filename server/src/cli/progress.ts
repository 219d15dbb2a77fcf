import { Presets, SingleBar } from "cli-progress";
import { Random } from "../models/math/random.ts";
import type { Run } from "../models/run.ts";

const STEPS = 1000;

/** Shows a bar on standard error while `work` runs, if that is a terminal. */
export async function withProgressBar<Result>(
  work: (show: (title: string, done: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  const bar = new SingleBar(
    { format: "{bar} {percentage}% {title}", barsize: 24, clearOnComplete: true },
    Presets.shades_classic,
  );
  bar.start(STEPS, 0, { title: "" });
  try {
    return await work((title, done) => bar.update(Math.round(done * STEPS), { title }));
  } finally {
    bar.stop();
  }
}

/** Runs one model on this thread. */
export function runModel<Result>(
  title: string,
  seed: number,
  model: (run: Run) => Result | Promise<Result>,
): Promise<Result> {
  return withProgressBar((show) => model({ random: new Random(seed), report: (done) => show(title, done) }));
}
