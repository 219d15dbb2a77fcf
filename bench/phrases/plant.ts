import { Random } from "../../server/src/models/math/random.ts";
import { tally } from "../../server/src/models/math/tally.ts";

const PATTERNS = 20;
const TIMES = 30;
const WIDEST_GAP = 8;
/** The pieces are the text's own words, from these ranks of frequency, so that they also occur by themselves. */
const [FIRST_RANK, LAST_RANK] = [50, 1000];

/** Inserts patterns of two and of three pieces into random sentences of a tokenised text. */
export function plant(text: readonly string[]): { lines: string[]; patterns: string[] } {
  const random = new Random(1);
  const sentences = text.map((line) => line.split(" "));
  const ranked = tally(sentences.flat().filter((word) => /^\p{L}+$/u.test(word))).map(([word]) => word);
  const words = random.shuffle(ranked.slice(FIRST_RANK, LAST_RANK));
  const patterns = Array.from({ length: PATTERNS }, (_, nth) => words.splice(0, 2 + (nth % 2)));
  for (const pieces of patterns) {
    for (let planted = 0; planted < TIMES;) {
      const sentence = sentences[random.below(sentences.length)];
      const gaps = pieces.slice(1).map(() => 1 + random.below(WIDEST_GAP));
      const room = gaps.reduce((left, gap) => left - gap, sentence.length);
      if (room < 0) continue;
      let at = random.below(room + 1);
      pieces.forEach((piece, nth) => {
        sentence.splice(at, 0, piece);
        at += 1 + (gaps[nth] ?? 0);
      });
      planted++;
    }
  }
  return { lines: sentences.map((each) => each.join(" ")), patterns: patterns.map((pieces) => pieces.join(" __ ")) };
}
