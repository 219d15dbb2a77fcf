/** Unspaced text as letters, with a number for every stretch that could be a word. */
import { mix } from "../../corpus/hash.ts";
import { graphemes } from "../../corpus/spelling.ts";
import { toText, type Text } from "../../corpus/text.ts";
import { KeyIndex } from "../math/key-index.ts";

export const LONGEST = 16;

/** A stretch of text between spaces or punctuation. One that a person has segmented is given as its words. */
export type Utterance = string | readonly string[];

export class Utterances {
  /** The letters are graphemes. Case is kept, since transcriptions use it to tell sounds apart. */
  readonly text: Text;
  /** The stretch of `length` letters that ends with letter `last` has its number at `last * LONGEST + length - 1`. */
  readonly ids: Int32Array;
  readonly idCount: number;
  /** For each number, where its stretch occurs, and how long it is. */
  readonly places: Int32Array;
  readonly lengths: Uint8Array;
  /** Set for each letter that ends a word of a segmented utterance. */
  readonly given: Uint8Array;

  constructor(utterances: readonly Utterance[]) {
    const words = utterances.map((utterance) => [utterance].flat().map(graphemes));
    this.text = toText(
      words.map((letters) => letters.flat()),
      (letter) => letter.normalize("NFC"),
    );
    const { tokens, starts } = this.text;
    const index = new KeyIndex();
    this.ids = new Int32Array(tokens.length * LONGEST);
    const [places, lengths] = [new Int32Array(this.ids.length), new Uint8Array(this.ids.length)];
    this.given = new Uint8Array(tokens.length);
    utterances.forEach((utterance, at) => {
      for (let last = starts[at]; last < starts[at + 1]; last++) {
        for (let back = 0, key = 0; back < LONGEST && last - back >= starts[at]; back++) {
          const id = (this.ids[last * LONGEST + back] = index.add((key = mix(key, tokens[last - back] + 1))));
          places[id] = last - back;
          lengths[id] = back + 1;
        }
      }
      let end = starts[at];
      const isUsable = typeof utterance !== "string" && words[at].every(({ length }) => length <= LONGEST);
      if (isUsable) for (const { length } of words[at]) this.given[(end += length) - 1] = 1;
    });
    this.idCount = index.size;
    this.places = places.slice(0, index.size);
    this.lengths = lengths.slice(0, index.size);
  }

  get count(): number {
    return this.text.starts.length - 1;
  }

  isGiven(utterance: number): boolean {
    return this.given[this.text.starts[utterance + 1] - 1] === 1;
  }

  idOf(start: number, end: number): number {
    return this.ids[(end - 1) * LONGEST + end - start - 1];
  }

  /** The likelier side of each boundary, with no word too long and the given words as they are. */
  endsFrom(chances: Float32Array): Uint8Array {
    const { starts } = this.text;
    const ends = this.given.slice();
    for (let utterance = 0; utterance < this.count; utterance++) {
      if (this.isGiven(utterance)) continue;
      for (let start = starts[utterance], end = start + 1; end <= starts[utterance + 1]; end++) {
        if (chances[end - 1] > 0.5 || end - start === LONGEST || end === starts[utterance + 1])
          ends[(start = end) - 1] = 1;
      }
    }
    return ends;
  }

  wordCounts(ends: Uint8Array): Float64Array {
    const counts = new Float64Array(this.idCount);
    for (let utterance = 0; utterance < this.count; utterance++) this.eachWord(utterance, ends, (id) => counts[id]++);
    return counts;
  }

  /** Visits the words of an utterance. `ends` is set for each letter that ends a word. */
  eachWord(utterance: number, ends: Uint8Array, visit: (id: number, start: number, end: number) => void): void {
    const { starts } = this.text;
    for (let start = starts[utterance], end = start + 1; end <= starts[utterance + 1]; end++) {
      if (ends[end - 1] === 0) continue;
      visit(this.idOf(start, end), start, end);
      start = end;
    }
  }
}
