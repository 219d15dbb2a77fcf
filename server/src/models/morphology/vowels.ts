/** Sukhotin's algorithm: vowels are the letters that stand next to other letters more often than next to each other. */
import { addTo } from "./tallies.ts";

export function findVowels<Letter>(words: Iterable<readonly Letter[]>): Set<Letter> {
  const neighbours = new Map<Letter, Map<Letter, number>>();
  const excess = new Map<Letter, number>();
  const meet = (letter: Letter, other: Letter): void => {
    let counts = neighbours.get(letter);
    if (!counts) neighbours.set(letter, (counts = new Map()));
    addTo(counts, other);
    addTo(excess, letter);
  };
  for (const letters of words) {
    for (let at = 1; at < letters.length; at++) {
      if (letters[at] === letters[at - 1]) continue;
      meet(letters[at], letters[at - 1]);
      meet(letters[at - 1], letters[at]);
    }
  }
  const vowels = new Set<Letter>();
  while (excess.size > 0) {
    const [vowel, most] = [...excess].reduce((best, next) => (next[1] > best[1] ? next : best));
    if (most <= 0) break;
    vowels.add(vowel);
    excess.delete(vowel);
    for (const [other, count] of neighbours.get(vowel) ?? []) if (!vowels.has(other)) addTo(excess, other, -2 * count);
  }
  return vowels;
}
