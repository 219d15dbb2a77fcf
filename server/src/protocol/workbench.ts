/** The messages behind the sentence view and the inspector. */
import { NotificationType, RequestType, type Position } from "vscode-languageserver-protocol";
import type { Section, Table } from "../layers/layer.ts";
import type { FileEdits, Offer, Place } from "../protocol.ts";

export type { Graph, RichText, Section, Table } from "../layers/layer.ts";

export type CellState = "decided" | "automatic" | "suggested" | "doubtful" | "empty";

/** One word's value in one layer. */
export interface Cell {
  readonly state: CellState;
  readonly value?: string;
  readonly label?: string;
  /** The model's best values, for an open cell. */
  readonly choices: readonly Offer[];
}

export interface ViewLayer {
  readonly name: string;
  readonly title: string;
  readonly isAnnotated: boolean;
  /** Its values are the word with marks between its pieces. */
  readonly splitsWords: boolean;
}

export interface ViewWord {
  readonly form: string;
  readonly position: Position;
  readonly note?: string;
  /** The written token, on the first word of one that stands for several. */
  readonly token?: string;
  /** In the order of the layers. */
  readonly cells: readonly Cell[];
}

export interface ViewLink {
  readonly word: number;
  readonly token: number;
  readonly isDecided: boolean;
}

export interface SentenceView {
  readonly version: number;
  readonly index: number;
  readonly count: number;
  readonly id?: string;
  /** The word at the position that was asked for. */
  readonly word?: number;
  readonly isRightToLeft: boolean;
  readonly layers: readonly ViewLayer[];
  readonly words: readonly ViewWord[];
  readonly translations: readonly {
    readonly language: string;
    readonly tokens: readonly string[];
    readonly links: readonly ViewLink[];
  }[];
  readonly groups: readonly {
    readonly words: readonly number[];
    readonly label: string;
    readonly isDecided: boolean;
    readonly depth: number;
  }[];
  readonly audio?: { readonly file: string; readonly startMs: number; readonly endMs: number };
  /** Why there are no words to show. */
  readonly fault?: string;
}

/** The sentence at a position, or with an index; `step` then moves that many readable sentences on. */
export interface SentenceParams {
  readonly uri: string;
  readonly at: Position | number;
  readonly step?: number;
}

export const sentenceRequest = new RequestType<SentenceParams, SentenceView | null, void>("glossator/sentence");

/** What the hover says about the word. */
export const explainRequest = new RequestType<Place, readonly Section[], void>("glossator/explain");

export interface LayerProgress {
  readonly name: string;
  readonly title: string;
  readonly decidedWords: number;
  /** Decisions for which a suggestion had been on show, since the server started. */
  readonly judged: number;
  readonly fixed: number;
  /** The share fixed in each successive run of `runLength` of those decisions. */
  readonly fixShares: readonly number[];
  readonly runLength: number;
}

export interface Progress {
  readonly words: number;
  readonly layers: readonly LayerProgress[];
  readonly methods: Readonly<Record<string, readonly string[]>>;
  readonly isPaused: boolean;
  readonly tasks: readonly { readonly title: string; readonly done?: number }[];
  /** The objective of the latest task to report one. */
  readonly objective?: { readonly title: string; readonly values: readonly number[] };
}

export const progressRequest = new RequestType<{ uri: string }, Progress | null, void>("glossator/progress");
export const trainingNotification = new NotificationType<{ uri: string; order: "pause" | "resume" | "retrain" }>(
  "glossator/training",
);

export const tablesRequest = new RequestType<{ uri: string }, readonly Table[], void>("glossator/tables");

/** A word in its sentence, as a concordance shows it. */
export interface Hit {
  readonly uri: string;
  readonly position: Position;
  readonly index: number;
  readonly word: number;
  readonly form: string;
  readonly left: string;
  readonly match: string;
  readonly right: string;
  /** The word's values, or what there is to say about it. */
  readonly detail: string;
}

export interface SearchResult {
  readonly hits: readonly Hit[];
  readonly isComplete: boolean;
  /** What is wrong with the query. */
  readonly fault?: string;
}

export const searchRequest = new RequestType<
  { uri: string; query: string; withSuggestions: boolean; limit: number },
  SearchResult,
  void
>("glossator/search");

export interface Trial {
  /** What it suggests for the sentence at the cursor. */
  readonly here: readonly (string | null)[];
  readonly right: number;
  readonly total: number;
  readonly confusions: readonly {
    readonly decided: string;
    readonly suggested: string;
    readonly count: number;
    readonly hits: readonly Hit[];
  }[];
}

/** Scores one method, or the default, on decisions that it was not trained on. */
export const trialRequest = new RequestType<
  { uri: string; index: number; layer: string; method?: string },
  Trial | null,
  void
>("glossator/trial");

export const nextUsefulRequest = new RequestType<Place & { unit: "sentence" | "word" }, Position | null, void>(
  "glossator/nextUseful",
);

export type BulkChange =
  | { readonly kind: "setHits"; readonly hits: readonly Hit[]; readonly layer: string; readonly value: string }
  | { readonly kind: "likeThis" }
  | { readonly kind: "fill"; readonly leastProbability: number }
  | { readonly kind: "markAutomatic"; readonly layers: readonly string[] };

/** A change to many words, to be shown before it is made. */
export interface Preview {
  readonly summary: string;
  /** Empty when there is nothing to change. */
  readonly examples: readonly string[];
}

export const previewRequest = new RequestType<Place & { change: BulkChange }, Preview, void>("glossator/preview");
/** Makes the change last previewed; null if a file has changed since. */
export const commitRequest = new RequestType<object, readonly FileEdits[] | null, void>("glossator/commit");

/** A table as CSV. */
export const tableTextRequest = new RequestType<Table, string, void>("glossator/tableText");
