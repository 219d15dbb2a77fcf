/** Finding a sentence in its document, and among those that a model was trained on. */
import { wideHash } from "../../corpus/hash.ts";
import { commentOf, type Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../corpus-text.ts";
import type { Surroundings } from "../layer.ts";

/** How many neighbours on each side may tell the copies of a sentence apart. */
const TELLING_NEIGHBOURS = 3;
const MOST_COPIES_COMPARED = 200;

export function startsDocument({ comments }: Sentence): boolean {
  return comments.some(({ key }) => /^newdoc\b/.test(key));
}

/** The number of each sentence's document. */
export function documentNumbers(sentences: readonly Sentence[]): Int32Array {
  let number = -1;
  return Int32Array.from(sentences, (sentence, at) => (at === 0 || startsDocument(sentence) ? ++number : number));
}

export interface Neighbour {
  readonly offset: number;
  readonly sentence: Sentence;
  readonly surroundings: Surroundings;
}

/** The sentences of this one's document, in order, as far as `reach` on each side. */
export function documentAround(sentence: Sentence, surroundings: Surroundings, reach: number): Neighbour[] {
  const at = (offset: number): Sentence | undefined => (offset === 0 ? sentence : surroundings.neighbour(offset));
  let [first, last] = [0, 0];
  while (first > -reach && !startsDocument(at(first)!) && at(first - 1)) first--;
  while (last < reach && at(last + 1) && !startsDocument(at(last + 1)!)) last++;
  return Array.from({ length: last - first + 1 }, (_, step) => {
    const offset = first + step;
    return { offset, sentence: at(offset)!, surroundings: { neighbour: (further) => at(offset + further) } };
  });
}

const placeKeys = new WeakMap<Sentence, number>();

/** A task that uses this must see `sent_id`. */
export function placeKey(sentence: Sentence): number {
  const known = placeKeys.get(sentence);
  if (known !== undefined) return known;
  const key = wideHash(`${sentenceKey(sentence)} ${commentOf(sentence, "sent_id")}`);
  placeKeys.set(sentence, key);
  return key;
}

export class Places {
  private readonly copies = new Map<number, number[]>();

  constructor(private readonly keys: Float64Array) {
    keys.forEach((key, index) => this.copies.get(key)?.push(index) ?? this.copies.set(key, [index]));
  }

  /** The sentence's position in training, or -1. Of several copies, it is the one with the same neighbours. */
  indexOf(sentence: Sentence, surroundings?: Surroundings): number {
    const copies = this.copies.get(placeKey(sentence)) ?? [];
    if (copies.length === 1) return copies[0];
    let left = surroundings ? copies.slice(0, MOST_COPIES_COMPARED) : [];
    for (let distance = 1; distance <= TELLING_NEIGHBOURS && left.length > 1; distance++) {
      for (const offset of [-distance, distance]) {
        const neighbour = surroundings!.neighbour(offset);
        const key = neighbour && placeKey(neighbour);
        const fitting = left.filter((index) => this.keys[index + offset] === key);
        if (fitting.length > 0) left = fitting;
      }
    }
    return left.at(0) ?? -1;
  }
}
