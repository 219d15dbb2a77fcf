/** The sets of words that might be an expression: known ones, discovered phrases, and sequences of likely tags. */
import { filledValue } from "../../corpus/sentence.ts";
import { Vocabulary } from "../../corpus/text.ts";
import { Matcher } from "../../models/phrases/matcher.ts";
import type { Occurrence } from "../../models/phrases/trie.ts";
import type { Discovered, KnownPhrase } from "./discovery.ts";
import type { Frame, Frames } from "./frames.ts";
import type { Entry, Lexicon } from "./lexicon.ts";
import type { Reading } from "./reading.ts";
import { keyOf } from "./units.ts";

/** What proposed the words; at least one of these did. */
export interface Grounds {
  readonly entry?: Entry;
  readonly phrase?: KnownPhrase;
  readonly frame?: Frame;
}

export interface Candidate extends Grounds {
  readonly words: Occurrence;
  readonly isRespelled: boolean;
}

export class Proposer {
  private readonly tags: Vocabulary;
  private readonly frames: Matcher<Frame>;

  constructor(
    private readonly lexicon: Lexicon,
    { tags, frames }: Frames,
    private readonly discovered: Discovered | undefined,
  ) {
    this.tags = new Vocabulary(tags);
    this.frames = new Matcher(frames, tags.length);
  }

  propose({ sentence, units, tags }: Reading): Candidate[] {
    const candidates = new Map<string, Grounds & { words: Occurrence }>();
    const add = (words: Occurrence, grounds: Grounds): void => {
      const place = words.join();
      candidates.set(place, { ...candidates.get(place), ...grounds, words });
    };
    const areLemmas = sentence.words.map((word) => filledValue(word, "lemma") !== undefined);
    for (const { entry, words } of this.lexicon.meetings(units, areLemmas))
      add(words, { entry: this.lexicon.entries.get(keyOf(units, words)) ?? entry });
    for (const { item, words } of this.discovered?.find(sentence) ?? []) add(words, { phrase: item });
    for (const { item, words } of this.frames.find(tags.map((tag) => this.tags.idOf(tag)))) add(words, { frame: item });
    return Array.from(candidates.values(), (candidate) => ({
      ...candidate,
      isRespelled: this.lexicon.hasOtherSpelling(candidate.words.map((word) => units[word])),
    }));
  }
}
