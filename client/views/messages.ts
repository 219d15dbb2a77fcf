/** What each web view and the extension can ask of one another. */
import type { Position } from "vscode-languageserver-protocol";
import type {
  Hit,
  Intent,
  Options,
  Progress,
  Question,
  SearchResult,
  Section,
  SentenceView,
  Table,
  Trial,
} from "../../server/src/protocol.ts";

/** The selected words of a sentence as it was drawn, the current one first. */
export interface Cursor {
  readonly version: number;
  readonly position: Position;
  readonly words: readonly number[];
}

export type ViewCommand = "act" | "likeThis" | "nextDoubt" | "nextUsefulSentence" | "chooseLayers";

export type Outcome = "answered" | "skipped" | "stopped";

export interface SentenceHost {
  /** With no index, the sentence where the user was last. */
  load(index: number | null, step: number): Promise<SentenceView | null>;
  /** Answers with the sentence to show next. */
  decide(index: number, cursor: Cursor, intent: Intent): Promise<SentenceView | null>;
  select(cursor: Cursor): void;
  options(cursor: Cursor): Promise<Options | null | undefined>;
  explain(cursor: Cursor): Promise<readonly Section[] | undefined>;
  run(command: ViewCommand, argument?: string): Promise<void>;
  /** Undefined for a recording that is not a file in the workspace. */
  addressOfAudio(file: string): Promise<string | undefined>;
}

export interface SentencePage {
  refresh(): void;
  show(view: SentenceView): void;
  /** Settles once the user has dealt with the question. */
  ask(view: SentenceView, question: Question, left: number): Promise<Outcome>;
}

export interface InspectorHost {
  /** Each of these is about the corpus of the file that was last active. */
  progress(): Promise<Progress | null>;
  sentence(): Promise<{ readonly view: SentenceView; readonly reasons: readonly Section[] } | null>;
  orderTraining(order: "pause" | "resume" | "retrain"): void;
  trial(index: number, layer: string, method: string): Promise<Trial | null>;
  tables(): Promise<readonly Table[]>;
  exportTable(table: Table): Promise<void>;
  search(query: string, withSuggestions: boolean, limit: number): Promise<SearchResult | null>;
  open(hit: Hit): Promise<void>;
  setAll(hits: readonly Hit[], layer: string, value: string): Promise<void>;
}

export interface InspectorPage {
  refresh(): void;
  find(query: string): void;
}
