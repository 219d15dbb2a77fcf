/** What a format must provide so that sentences can be brought in from it or sent out to it. */
import type { Sentence } from "../../corpus/sentence.ts";
import type { Document } from "../document.ts";
import type { Format } from "../format.ts";

/** What the user is told about one conversion. Like things are counted, so that a large file gives a short list. */
export class Notes {
  private readonly counts = new Map<string, Map<string, { unit: string; count: number }>>();

  /** `count("Left out: lemmas", "word")` twice gives "Left out: lemmas (2 words)". Several `item`s share a line. */
  count(message: string, unit: string, item = ""): void {
    const items = this.counts.get(message) ?? this.counts.set(message, new Map()).get(message)!;
    items.set(item, { unit, count: (items.get(item)?.count ?? 0) + 1 });
  }

  say(message: string): void {
    this.count(message, "");
  }

  get lines(): string[] {
    return Array.from(this.counts, ([message, items]) => {
      const counted = Array.from(items, ([item, { unit, count }]) =>
        unit ? `${item && " "}${item} (${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"})` : "",
      );
      return message + counted.join(",");
    });
  }
}

export interface Context {
  /** The file being read, or the corpus being written out; for messages and for the names of new sentences. */
  readonly file: string;
  readonly notes: Notes;
  /** The code of the corpus's language. */
  readonly language?: string;
  readonly markers?: Readonly<Record<string, string>>;
  /** The ELAN tier that the user chose for a field of this file. */
  readonly tiers?: Readonly<Record<string, string>>;
  /** The same for a whole folder, of which one recording may lack a tier. */
  readonly usualTiers?: Readonly<Record<string, string>>;
  /** For a file that is written a part at a time, how many sentences the earlier parts had. */
  readonly sentencesBefore?: number;
}

/** A kind of thing that sentences carry, and that a format may have no place for. */
export interface Part {
  readonly kind: "field" | "misc" | "comment" | "translation" | "multiword" | "emptyNode" | "automatic";
  /** The field or the key. For a translation, `first` or `further`. */
  readonly name: string;
}

/** One sentence of a linked file: as it was read, and as it should now be. */
export interface Revision {
  readonly before: Sentence;
  readonly after: Sentence;
}

export interface Writer {
  /** Whatever is not held is reported and taken away before `write` is called. */
  holds(part: Part): boolean;
  write(sentences: readonly Sentence[], context: Context): string;
  /** Whether a file can be written a part at a time. */
  readonly appends?: boolean;
  /** For a format that takes much memory for each word. */
  readonly mostWords?: number;
}

export interface Converter {
  /** For `--from` and `--to`. */
  readonly name: string;
  readonly title: string;
  /** The first is given to a new file. */
  readonly extensions: readonly string[];
  /** Whether Glossator annotates such files in place. */
  readonly isEditable?: boolean;
  recognises?(head: string): boolean;
  read?(text: string, context: Context): Sentence[];
  /** For a format that can be read a part at a time. */
  readonly inParts?: { readonly format: Format; read(part: Document, context: Context): Sentence[] };
  readonly writer?: Writer;
  /** For a format whose files stay linked: the text with a revision made to each sentence that `read` gives. */
  revise?(text: string, revisions: readonly Revision[], context: Context): string;
}

/** A `holds` for a format that has only these parts: kinds, or `kind:name`. */
export function only(...held: readonly string[]): Writer["holds"] {
  return ({ kind, name }) => held.includes(kind) || held.includes(`${kind}:${name}`);
}
