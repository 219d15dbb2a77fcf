import type { Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import type { Adviser } from "../../layers/layer.ts";
import type { Setup, Task } from "../../layers/task.ts";
import { eachInSlices } from "../slices.ts";
import type { Snapshot } from "../snapshot.ts";
import { Generation, type Activity, type Material } from "./generation.ts";
import type { Pool } from "./pool.ts";
import { openResult, type Result } from "./result.ts";

const REFIT_DELAY = 200;
const EVIDENCE_DELAY = 2000;
const LESSONS_KEPT = 100;

type Model = Task<unknown, Adviser>;

/** What a trainer needs from its corpus. */
export interface Subject {
  readonly pool: Pool;
  /** Whether rough suggestions soon are worth some extra work. */
  readonly isInteractive: boolean;
  /** Takes the corpus as it is at the moment of the call. */
  snapshot(): Promise<Snapshot>;
  /** A part of a large corpus to train on first; undefined for a small one. */
  sample(): Promise<(() => Promise<Snapshot>) | undefined>;
  plan(snapshot: Snapshot): Promise<{ readonly models: readonly Model[]; readonly setup: Setup }>;
  material(task: Task, snapshot: Snapshot): Promise<Material>;
  /** Lets a new adviser work out what is on the screen before it takes over, so that no request has to wait for that. */
  prepare(model: Model, adviser: Adviser): Promise<void>;
  adviceChanged(): void;
  activityChanged(): void;
  failed(task: Task, error: Error, willRetry: boolean): void;
}

interface Lesson {
  readonly sentence: Sentence;
  readonly before: Sentence | undefined;
}

interface Stamp {
  readonly lessonCount: number;
  readonly snapshot: Snapshot;
}

export interface Trained {
  readonly adviser: Adviser;
  /** Passages for which it must give no suggestions. */
  readonly shadowed: ReadonlySet<Passage>;
}

interface Stage {
  readonly generation: Generation<Stamp>;
  readonly snapshot: () => Promise<Snapshot>;
}

/**
 * Keeps one corpus's models up to date. When the words change, a new generation is trained in the background, and
 * takes over each model as soon as it has it; until then the older one goes on learning from decisions.
 */
export class Trainer {
  isPaused = false;
  /** The course of the objective in the latest task to report one. */
  objective: { readonly title: string; readonly values: readonly number[] } | undefined;
  private stages: Stage[] = [];
  private plan: Awaited<ReturnType<Subject["plan"]>> | undefined;
  private readonly trained = new Map<string, Trained & { readonly stage: Stage }>();
  private lessons: Lesson[] = [];
  private lessonCount = 0;
  private needsStage = true;
  private isPlanning = false;
  private needsPlan = false;

  private refitTimer: NodeJS.Timeout | undefined;
  private evidenceTimer: NodeJS.Timeout | undefined;
  private idleWaiters: (() => void)[] = [];

  constructor(private readonly subject: Subject) {}

  modelFor(model: Model): Trained | undefined {
    return this.trained.get(model.name);
  }

  get hasStarted(): boolean {
    return this.stages.length > 0;
  }

  get activities(): Activity[] {
    return this.stages.flatMap(({ generation }) => generation.activities);
  }

  /** From 0 to 1. */
  get progress(): number {
    const total = this.stages.reduce((count, { generation }) => count + generation.taskCount, 0);
    return total === 0
      ? 0
      : 1 - this.activities.reduce((left, { progress }) => left + 1 - (progress?.done ?? 0), 0) / total;
  }

  /** The fast clock: every model takes in the change now. */
  teach(lesson: Lesson): void {
    this.lessons = [...this.lessons.slice(1 - LESSONS_KEPT), lesson];
    this.lessonCount++;
    for (const { adviser } of this.trained.values()) adviser.learn?.(lesson.sentence, lesson.before);
  }

  /** Refits soon, and looks again at which models are wanted. */
  invalidate(isAffected: (task: Task) => boolean): void {
    for (const { generation } of this.stages) generation.invalidate(isAffected);
    clearTimeout(this.refitTimer);
    this.refitTimer = setTimeout(() => this.flush(false), this.stages.length > 0 ? REFIT_DELAY : 0);
  }

  /** The slow clock: new evidence once the typing has stopped. */
  wordsChanged(): void {
    for (const { generation } of this.stages) generation.isOutdated = true;
    clearTimeout(this.evidenceTimer);
    this.evidenceTimer = setTimeout(() => this.flush(true), this.stages.length > 0 ? EVIDENCE_DELAY : 0);
    this.invalidate((task) => task.uses !== undefined);
  }

  whenIdle(): Promise<void> {
    const idle = new Promise<void>((resolve) => this.idleWaiters.push(resolve));
    this.flush(true);
    return idle;
  }

  /** Running tasks finish; no other starts. */
  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.advance();
  }

  private flush(withEvidence: boolean): void {
    this.needsPlan ||= this.refitTimer !== undefined;
    clearTimeout(this.refitTimer);
    this.refitTimer = undefined;
    if (withEvidence) {
      this.needsStage ||= this.evidenceTimer !== undefined;
      clearTimeout(this.evidenceTimer);
      this.evidenceTimer = undefined;
    }
    this.advance();
  }

  private get awaitsSample(): boolean {
    const newest = this.stages.at(-1);
    return newest !== undefined && newest.snapshot !== this.wholeCorpus && newest.generation.activities.length > 0;
  }

  private readonly wholeCorpus = (): Promise<Snapshot> => this.subject.snapshot();

  private advance(): void {
    if (this.isPlanning) return;
    if (!this.isPaused && (this.needsPlan || (this.needsStage && !this.awaitsSample))) return void this.replan();
    const { plan } = this;
    const newest = this.stages.at(-1);
    for (const stage of plan ? this.stages : []) {
      const models = plan!.models.filter((model) => stage === newest || this.trained.get(model.name)?.stage === stage);
      stage.generation.want(models, plan!.setup);
      if (!this.isPaused && this.refitTimer === undefined) stage.generation.advance();
    }
    this.stages = this.stages.filter((stage) => stage === newest || stage.generation.taskCount > 0);
    this.subject.activityChanged();
    const isPending =
      this.needsStage ||
      this.refitTimer !== undefined ||
      this.evidenceTimer !== undefined ||
      this.activities.length > 0;
    if (isPending && !this.isPaused) return;
    for (const resolve of this.idleWaiters.splice(0)) resolve();
  }

  private async replan(): Promise<void> {
    const { subject } = this;
    const isFirst = this.stages.length === 0;
    const addsStage = this.needsStage && !this.awaitsSample;
    [this.isPlanning, this.needsPlan, this.needsStage] = [true, false, this.needsStage && !addsStage];
    const sample = isFirst && subject.isInteractive ? await subject.sample() : undefined;
    this.needsStage ||= sample !== undefined;
    const snapshot = addsStage ? (sample ?? this.wholeCorpus) : this.stages.at(-1)!.snapshot;
    const plan = (this.plan = await subject.plan(await snapshot()));
    for (const name of this.trained.keys())
      if (!plan.models.some((model) => model.name === name)) this.trained.delete(name);
    if (addsStage) this.stages.push(this.newStage(snapshot, plan.setup, isFirst && subject.isInteractive));
    // Until it knows its tasks, a sample would seem to be finished.
    this.stages.at(-1)!.generation.want(plan.models, plan.setup);
    this.isPlanning = false;
    this.advance();
  }

  private newStage(snapshot: Stage["snapshot"], setup: Setup, isEager: boolean): Stage {
    const { subject } = this;
    const gather = async (task: Task): Promise<{ material: Material; stamp: Stamp }> => {
      const stamp = { lessonCount: this.lessonCount, snapshot: await snapshot() };
      return { stamp, material: await subject.material(task, stamp.snapshot) };
    };
    const generation = new Generation<Stamp>(
      {
        pool: subject.pool,
        isInteractive: subject.isInteractive,
        gather,
        deliver: (task, result, stamp) => this.publish(stage, task, result, stamp),
        progressed: () => this.advance(),
        reported: ({ title }, values) => (this.objective = { title, values }),
        failed: (task, error, willRetry) => subject.failed(task, error, willRetry),
      },
      setup,
      isEager,
    );
    const stage: Stage = { generation, snapshot };
    return stage;
  }

  private async publish(stage: Stage, task: Task, result: Result, stamp: Stamp): Promise<void> {
    const model = this.plan?.models.find(({ name }) => name === task.name);
    if (!model) return;
    const adviser = openResult(model, result);
    // The refit has not seen the decisions made while it ran.
    for (let seen = stamp.lessonCount, isPrepared = false; !isPrepared || seen < this.lessonCount; isPrepared = true) {
      const missed = seen < this.lessonCount ? this.lessons.slice(seen - this.lessonCount) : [];
      seen = this.lessonCount;
      await eachInSlices(missed, ({ sentence, before }) => adviser.learn?.(sentence, before));
      if (!isPrepared) await this.subject.prepare(model, adviser);
    }
    const current = this.trained.get(task.name);
    if (current && this.stages.indexOf(current.stage) > this.stages.indexOf(stage)) return;
    this.trained.set(task.name, { adviser, stage, shadowed: stamp.snapshot.shadowed });
    this.subject.adviceChanged();
  }
}
