/**
 * A task is one piece of background training: a body of evidence, or the refit of a layer's learner. It declares all
 * that it depends on, so the workspace knows when to run it again and can cache its result.
 */
import type { Resources } from "../corpus/resources.ts";
import type { Sentence } from "../corpus/sentence.ts";
import type { Run } from "../models/run.ts";

/** What a task may look at to choose its dependencies. */
export interface Setup {
  /** The corpus's language code, or `und`. */
  readonly language: string;
  /** The method that the user chose, by the name of the task that lists it. */
  readonly methods: Readonly<Record<string, string | undefined>>;
  /** The resources that the user gave. */
  readonly resources: readonly (keyof Resources)[];
  readonly hasHelpers: boolean;
  /** The layers being annotated. */
  readonly annotating: readonly string[];
  /** The fields in which every word has a decision, so that nobody need wait for their suggestions. */
  readonly decidedEverywhere?: readonly string[];
}

/** The results that a task was computed from, each opened once. */
export interface Evidence {
  /** For a task listed in `needs`. */
  need<View>(task: Task<unknown, View>): View;
  /** For a task listed in `uses`; undefined while it has no result. */
  use<View>(task: Task<unknown, View>): View | undefined;
}

export interface Helper {
  readonly language: string;
  readonly sentences: readonly Sentence[];
}

export interface Input {
  readonly setup: Setup;
  readonly evidence: Evidence;
  /** In corpus order, holding no field but those in `learnsFrom` and `sees`, and no automatic value. */
  readonly sentences: readonly Sentence[];
  readonly helpers: readonly Helper[];
  readonly resources: Resources;
}

/** `Data` crosses threads and goes to the cache; `View` is what other code asks questions of. */
export interface Task<Data = unknown, View = unknown> {
  readonly name: string;
  /** What the progress bar says, such as "Aligning words". */
  readonly title: string;
  /** The names that `--method` and the `methods` setting accept. */
  readonly methods?: readonly string[];
  /** The task is given the sentences with a decision in one of these fields. */
  readonly learnsFrom?: readonly string[];
  /** Further fields, and keys of comments, that those sentences keep. */
  readonly sees?: readonly string[];
  /** The task is given every sentence. The first of each document has a `newdoc` comment. */
  readonly takesAllSentences?: boolean;
  /** The task is given other languages' sentences that have decisions in all these fields. */
  readonly helperFields?: readonly string[];
  /** Further fields that those sentences keep. */
  readonly helperSees?: readonly string[];
  readonly resources?: readonly (keyof Resources)[];
  /** Its result shows at once and takes under a second on a small corpus, so at start-up it and its needs go before other evidence. */
  readonly goesFirst?: boolean;
  /** It only stands in until better evidence is ready, so it is left out where learners wait for all their evidence. */
  readonly isStopgap?: boolean;
  /** Tasks that must finish first. */
  needs?(setup: Setup): readonly Task[];
  /** Tasks that it does not wait for: it runs again when they finish. A task with this is a learner, and runs first. */
  uses?(setup: Setup): readonly Task[];
  /** Runs in a worker. The result must survive a structured clone; keep the bulk of it in typed arrays. */
  compute(input: Input, run: Run): Data | Promise<Data>;
  /** Runs on any thread, so it must be quick. The arrays in `data` are shared: copy one before changing it. */
  open(data: Data, evidence: Evidence): View;
}
