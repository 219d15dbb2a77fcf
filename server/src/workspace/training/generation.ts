import type { Setup, Task } from "../../layers/task.ts";
import type { Job, Progress } from "./job.ts";
import { roughWordCount } from "./parcel.ts";
import { isDeathOfWorker, type Pool } from "./pool.ts";
import { dependenciesOf, taskGraph, type Result } from "./result.ts";

const MOST_TRIES = 3;
/** A learner with more labelled words takes seconds, and gains little from each new piece of evidence. */
const MOST_WORDS_FOR_EAGER_REFITS = 5000;

export type Material = Pick<Job, "sentences" | "helpers" | "resources" | "seed">;

/** What a generation needs from its corpus. `Stamp` says which state of the corpus some material came from. */
export interface Supplier<Stamp> {
  readonly pool: Pool;
  /** Whether someone is waiting for its refits. */
  readonly isInteractive: boolean;
  gather(task: Task): Promise<{ readonly material: Material; readonly stamp: Stamp }>;
  deliver(task: Task, result: Result, stamp: Stamp): Promise<void>;
  /** Something started, moved on or ended. */
  progressed(): void;
  reported(task: Task, objectives: readonly number[]): void;
  failed(task: Task, error: Error, willRetry: boolean): void;
}

interface State {
  readonly task: Task;
  result?: Result;
  isStale: boolean;
  tries: number;
  isHeavy?: boolean;
  running?: { readonly stop: Int32Array; progress?: Progress };
}

export interface Activity {
  readonly task: Task;
  /** Absent while it waits. */
  readonly progress?: Progress;
}

/** The results of all tasks on one state of the corpus's words, so that their sentence numbers agree. */
export class Generation<Stamp> {
  /** Its words are no longer the corpus's: only its learners are kept up to date. */
  isOutdated = false;
  private readonly states = new Map<string, State>();
  private tasks: readonly Task[] = [];

  constructor(
    private readonly supplier: Supplier<Stamp>,
    private setup: Setup,
    /** Whether learners run before their evidence is complete, for the sake of early suggestions. */
    private readonly isEager: boolean,
  ) {}

  get activities(): Activity[] {
    return this.tasks
      .filter((task) => !this.isCurrent(task))
      .map((task) => ({ task, progress: this.stateOf(task).running?.progress }));
  }

  get taskCount(): number {
    return this.tasks.length;
  }

  /** Sets what is to be kept up to date, and stops the rest. */
  want(models: readonly Task[], setup: Setup): void {
    if (JSON.stringify(setup) !== JSON.stringify(this.setup)) this.invalidate(() => true);
    this.setup = setup;
    this.tasks = this.graphOf(models);
    for (const [name, { running }] of this.states) {
      if (running && !this.tasks.some((task) => task.name === name)) Atomics.store(running.stop, 0, 1);
    }
  }

  /** Marks tasks to be run again. One whose inputs prove to be the same costs next to nothing. */
  invalidate(isAffected: (task: Task) => boolean): void {
    for (const state of this.states.values()) {
      const isFrozen = this.isOutdated && state.task.takesAllSentences && state.result;
      if (!isFrozen && isAffected(state.task)) state.isStale = true;
    }
  }

  /** Starts all that can start. */
  advance(): void {
    const first = this.graphOf(this.tasks.filter(({ goesFirst }) => this.isEager && goesFirst));
    this.tasks.forEach((task, rank) => {
      const state = this.stateOf(task);
      const awaited =
        this.isEager && !state.isHeavy ? (task.needs?.(this.setup) ?? []) : dependenciesOf(task, this.setup);
      if (state.isStale && !state.running && awaited.every((other) => this.isSettled(other)))
        void this.run(task, state, first.includes(task) ? rank - this.tasks.length : rank);
    });
  }

  private graphOf(tasks: readonly Task[]): Task[] {
    return taskGraph(tasks, this.setup).filter(({ isStopgap }) => this.isEager || !isStopgap);
  }

  private stateOf(task: Task): State {
    return this.states.get(task.name) ?? this.states.set(task.name, { task, isStale: true, tries: 0 }).get(task.name)!;
  }

  private isCurrent(task: Task): boolean {
    const { isStale, running } = this.stateOf(task);
    return !isStale && !running;
  }

  private isSettled(task: Task): boolean {
    return this.graphOf([task]).every((part) => this.isCurrent(part));
  }

  private async run(task: Task, state: State, rank: number): Promise<void> {
    const running: State["running"] = { stop: new Int32Array(new SharedArrayBuffer(4)) };
    state.running = running;
    try {
      await this.supplier.pool.inTurn({ isLearner: this.supplier.isInteractive && task.uses !== undefined, rank }, () =>
        this.compute(task, state, running),
      );
      state.tries = 0;
    } catch (error) {
      const wasStopped = running.stop[0] === 1;
      const willRetry = wasStopped || (isDeathOfWorker(error) && ++state.tries < MOST_TRIES);
      state.isStale ||= willRetry;
      if (!wasStopped) this.supplier.failed(task, error as Error, willRetry);
    }
    state.running = undefined;
    this.supplier.progressed();
  }

  private async compute(task: Task, state: State, running: NonNullable<State["running"]>): Promise<void> {
    const { supplier, setup } = this;
    if (running.stop[0] === 1) return;
    state.isStale = false;
    if (task.needs?.(setup).some((need) => !this.stateOf(need).result)) return;
    const inputs = dependenciesOf(task, setup).flatMap((other) => this.stateOf(other).result ?? []);
    const objectives: number[] = [];
    const onProgress = (progress: Progress): void => {
      running.progress = progress;
      if (progress.objective !== undefined && objectives.push(progress.objective) > 1)
        supplier.reported(task, objectives);
      supplier.progressed();
    };
    running.progress = { done: 0 };
    const { material, stamp } = await supplier.gather(task);
    state.isHeavy = roughWordCount(material.sentences) > MOST_WORDS_FOR_EAGER_REFITS;
    const before = state.result;
    const job = { ...material, task: task.name, setup, inputs, knownKey: before?.key, stop: running.stop };
    const { key, bytes = before!.bytes } = await supplier.pool.run(job, onProgress);
    // A new object even for the same bytes, since the old view may have learned from a decision since undone.
    state.result = { task: task.name, key, bytes, inputs };
    if (key !== before?.key) {
      this.invalidate((other) => dependenciesOf(other, this.setup).some(({ name }) => name === task.name));
    }
    await supplier.deliver(task, state.result, stamp);
  }
}
