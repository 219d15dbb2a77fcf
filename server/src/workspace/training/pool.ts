import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import workerpool from "workerpool";
import type { Job, Outcome, Progress } from "./job.ts";

const EVIDENCE_WORKERS = Math.min(Math.max(availableParallelism() - 1, 2), 3);
/** One more, so that a refit never waits for slow evidence. */
const WORKERS = EVIDENCE_WORKERS + 1;
const IDLE_MILLISECONDS = 60_000;
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

export interface Ticket {
  readonly isLearner: boolean;
  /** Lower goes first. */
  readonly rank: number;
}

/** The worker threads, and the queue for them. */
export class Pool {
  private threads: workerpool.Pool | undefined;
  private readonly running = new Set<Ticket>();
  private readonly waiting = new Map<Ticket, () => void>();
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly cacheFolder = envPaths("glossator", { suffix: "" }).cache) {}

  /** Calls `work` when a worker is free, so that the job which it then makes is as fresh as can be. */
  async inTurn<Value>(ticket: Ticket, work: () => Promise<Value>): Promise<Value> {
    await new Promise<void>((start) => {
      this.waiting.set(ticket, start);
      // Tickets that arrive together are ranked together.
      setImmediate(() => this.admit());
    });
    try {
      return await work();
    } finally {
      this.running.delete(ticket);
      setImmediate(() => this.admit());
    }
  }

  async run(job: Job, onProgress: (progress: Progress) => void): Promise<Outcome> {
    return (await this.started().exec("work", [job, this.cacheFolder], { on: onProgress })) as Outcome;
  }

  /** Lets the workers load their code while the corpus is being read. */
  started(): workerpool.Pool {
    return (this.threads ??= workerpool.pool(fileURLToPath(new URL("worker.js", import.meta.url)), {
      workerType: "thread",
      minWorkers: EVIDENCE_WORKERS,
      maxWorkers: WORKERS,
      workerThreadOpts: { resourceLimits: RESOURCE_LIMITS },
    }));
  }

  async stop(): Promise<void> {
    const { threads } = this;
    this.threads = undefined;
    await threads?.terminate(true);
  }

  private admit(): void {
    const inOrder = [...this.waiting].sort(([a], [b]) => Number(b.isLearner) - Number(a.isLearner) || a.rank - b.rank);
    for (const [ticket, start] of inOrder) {
      const evidenceRunning = [...this.running].filter(({ isLearner }) => !isLearner).length;
      if (this.running.size === WORKERS || (!ticket.isLearner && evidenceRunning === EVIDENCE_WORKERS)) break;
      this.waiting.delete(ticket);
      this.running.add(ticket);
      start();
    }
    clearTimeout(this.idleTimer);
    if (this.running.size === 0) this.idleTimer = setTimeout(() => void this.stop(), IDLE_MILLISECONDS).unref();
  }
}

export function isDeathOfWorker(error: unknown): boolean {
  return (
    error instanceof workerpool.TerminateError || (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY"
  );
}
