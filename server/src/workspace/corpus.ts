import { LRUCache } from "lru-cache";
import type { Resources } from "../corpus/resources.ts";
import type { Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import type { Replacement } from "../formats/document.ts";
import type { Adviser, Layer } from "../layers/layer.ts";
import type { Setup, Task } from "../layers/task.ts";
import { DEFAULT_SEED } from "../models/run.ts";
import { Advice } from "./advice.ts";
import { ANY_DIFFERENCE, differenceOf } from "./changes.ts";
import type { CorpusFile } from "./corpus-file.ts";
import { annotatedLayers, layersWithoutPunctuation, methodsByTask, shownLayers } from "./layer-choice.ts";
import { Findings } from "./review/findings.ts";
import type { Settings } from "./settings.ts";
import { eachInSlices } from "./slices.ts";
import { decidedEverywhere, takeSnapshot, type Snapshot } from "./snapshot.ts";
import { Scorecard } from "./study/scorecard.ts";
import type { Material } from "./training/generation.ts";
import { helpersFor, sentencesFor } from "./training/material.ts";
import type { Pool } from "./training/pool.ts";
import { sampleOf } from "./training/sample.ts";
import { Trainer, type Subject } from "./training/trainer.ts";

const SHOWN_SENTENCES_KEPT = 200;
const MOST_PREPARED_SENTENCES = 100;

/** The world around a corpus: a workspace, or one call of the command line. */
export interface Host {
  readonly pool: Pool;
  readonly isInteractive: boolean;
  readonly seed?: number;
  /** The corpora of other languages. */
  othersThan(corpus: Corpus): readonly Corpus[];
  adviceChanged(corpus: Corpus): void;
  activityChanged(corpus: Corpus): void;
  problemsChanged?(): void;
  failed(task: Task, error: Error, willRetry: boolean): void;
}

/** The files of one language, and the models that are trained on them. */
export class Corpus implements Subject {
  readonly files = new Map<string, CorpusFile>();
  /** Absent until someone asks for suggestions: a corpus that only helps others trains nothing. */
  trainer: Trainer | undefined;
  /** The layers that accepting a sentence writes. */
  annotating: readonly Layer[] = [];
  shown: readonly Layer[] = [];
  /** The layers that suggest nothing for punctuation. */
  unpunctuated: readonly Layer[] = [];
  settings: Settings = {};
  readonly scorecard = new Scorecard();
  readonly findings = new Findings(this, () => this.host.problemsChanged?.());
  private resources: Resources = {};
  private focus: CorpusFile | undefined;
  private focusIndex = 0;
  private view: { readonly file: CorpusFile; readonly indices: readonly number[] } | undefined;
  private latest: Promise<Snapshot> | undefined;
  private hasCopies = false;
  private readonly completeFields = new WeakMap<CorpusFile, readonly string[]>();
  private advice = new WeakMap<Passage, Advice>();
  /** Outlives `advice`, since a refit may arrive between a suggestion and the decision on it. */
  private readonly lastShown = new LRUCache<Passage, Advice>({ max: SHOWN_SENTENCES_KEPT });
  /** Decided since the corpus was opened, so that no refit leaves them out. */
  private readonly taught = new WeakSet<Sentence>();
  private isWithheld: (sentence: Sentence) => boolean = () => false;
  private seed: number;

  constructor(
    readonly language: string,
    private readonly host: Host,
  ) {
    this.seed = host.seed ?? DEFAULT_SEED;
  }

  get pool(): Pool {
    return this.host.pool;
  }

  get isInteractive(): boolean {
    return this.host.isInteractive;
  }

  train(): Trainer {
    if (!this.trainer) (this.trainer = new Trainer(this)).invalidate(() => true);
    return this.trainer;
  }

  configure(settings: Settings, resources: Resources): void {
    if (JSON.stringify([settings, resources]) === JSON.stringify([this.settings, this.resources])) return;
    [this.settings, this.resources] = [settings, resources];
    this.trainer?.invalidate((task) => task.resources !== undefined);
    this.adviceChanged();
    this.host.problemsChanged?.();
  }

  /** Adds a file, or removes the one with this name. */
  setFile(name: string, file: CorpusFile | undefined): void {
    const removed = this.files.get(name)?.passages ?? [];
    if (file) this.files.set(name, file);
    else this.files.delete(name);
    this.changed({ removed, added: file?.passages ?? [] }, true);
  }

  /** Says what is on the screen: in a large corpus, training starts there. */
  noteView(file: CorpusFile, passageIndices: readonly number[]): void {
    if (passageIndices.length === 0) return;
    this.view = { file, indices: passageIndices.slice(0, MOST_PREPARED_SENTENCES) };
    if (file === this.focus) this.focusIndex = passageIndices[0];
  }

  async prepare(model: Task, adviser: Adviser): Promise<void> {
    const { view } = this;
    const layers = this.shown.filter((layer) => layer.model === model);
    if (view) await eachInSlices(view.indices, (index) => this.adviceOnce(view.file, index)?.prepare(adviser, layers));
  }

  /** Says where the user works. That file's copy of a sentence is the one that counts. */
  setFocus(file: CorpusFile): void {
    if (file === this.focus) return;
    [this.focus, this.focusIndex] = [file, 0];
    this.latest = undefined;
    this.trainer?.invalidate((task) => this.hasCopies && readsLabels(task));
  }

  changed(replacement: Replacement<Passage>, isWholeFile = false): void {
    if (replacement.added.length + replacement.removed.length === 0) return;
    this.latest = undefined;
    this.advice = new WeakMap();
    for (const other of this.host.othersThan(this))
      other.trainer?.invalidate((task) => task.helperFields !== undefined);
    if (!this.trainer) return;
    const { changesWords, fields, lessons } = isWholeFile ? ANY_DIFFERENCE : differenceOf(replacement);
    const reads = ({ learnsFrom = [], sees = [] }: Task): boolean =>
      [...learnsFrom, ...sees].some((field) => fields?.has(field) ?? true);
    if (changesWords) this.trainer.wordsChanged();
    this.trainer.invalidate(reads);
    for (const lesson of lessons) {
      const shown = replacement.removed
        .map((passage) => this.lastShown.get(passage))
        .find((advice) => advice?.sentence === lesson.before);
      if (shown && !changesWords) this.scorecard.record(shown, lesson.sentence);
      this.taught.add(lesson.sentence);
      this.trainer.teach(lesson);
    }
  }

  /** All that the models say about one passage, or undefined if it holds no sentence. */
  adviceAt(file: CorpusFile, index: number): Advice | undefined {
    const advice = this.adviceOnce(file, index);
    if (advice) for (const known of [this.advice, this.lastShown]) known.set(advice.passage, advice);
    return advice;
  }

  /** The same without keeping it, for a pass over a whole file. */
  adviceOnce(file: CorpusFile, index: number): Advice | undefined {
    const passage = file.passages[index] as Passage | undefined;
    if (!passage?.sentence) return undefined;
    return this.advice.get(passage) ?? new Advice(this, file, index, this.completeFields.get(file) ?? []);
  }

  /** The trained models of the layers on show. Those being annotated come first, in hovers and lists of actions. */
  get advisers(): Adviser[] {
    const layers = [...this.annotating.filter((layer) => this.shown.includes(layer)), ...this.shown];
    return [...new Set(layers.flatMap(({ model }) => this.trainer?.modelFor(model)?.adviser ?? []))];
  }

  /** The corpus as it is now, to train in another way. It follows no later change. */
  copy(settings: Settings): Corpus {
    const { host } = this;
    const copy = new Corpus(this.language, {
      pool: host.pool,
      seed: this.seed,
      isInteractive: false,
      othersThan: () => host.othersThan(this),
      adviceChanged: () => {},
      activityChanged: (training) => host.activityChanged(training),
      failed: (task, error, willRetry) => host.failed(task, error, willRetry),
    });
    copy.configure({ ...this.settings, ...settings }, this.resources);
    for (const [name, file] of this.files) {
      const frozen = Object.create(file, { passages: { value: file.passages } }) as CorpusFile;
      copy.files.set(name, frozen);
      if (file === this.focus) copy.focus = frozen;
    }
    return copy;
  }

  /** Hides the labels of some sentences from training. */
  withhold(isWithheld: (sentence: Sentence) => boolean): void {
    this.isWithheld = isWithheld;
    this.trainer?.invalidate(readsLabels);
  }

  /** Trains everything again from another random start. */
  retrain(): void {
    this.seed++;
    this.trainer?.wordsChanged();
  }

  snapshot(): Promise<Snapshot> {
    const names = [...this.files.keys()].sort();
    return (this.latest ??= takeSnapshot(
      names.map((name) => this.files.get(name)!.passages),
      this.focus?.passages,
    ));
  }

  sample(): ReturnType<Subject["sample"]> {
    return sampleOf(this.files.values(), this.focus, this.focusIndex);
  }

  async plan({ entries, hasCopies }: Snapshot): ReturnType<Subject["plan"]> {
    this.hasCopies = hasCopies;
    const completeOf = new Map(
      entries.filter(({ startsFile }) => startsFile).map(({ passage, complete }) => [passage, complete]),
    );
    for (const file of this.files.values()) {
      const complete = completeOf.get(file.passages.find(({ sentence }) => sentence)!);
      if (complete) this.completeFields.set(file, complete);
    }
    const firstLayers = (this.focus ?? this.files.values().next().value)?.dialect.firstLayers ?? [];
    const annotating = await annotatedLayers(entries, this.settings, firstLayers);
    const shown = this.isInteractive ? shownLayers(annotating, this.settings, firstLayers) : annotating;
    const unpunctuated = await layersWithoutPunctuation(entries, annotating);
    const choices = (): string => JSON.stringify([this.annotating, this.shown, this.unpunctuated].map(namesOf));
    const before = choices();
    [this.annotating, this.shown, this.unpunctuated] = [annotating, shown, unpunctuated];
    if (choices() !== before) this.adviceChanged();
    const setup: Setup = {
      language: this.language,
      methods: {},
      resources: Object.keys(this.resources) as (keyof Resources)[],
      hasHelpers: this.host.othersThan(this).length > 0,
      annotating: namesOf(annotating),
      decidedEverywhere: await decidedEverywhere(entries),
    };
    const models = [
      ...new Set([...annotating.filter((layer) => shown.includes(layer)), ...shown].map(({ model }) => model)),
    ];
    return { models, setup: { ...setup, methods: methodsByTask(this.settings.methods ?? {}, setup) } };
  }

  async material(task: Task, snapshot: Snapshot): Promise<Material> {
    return {
      sentences: await sentencesFor(task, snapshot, {
        isWithheld: this.isWithheld,
        isNew: (sentence) => this.taught.has(sentence),
      }),
      helpers: await helpersFor(task, this.host.othersThan(this)),
      resources: Object.fromEntries(task.resources?.map((name) => [name, this.resources[name]]) ?? []),
      seed: this.seed,
    };
  }

  adviceChanged(): void {
    this.advice = new WeakMap();
    this.host.adviceChanged(this);
  }

  activityChanged(): void {
    this.host.activityChanged(this);
  }

  failed(task: Task, error: Error, willRetry: boolean): void {
    this.host.failed(task, error, willRetry);
  }
}

function namesOf(layers: readonly Layer[]): string[] {
  return layers.map(({ name }) => name);
}

function readsLabels({ learnsFrom, sees }: Task): boolean {
  return (learnsFrom ?? sees) !== undefined;
}
