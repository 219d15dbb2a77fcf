/** Large corpora of real, translated text. Three languages stand in for one, which only makes the vocabulary larger. */
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Sentence } from "../server/src/corpus/sentence.ts";
import { tokenize } from "../server/src/corpus/tokenize.ts";
import { conllu } from "../server/src/formats/conllu/conllu.ts";
import { writeSentences } from "../server/src/formats/document.ts";
import { dataPath, scratchFile } from "./kit.ts";

const SOURCES = [
  ["bible/es.txt", "bible/en.txt"],
  ["align/en-fr.tgt", "align/en-fr.src"],
  ["bible/de.txt", "bible/en.txt"],
];

export function asConllu(sentences: readonly Sentence[]): string {
  return writeSentences(sentences, conllu.open("", {}));
}

/** Past 1.1 million words it starts again. */
function* translatedSentences(): Generator<Sentence, never> {
  for (let round = 0; ; round++) {
    const pair = SOURCES[round % SOURCES.length];
    const [lines, english] = pair.map((file) => readFileSync(dataPath("parallel", file), "utf8").split("\n"));
    for (const [at, line] of lines.entries()) {
      const words = tokenize(line).map(({ form }) => ({ form, values: {} }));
      if (words.length > 0) yield { words, comments: [{ key: "text_en", value: english[at] }] };
    }
  }
}

function* sentencesUpTo(size: number, sentences = translatedSentences()): Iterable<Sentence> {
  for (let words = 0; words < size;) {
    const sentence = sentences.next().value;
    words += sentence.words.length;
    yield sentence;
  }
}

function writeEach(path: string, sentences: Iterable<Sentence>, textOf: (sentence: Sentence) => string): string {
  const file = openSync(path, "w");
  for (const sentence of sentences) writeSync(file, textOf(sentence));
  closeSync(file);
  return path;
}

/** Writes one file for each number of words, and returns the first one's path. */
export function largeWorkspace(sizes: readonly number[]): string {
  const [folder, sentences] = [dirname(scratchFile("part0.conllu", "")), translatedSentences()];
  return sizes.map((size, part) =>
    writeEach(join(folder, `part${part}.conllu`), sentencesUpTo(size, sentences), (sentence) => asConllu([sentence])),
  )[0];
}

/** The same text with a sentence on each line, and its translation. */
export function largeTexts(size: number): string[] {
  const sides = [
    ({ words }: Sentence): string => `${words.map(({ form }) => form).join(" ")}\n`,
    ({ comments }: Sentence): string => `${comments[0].value}\n`,
  ];
  return sides.map((lineOf) => writeEach(scratchFile("text.txt", ""), sentencesUpTo(size), lineOf));
}
