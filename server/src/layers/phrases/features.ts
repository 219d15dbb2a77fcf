/** What tells an expression from a chance meeting of its words. */
import { hashText, mix } from "../../corpus/hash.ts";
import { filledValue, type Word } from "../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../corpus/spelling.ts";
import { GAP, gapsOf, withGaps, type Occurrence } from "../../models/phrases/trie.ts";
import type { Items } from "../learner.ts";
import type { Candidate } from "./candidates.ts";
import type { Use } from "./lexicon.ts";
import { useOf, type Reading } from "./reading.ts";
import { keyOf } from "./units.ts";

/** What was decided about a candidate's words in other sentences. */
export interface History {
  readonly uses: readonly Use[];
  readonly refusals: number;
}

// prettier-ignore
enum Feature {
  Bias, Known, Discovered, Respelled, Record, Trust, Inexact, SameSpelling, SameOrder, SameTags, KnownGap, KnownPause,
  Frame, FineFrame, Capitals, GapLength, GapTag, GapTags, GapRival, Piece, PieceAlone, PieceTag, PieceFeature, Start, End,
  Before, After, Roots, Relations
}

const LONGEST_AFFIX = 5;
const LONGEST_SPELLED_GAP = 3;
const EDGE = 0;
/** The amount of features so sparse that they would soon learn the examples by heart. */
const FAINT = 0.4;

function key(feature: Feature, a = 0, b = 0): number {
  return mix(mix(feature, a), b);
}

/** 0, 1, 2, 3 to 4, 5 to 8… */
function bucket(count: number): number {
  return count === 0 ? 0 : 33 - Math.clz32(count - 1);
}

/** With no decisions to learn from, known and discovered expressions are suggested, the more warily the wider their gaps. */
export const PRIOR_WEIGHTS: readonly (readonly [key: number, weight: number])[] = [
  [key(Feature.Bias), -3],
  [key(Feature.Known), 3.5],
  [key(Feature.Discovered), 3.5],
  [key(Feature.SameOrder), 1],
  [key(Feature.Trust), 1],
  [key(Feature.Inexact), -0.5],
  [key(Feature.KnownPause), -1.5],
  ...[0, 0, -0.3, -1, -2, -3.5, -4.5].map((weight, gap) => [key(Feature.KnownGap, gap), weight] as const),
];

/** A word's traits, each hashed once. */
interface Traits {
  readonly unit: number;
  readonly tag: number;
  readonly fineTag: number;
  readonly capital: number;
  readonly features: readonly number[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

function traitsOf(word: Word, unit: string, tag: string): Traits {
  const lengths = Array.from({ length: Math.max(Math.min(LONGEST_AFFIX, unit.length - 1) - 1, 0) }, (_, at) => at + 2);
  return {
    unit: hashText(unit),
    tag: hashText(tag),
    fineTag: hashText(filledValue(word, "xpos") ?? tag),
    capital: /^\p{Lu}/u.test(word.form) ? 1 : /^\p{N}/u.test(word.form) ? 2 : 3,
    features: (filledValue(word, "feats")?.split("|") ?? []).map((feature) => hashText(feature)),
    starts: [
      ...new Set(lengths.flatMap((length) => [unit, fold(word.form)].map((text) => hashText(text.slice(0, length))))),
    ],
    ends: lengths.map((length) => hashText(unit, 0, unit.length - length)),
  };
}

export class Features {
  private readonly traits: readonly Traits[];

  constructor(
    private readonly reading: Reading,
    private readonly items: Items,
  ) {
    const { sentence, units, tags } = reading;
    this.traits = sentence.words.map((word, at) => traitsOf(word, units[at], tags[at]));
  }

  add(candidate: Candidate, history: History): void {
    const { words, phrase } = candidate;
    const isKnown = history.uses.length > 0;
    // Most sequences of tags are seldom an expression, which says little against one that is known.
    const frame = mix(this.along(words, "tag"), isKnown ? 1 : 0);
    this.items.add(key(Feature.Bias));
    if (isKnown) this.addHistory(candidate, history);
    else if (phrase) this.items.add(key(Feature.Discovered));
    if (candidate.isRespelled) this.items.add(key(Feature.Respelled, isKnown ? 1 : 0));
    this.addPieces(words, frame);
    this.addGaps(words, frame);
    this.addNeighbours(words, frame);
    this.addTree(words, frame, isKnown);
    this.items.endItem();
  }

  private along(words: Occurrence, trait: "tag" | "fineTag" | "capital"): number {
    return withGaps(words).reduce((hash, at) => mix(hash, at === GAP ? GAP : this.traits[at][trait]), 0);
  }

  private addHistory({ words, entry }: Candidate, { uses, refusals }: History): void {
    const { items, reading } = this;
    const own = useOf(reading, { words });
    const between = gapsOf(words).flatMap(({ start, end }) => reading.units.slice(start, end));
    const order = (spelling: string): string => spelling.replaceAll(" __", "");
    items.add(key(Feature.Known));
    items.add(key(Feature.Record, bucket(uses.length), bucket(refusals)));
    items.add(key(Feature.Trust), Math.log((uses.length + 1) / (uses.length + refusals + 1)));
    items.add(key(Feature.KnownGap, bucket(between.length)));
    if (between.some(isPunctuation)) items.add(key(Feature.KnownPause));
    if (entry!.key !== keyOf(reading.units, words)) items.add(key(Feature.Inexact));
    if (uses.some(({ spelling }) => spelling === own.spelling))
      items.add(key(Feature.SameSpelling, Math.min(between.length, 1)));
    if (uses.some(({ spelling }) => order(spelling) === order(own.spelling))) items.add(key(Feature.SameOrder));
    if (uses.some(({ tags }) => tags === own.tags)) items.add(key(Feature.SameTags));
  }

  private addPieces(words: Occurrence, frame: number): void {
    const { items } = this;
    const size = Math.min(words.length, 2);
    items.add(key(Feature.Frame, frame));
    items.add(key(Feature.FineFrame, frame, this.along(words, "fineTag")));
    items.add(key(Feature.Capitals, frame, mix(this.along(words, "capital"), words[0] === 0 ? 1 : 0)));
    words.forEach((word, nth) => {
      const { unit, tag, fineTag, features, starts, ends } = this.traits[word];
      const slot = mix(frame, nth);
      items.add(key(Feature.Piece, slot, unit), FAINT);
      items.add(key(Feature.PieceAlone, mix(tag, size), unit));
      items.add(key(Feature.PieceTag, size, fineTag));
      for (const feature of features)
        items.add(key(Feature.PieceFeature, slot, feature), 1 / Math.sqrt(features.length));
      // An expression of one word is a compound, such as a verb with its particle.
      if (size > 1) return;
      for (const start of starts) items.add(key(Feature.Start, start));
      for (const end of ends) items.add(key(Feature.End, tag, end), 1 / ends.length);
    });
  }

  private addGaps(words: Occurrence, frame: number): void {
    const { items, traits } = this;
    for (const { start, end } of gapsOf(words)) {
      const inside = traits.slice(start, end);
      items.add(key(Feature.GapLength, frame, bucket(inside.length)));
      for (const tag of new Set(inside.map(({ tag }) => tag))) items.add(key(Feature.GapTag, frame, tag));
      if (inside.length <= LONGEST_SPELLED_GAP)
        items.add(key(Feature.GapTags, frame, inside.map(({ tag }) => tag).reduce(mix)));
      // A word like one of the pieces, standing between them, has the better claim.
      for (const [side, { fineTag }] of [traits[start - 1], traits[end]].entries())
        if (inside.some((other) => other.fineTag === fineTag)) items.add(key(Feature.GapRival, side));
    }
  }

  private addNeighbours(words: Occurrence, frame: number): void {
    const [first, last] = [words[0], words[words.length - 1]];
    this.addNeighbour(Feature.Before, frame, this.traits[first], this.traits[first - 1]);
    this.addNeighbour(Feature.After, frame, this.traits[last], this.traits[last + 1]);
  }

  private addNeighbour(side: Feature, frame: number, edge: Traits, neighbour: Traits | undefined): void {
    const { unit = EDGE, tag = EDGE, capital = EDGE } = neighbour ?? {};
    this.items.add(key(side, frame, tag));
    this.items.add(key(side, frame, unit), FAINT);
    this.items.add(key(side, edge.unit, tag), FAINT);
    this.items.add(key(side, mix(edge.tag, edge.capital), mix(tag, capital)));
  }

  /** The words of an expression nearly always form one connected piece of the tree. */
  private addTree(words: Occurrence, frame: number, isKnown: boolean): void {
    const pieces = words.map((word) => this.reading.sentence.words[word]);
    const heads = pieces.map((piece) => Number(filledValue(piece, "head")) - 1);
    if (words.length < 2 || heads.some(Number.isNaN)) return;
    const roots = heads.filter((head) => !words.includes(head));
    const relations = pieces.map((piece, nth) => (words.includes(heads[nth]) ? filledValue(piece, "deprel") : ""));
    const shape = roots.length === 1 ? 1 : new Set(roots).size === 1 ? 2 : 3;
    this.items.add(key(Feature.Roots, shape, isKnown ? 1 : 0));
    this.items.add(key(Feature.Roots, shape, frame));
    this.items.add(key(Feature.Relations, hashText(relations.join())));
  }
}
