/** Tagged corpora: hiding their tags, drawing dictionaries and prototypes from them, and scoring against them. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { filledValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { fold } from "../../server/src/corpus/spelling.ts";
import { Document, writeSentences } from "../../server/src/formats/document.ts";
import { formatOf } from "../../server/src/formats/formats.ts";
import { dataPath, runGlossator, scratchFile } from "../kit.ts";

/** UD's tags that the 12 universal tags of 2012 join with others. */
const TO_TWELVE: Readonly<Record<string, string>> = {
  PROPN: "NOUN",
  AUX: "VERB",
  SCONJ: "CCONJ",
  INTJ: "X",
  SYM: "X",
};

function documentOf(path: string, text: string): Document {
  return new Document(formatOf(path, text)!, text);
}

function byCount(counts: ReadonlyMap<string, number>): [string, number][] {
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function tally(keys: readonly string[], values: readonly string[]): Map<string, Map<string, number>> {
  const table = new Map<string, Map<string, number>>();
  keys.forEach((key, at) => {
    const row = table.get(key) ?? new Map<string, number>();
    table.set(key, row.set(values[at], (row.get(values[at]) ?? 0) + 1));
  });
  return table;
}

export class Gold {
  readonly path: string;
  private readonly document: Document;
  private readonly sentences: Sentence[];
  private readonly tags: string[];
  private readonly tagsOfWord: Map<string, Map<string, number>>;

  constructor(
    file: string,
    private readonly field = "upos",
  ) {
    this.path = dataPath(file);
    this.document = documentOf(this.path, readFileSync(this.path, "utf8"));
    this.sentences = this.document.sentencesOrFail(file);
    const words = this.sentences.flatMap((sentence) => sentence.words);
    this.tags = words.map(({ values }) => values[field]!);
    this.tagsOfWord = tally(
      words.map(({ form }) => fold(form)),
      this.tags,
    );
  }

  /** A file of the first sentences, with their tags. */
  first(count: number): string {
    return scratchFile(basename(this.path), writeSentences(this.sentences.slice(0, count), this.document.dialect));
  }

  /** A file with the three most frequent words of each tag, among those that have no other tag more often. */
  prototypes(eligible = /./): string {
    const owned = [...this.tagsOfWord]
      .filter(([word]) => eligible.test(word) && !word.includes(" "))
      .map(([word, tags]) => [word, ...byCount(tags)[0]] as const);
    const lines = [...new Set(owned.map(([, tag]) => tag))].map((tag) => {
      const words = owned.filter(([, own]) => own === tag).sort((a, b) => b[2] - a[2]);
      return `${tag}\t${words
        .slice(0, 3)
        .map(([word]) => word)
        .join(" ")}\n`;
    });
    return scratchFile("prototypes.tsv", lines.join(""));
  }

  /** A file with all the tags of each word that occurs at least so often. */
  dictionary(leastCount: number): string {
    const lines = [...this.tagsOfWord]
      .filter(([, tags]) => [...tags.values()].reduce((total, count) => total + count) >= leastCount)
      .map(([word, tags]) => `${word}\t${[...tags.keys()].sort().join(" ")}\n`);
    return scratchFile("dictionary.tsv", lines.join(""));
  }

  /** Runs `annotate` on the bare words, with the English translations if asked. */
  annotate(args: readonly string[], withTranslations = false): { tags: string[]; cpuSeconds: number } {
    const bare = this.sentences.map(({ words, comments }) => ({
      words: words.map(({ form }) => ({ form, values: {} })),
      comments: comments.filter(({ key }) => withTranslations && key === "text_en"),
    }));
    // With no labels, only its name shows that a file has one word on each line.
    const name = basename(this.path).replace(/\.tsv$/, ".labelled");
    const file = scratchFile(name, writeSentences(bare, this.document.dialect));
    const { stdout, cpuSeconds } = runGlossator("annotate", file, "--layers", this.field, ...args);
    const words = documentOf(file, stdout)
      .sentencesOrFail(file)
      .flatMap((sentence) => sentence.words);
    return { tags: words.map((word) => filledValue(word, this.field) ?? ""), cpuSeconds };
  }

  /** In percent. */
  accuracy(tags: readonly string[], tagSet: 17 | 12 = 17): number {
    const coarse = (tag: string): string => (tagSet === 12 ? (TO_TWELVE[tag] ?? tag) : tag);
    return (100 * tags.filter((tag, at) => coarse(tag) === coarse(this.tags[at])).length) / this.tags.length;
  }

  /** Each unnamed class counts as the tag that it most often has. */
  manyToOne(classes: readonly string[]): number {
    const tagsOfClass = tally(classes, this.tags);
    return this.accuracy(classes.map((name) => byCount(tagsOfClass.get(name)!)[0][0]));
  }
}
