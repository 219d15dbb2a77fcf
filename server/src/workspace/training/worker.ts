/** The entry point of worker threads. They keep nothing between jobs, so one that dies is simply replaced. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import workerpool from "workerpool";
import { LAYERS } from "../../layers/layers.ts";
import type { Task } from "../../layers/task.ts";
import { Random } from "../../models/math/random.ts";
import type { Run } from "../../models/run.ts";
import { shared, toBytes } from "./bytes.ts";
import { readCached, writeCached } from "./cache.ts";
import type { Job, Outcome, Progress } from "./job.ts";
import { unpack } from "./parcel.ts";
import { evidenceFrom, taskGraph } from "./result.ts";

const REPORT_MILLISECONDS = 100;
const NICENESS = 10;
const SLOW_MILLISECONDS = 200;
const LARGE_JOB_MILLISECONDS = 3000;
// This bundle names its chunks by their content, so it differs whenever any model's code does.
const BUILD = createHash("sha1")
  .update(readFileSync(new URL(import.meta.url)))
  // The editor's Node and the command line's share the cache, and an older one cannot read what a newer one serialised.
  .update(process.version)
  .digest("hex");

// An idle worker never collects its garbage, which includes its hold on results that other threads have dropped.
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;
// For all threads. By default a heap may grow to four times what it holds before it is collected.
setFlagsFromString("--heap-growing-percent=50");

// On Linux this lowers one thread, so the one that answers the editor goes first. Elsewhere it would lower them all.
if (process.platform === "linux") setPriority(Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));

function keyOf(job: Job, task: Task): string {
  // These change as people work, and only a learner looks at them once its dependencies are chosen.
  const { annotating, decidedEverywhere, ...setup } = job.setup;
  const choices = [
    BUILD,
    job.task,
    setup,
    task.uses && [annotating, decidedEverywhere],
    job.seed,
    job.resources,
    job.helpers.map(({ language }) => language),
  ];
  const hash = createHash("sha1").update(JSON.stringify([choices, job.inputs.map(({ key }) => key)]));
  for (const { sentences } of [job, ...job.helpers]) {
    for (const batch of sentences) hash.update(batch);
    hash.update("\0");
  }
  return hash.digest("hex");
}

function runFor({ seed, stop }: Job): Run {
  let reportedAt = performance.now();
  return {
    random: new Random(seed),
    report(done, objective) {
      if (Atomics.load(stop, 0) === 1) throw new Error("stopped");
      if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
      reportedAt = performance.now();
      workerpool.workerEmit({ done, objective } satisfies Progress);
    },
  };
}

async function work(job: Job, cacheFolder: string): Promise<Outcome> {
  const { setup, resources } = job;
  const task = taskGraph(
    LAYERS.map(({ model }) => model),
    setup,
  ).find(({ name }) => name === job.task)!;
  const key = keyOf(job, task);
  if (key === job.knownKey) return { key };
  const cached = await readCached(cacheFolder, key);
  if (cached) return { key, bytes: shared(cached) };

  const started = performance.now();
  const helpers = job.helpers.map(({ language, sentences }) => ({ language, sentences: unpack(sentences) }));
  const input = { setup, resources, helpers, sentences: unpack(job.sentences), evidence: evidenceFrom(job.inputs) };
  const data = await task.compute(input, runFor(job));
  const wasSlow = performance.now() - started > SLOW_MILLISECONDS;
  // The copy should not need room beside all that the task has left behind.
  if (performance.now() - started > LARGE_JOB_MILLISECONDS) collectGarbage();
  const bytes = toBytes(data);
  // A refit is outdated by the next decision, so only a slow one is kept.
  const isLasting = !task.uses && !task.learnsFrom;
  if (isLasting || wasSlow) await writeCached(cacheFolder, key, bytes);
  if (wasSlow) setImmediate(collectGarbage);
  return { key, bytes };
}

workerpool.worker({ work });
