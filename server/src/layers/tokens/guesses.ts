/** Word boundaries learned from the raw text of a corpus that is written without spaces, such as a transcription. */
import { wideHash } from "../../corpus/hash.ts";
import { isPunctuation } from "../../corpus/spelling.ts";
import { sentenceCount, sentenceTokens, type Text } from "../../corpus/text.ts";
import { hasUnspacedScript } from "../../corpus/tokenize.ts";
import { LETTERS_AT_ONCE, NAMED_METHODS, segment, type Method } from "../../models/segmentation/segment.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";

/** A corpus is spaced if at least this share of its sentences have two words side by side. */
const SPACED_SHARE = 0.6;
const FEWEST_SENTENCES = 20;

/** Each sentence's words, between its punctuation marks. */
function stretchesOf(forms: Text): string[][][] {
  const isMark = forms.types.map(isPunctuation);
  return Array.from({ length: sentenceCount(forms) }, (_, sentence) => {
    const stretches: string[][] = [[]];
    for (const type of sentenceTokens(forms, sentence)) {
      if (isMark[type]) stretches.push([]);
      else stretches.at(-1)!.push(forms.types[type]);
    }
    return stretches.filter(({ length }) => length > 0);
  });
}

/** By the hash of a run's text. */
type Guesses = ReadonlyMap<number, Float32Array>;

export const wordGuesses: Task<Guesses, (run: string) => Float32Array | undefined> = {
  name: "word-guesses",
  title: "Finding words",
  methods: NAMED_METHODS,
  needs: () => [corpusText],
  compute({ evidence, setup }, run) {
    const sentences = stretchesOf(evidence.need(corpusText).forms);
    const spaced = sentences.filter((stretches) => stretches.some(({ length }) => length > 1));
    if (sentences.length < FEWEST_SENTENCES || spaced.length >= SPACED_SHARE * sentences.length) return new Map();
    let letters = 0;
    const texts = sentences
      .flat()
      .map((words) => words.join(""))
      .filter((text) => !hasUnspacedScript(text) && (letters += text.length) <= LETTERS_AT_ONCE);
    const ends = segment(texts, [], (setup.methods[wordGuesses.name] as Method | undefined) ?? "best", run);
    return new Map(texts.map((text, at) => [wideHash(text), ends[at].slice()]));
  },
  open: (guesses) => (text) => (guesses.size > 0 ? guesses.get(wideHash(text.normalize("NFC"))) : undefined),
};
