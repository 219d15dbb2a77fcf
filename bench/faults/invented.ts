/** A small invented language, written in each kind of file that is annotated in place. */
import type { Random } from "../../server/src/models/math/random.ts";

export const TAGS = ["NOUN", "VERB", "DET"];
const SYLLABLES = "ka mo si pe la we na tu".split(" ");
const ENDINGS = ["", "ro", "zi"];
const WORDS_IN_SENTENCE = 5;

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)];
}

export function inventWord(random: Random): string {
  return pick(random, SYLLABLES) + pick(random, SYLLABLES) + pick(random, ENDINGS);
}

export function inventWords(random: Random): string[] {
  return Array.from({ length: WORDS_IN_SENTENCE }, () => inventWord(random));
}

export interface Kind {
  readonly title: string;
  readonly extension: string;
  readonly languageId: string;
  /** The layer to annotate, and some values for it. */
  readonly layer: string;
  readonly values: readonly string[];
  /** One sentence, and the blank line after it. */
  write(forms: readonly string[], tags?: readonly string[]): string;
}

export const CONLLU: Kind = {
  title: "CoNLL-U",
  extension: "conllu",
  languageId: "conllu",
  layer: "upos",
  values: TAGS,
  write: (forms, tags = []) =>
    `${forms.map((form, at) => `${at + 1}\t${form}\t_\t${tags[at] ?? "_"}${"\t_".repeat(6)}\n`).join("")}\n`,
};

const INTERLINEAR: Kind = {
  title: "interlinear text",
  extension: "igt",
  languageId: "interlinear",
  layer: "mgloss",
  values: ["dog", "run", "PST"],
  write: (forms) => `\\t ${forms.join(" ")}\n\\l the dog ran\n\n`,
};

export const PLAIN: Kind = {
  title: "plain text",
  extension: "txt",
  languageId: "corpustext",
  layer: "upos",
  values: TAGS,
  write: (forms) => `${forms.join(" ")}.\n\n`,
};

export const KINDS = [CONLLU, INTERLINEAR, PLAIN];
