import { Random } from "../../server/src/models/math/random.ts";

/** Distinct invented words. */
export function inventWords(count: number, seed: number, consonants = "ptkmnslr", vowels = "aeiou") {
  const random = new Random(seed);
  const syllable = () => consonants[random.below(consonants.length)] + vowels[random.below(vowels.length)];
  const words = new Set<string>();
  while (words.size < count) words.add(syllable() + syllable() + syllable());
  return [...words];
}

/** Sentences of distinct numbers, each of which is mostly followed by one of its own few successors. */
export function inventSentences(count: number, vocabulary: number, seed: number) {
  const grammar = new Random(0);
  const successors = Array.from({ length: vocabulary }, () => [0, 1, 2, 3].map(() => grammar.below(vocabulary)));
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    let word = random.below(vocabulary);
    const words = new Set([word]);
    while (words.size < 5)
      words.add((word = random.below(5) > 0 ? successors[word][random.below(4)] : random.below(vocabulary)));
    return [...words];
  });
}

export function spell(sentences: number[][], words: string[]) {
  return sentences.map((sentence) => `${sentence.map((word) => words[word]).join(" ")}\n`).join("");
}
