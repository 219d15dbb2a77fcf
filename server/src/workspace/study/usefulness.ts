/**
 * Chooses what to annotate next. A decision teaches about its word, and less about other words that end or start
 * alike. So a word is worth the errors expected on all of those, and each choice uses up what it teaches.
 */
import { fold } from "../../corpus/spelling.ts";
import type { Corpus } from "../corpus.ts";
import type { CorpusFile } from "../corpus-file.ts";
import { eachInSlices } from "../slices.ts";

/** A large file is judged by sentences spread evenly over it. */
const MOST_WORDS_JUDGED = 40_000;
const WORDS_IN_A_SENTENCE = 16;
/** Reading a sentence costs as much as checking this many words. */
const COST_OF_READING = 2;
const LESSONS = [
  { key: (word: string) => word, weight: 1, left: 0.15 },
  { key: (word: string) => `-${word.slice(-3)}`, weight: 0.1, left: 0.5 },
  { key: (word: string) => `${word.slice(0, 5)}-`, weight: 0.15, left: 0.4 },
];

interface Lesson {
  /** The errors that it is expected to prevent. */
  worth: number;
  readonly left: number;
}

interface Candidate {
  readonly index: number;
  readonly words: readonly { readonly word: number; readonly lessons: readonly Lesson[] }[];
  readonly lessons: readonly Lesson[];
  value: number;
}

async function candidatesOf(corpus: Corpus, file: CorpusFile): Promise<Candidate[]> {
  const lessons = new Map<string, Lesson>();
  const candidates: Candidate[] = [];
  const stride = Math.ceil((file.passages.length * WORDS_IN_A_SENTENCE) / MOST_WORDS_JUDGED);
  await eachInSlices(file.passages.keys(), (index) => {
    const advice = index % stride === 0 ? corpus.adviceOnce(file, index) : undefined;
    const words = advice?.accepting.flatMap((layer) =>
      advice.suggestions(layer).map(({ word, choices }) => {
        const spelling = fold(advice.sentence.words[word].form);
        const taught = LESSONS.map(({ key, weight, left }) => {
          const name = `${layer.name} ${key(spelling)}`;
          const lesson = lessons.get(name) ?? lessons.set(name, { worth: 0, left }).get(name)!;
          lesson.worth += weight * (1 - choices[0].probability);
          return lesson;
        });
        return { word, lessons: taught };
      }),
    );
    if (words?.length)
      candidates.push({ index, words, lessons: [...new Set(words.flatMap((word) => word.lessons))], value: Infinity });
  });
  return candidates;
}

function worthOf(lessons: readonly Lesson[]): number {
  return lessons.reduce((total, { worth }) => total + worth, 0);
}

/** The positions of the most useful sentences, best first, as a varied batch. */
export async function usefulSentences(corpus: Corpus, file: CorpusFile, count: number): Promise<number[]> {
  const candidates = await candidatesOf(corpus, file);
  const valueOf = ({ lessons, index }: Candidate): number =>
    worthOf(lessons) / (file.passages[index].sentence!.words.length + COST_OF_READING);
  const chosen: number[] = [];
  while (chosen.length < count && candidates.length > 0) {
    // Values only fall, so one that was already below the best need not be worked out again.
    let best = 0;
    candidates[0].value = valueOf(candidates[0]);
    candidates.forEach((candidate, at) => {
      if (candidate.value > candidates[best].value && (candidate.value = valueOf(candidate)) > candidates[best].value)
        best = at;
    });
    const [{ index, lessons }] = candidates.splice(best, 1);
    for (const lesson of lessons) lesson.worth *= lesson.left;
    chosen.push(index);
  }
  return chosen;
}

export async function usefulWord(
  corpus: Corpus,
  file: CorpusFile,
): Promise<{ readonly index: number; readonly word: number } | undefined> {
  let best: { index: number; word: number; worth: number } | undefined;
  for (const { index, words } of await candidatesOf(corpus, file)) {
    for (const { word, lessons } of words)
      if (worthOf(lessons) > (best?.worth ?? 0)) best = { index, word, worth: worthOf(lessons) };
  }
  return best;
}
