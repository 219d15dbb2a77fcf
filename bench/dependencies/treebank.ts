/** A gold treebank: hiding its trees, and scoring `annotate` against them. */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { filledValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document, writeSentences } from "../../server/src/formats/document.ts";
import { dataPath, mean, runGlossator, scratchFile } from "../kit.ts";
import { treebank } from "../tagging/treebanks.ts";

export const TREE_FIELDS = ["upos", "head", "deprel"];
const SHORT_SENTENCE = 10;

/** In percent. Relations are compared without their subtypes. */
export interface Scores {
  readonly uas: number;
  readonly las: number;
  /** The measure of the papers on induction: sentences of up to 10 words, with punctuation left out. */
  readonly shortUas: number;
  readonly cpuSeconds: number;
}

/** The words with only these fields, and the English translation if asked. */
export function stripped({ words, comments }: Sentence, fields: readonly string[], isTranslated = false): Sentence {
  return {
    words: words.map(({ form, values }) => ({
      form,
      values: Object.fromEntries(fields.map((field) => [field, values[field]])),
    })),
    comments: comments.filter(({ key }) => isTranslated && key === "text_en"),
  };
}

export class Treebank {
  readonly path: string;
  readonly sentences: Sentence[];
  private readonly document: Document;

  constructor(name: string) {
    this.path = dataPath(treebank(name));
    this.document = new Document(conllu, readFileSync(this.path, "utf8"));
    this.sentences = this.document.sentencesOrFail(name);
  }

  /** The first sentences, up to the one that reaches so many words. */
  first(wordCount: number): Sentence[] {
    let before = 0;
    return this.sentences.filter(({ words }) => (before += words.length) - words.length < wordCount);
  }

  fileOf(sentences: readonly Sentence[]): string {
    return scratchFile(basename(this.path), writeSentences(sentences, this.document.dialect));
  }

  /** Has `annotate` parse the gold sentences, of which it sees the words and the `given` fields. */
  score(gold: readonly Sentence[], given: readonly string[], args: readonly string[], isTranslated = false): Scores {
    const file = this.fileOf(gold.map((sentence) => stripped(sentence, given, isTranslated)));
    const { stdout, cpuSeconds } = runGlossator("annotate", file, "--layers", "head,deprel", ...args);
    const parsed = new Document(conllu, stdout).sentencesOrFail(file);
    const outcomes = gold.flatMap(({ words }, at) => {
      const isShort = words.filter(({ values }) => values.upos !== "PUNCT").length <= SHORT_SENTENCE;
      return words.map(({ values }, word) => {
        const [head, relation] = ["head", "deprel"].map((field) => filledValue(parsed[at].words[word], field));
        const uas = 100 * Number(head === values.head);
        const las = relation?.split(":")[0] === values.deprel!.split(":")[0] ? uas : 0;
        return { uas, las, isShort: isShort && values.upos !== "PUNCT" };
      });
    });
    return {
      uas: mean(outcomes.map(({ uas }) => uas)),
      las: mean(outcomes.map(({ las }) => las)),
      shortUas: mean(outcomes.filter(({ isShort }) => isShort).map(({ uas }) => uas)),
      cpuSeconds,
    };
  }
}
