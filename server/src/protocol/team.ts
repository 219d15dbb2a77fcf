/** The messages for review, comparison and merging. */
import { RequestType, type Position } from "vscode-languageserver-protocol";
import type { FileEdits, Intent } from "../protocol.ts";

/** One thing to settle: a likely error, or a disagreement. */
export interface Question {
  readonly uri: string;
  readonly version: number | null;
  readonly position: Position;
  readonly word: number;
  readonly layer?: string;
  /** Lasts as long as the question is open. */
  readonly id: string;
  readonly lines: readonly string[];
  readonly answers: readonly { readonly title: string; readonly intent: Intent }[];
}

export type QuestionKind = "errors" | "conflicts";

/** Looks for likely errors afresh. */
export const reviewRequest = new RequestType<{ uri: string }, null, void>("glossator/review");

/** The first open question that is not in `skipped`, how many of those there are, and how many are diagnostics too. */
export const questionRequest = new RequestType<
  { uri: string; kind: QuestionKind; skipped: readonly string[] },
  { question?: Question; left: number; sure: number },
  void
>("glossator/question");

export interface NamedText {
  readonly name: string;
  readonly text: string;
}

/** Annotations of one text. The first is the file at `uri`, whose conventions hold for all. */
interface Annotations {
  readonly uri: string;
  readonly files: readonly NamedText[];
}

/** The report. */
export const compareRequest = new RequestType<Annotations, string, void>("glossator/compare");

/** Two people's work as one file, with their disagreements marked. `parting` says where their texts part. */
export const combineRequest = new RequestType<
  Annotations,
  { text: string; betweenMarkers: number; parting?: string },
  void
>("glossator/combine");

/**
 * Replaces git's conflict markers by a merge. `base` is the common ancestor's text, if git has it. `betweenMarkers`
 * counts the sentences whose markers must stay.
 */
export const resolveMarkersRequest = new RequestType<
  { uri: string; base?: string },
  { change: FileEdits; betweenMarkers: number },
  void
>("glossator/resolveMarkers");
