/** Large corpora of real, translated text. Three languages stand in for one, which only makes the vocabulary larger. */
import { readFileSync, writeFileSync } from "node:fs";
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

function* translatedSentences(): Generator<Sentence> {
  for (const pair of SOURCES) {
    const [lines, english] = pair.map((file) => readFileSync(dataPath("parallel", file), "utf8").split("\n"));
    for (const [at, line] of lines.entries()) {
      const words = tokenize(line).map(({ form }) => ({ form, values: {} }));
      if (words.length > 0) yield { words, comments: [{ key: "text_en", value: english[at] }] };
    }
  }
}

/** Writes one file for each number of words, and returns the first one's path. */
export function largeWorkspace(sizes: readonly number[]): string {
  const first = scratchFile("part0.conllu", "");
  const sentences = translatedSentences();
  sizes.forEach((size, part) => {
    const taken: Sentence[] = [];
    for (let words = 0; words < size; words += taken.at(-1)!.words.length)
      taken.push(sentences.next().value as Sentence);
    writeFileSync(join(dirname(first), `part${part}.conllu`), asConllu(taken));
  });
  return first;
}
