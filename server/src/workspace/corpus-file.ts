import type { Problem } from "../corpus/problem.ts";
import type { Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import type { Replacement } from "../formats/document.ts";
import type { Dialect, TextEdit } from "../formats/format.ts";

/** A file as every feature sees it, whatever its format. */
export interface CorpusFile {
  /** In order. A change makes a new list and keeps the passages that it did not touch. */
  readonly passages: readonly Passage[];
  readonly dialect: Pick<Dialect, "holds" | "firstLayers"> & Partial<Dialect>;
  readonly text: string;
  /** Beside those of its passages. */
  readonly problems?: readonly Problem[];
  setText(text: string): Replacement<Passage>;
  change(edit: TextEdit): Replacement<Passage>;
  /** The text edits that put sentences in a passage's place. A file that is never modified has `store` instead. */
  editsFor?(passage: Passage, sentences: readonly Sentence[]): TextEdit[];
  textSaved?(): void;
  /** Fails if these changes cannot be stored. */
  refuseToStore?(changes: ReadonlyMap<Passage, readonly Sentence[]>): void;
  /** Keeps the changes somewhere else, as one step. */
  store?(changes: ReadonlyMap<Passage, readonly Sentence[]>): Replacement<Passage>;
}

/** Several changes as one: only where they started and ended matters. */
export function combined(steps: readonly Replacement<Passage>[]): Replacement<Passage> {
  const removed = new Set(steps.flatMap((step) => step.removed));
  const added = new Set(steps.flatMap((step) => step.added));
  const lasting = (passages: Set<Passage>, passing: Set<Passage>): Passage[] =>
    [...passages].filter((passage) => !passing.has(passage)).sort((a, b) => a.line - b.line);
  return { removed: lasting(removed, added), added: lasting(added, removed) };
}
