/** What UD's guidelines say of all languages: content words are heads, and function words are leaves near them. */
import { isUdTag, UD_TAGS, type UdTag } from "../../tagging/universal.ts";

/** Positions in `UD_TAGS`. */
export type Tags = Uint8Array;

export function tagNumber(tag: string): number {
  return UD_TAGS.indexOf(isUdTag(tag) ? tag : "X");
}

type Scores = Readonly<Partial<Record<UdTag | "root", number>>>;

const OF_NOMINALS: Scores = { VERB: 4, NOUN: 3, PROPN: 2, ADJ: 2, PRON: 0.5, NUM: 1, SYM: 1, X: 1, root: 2 };
const OF_MARKERS: Scores = { VERB: 4, NOUN: 2, ADJ: 2.5, PROPN: 1, PRON: 1, ADV: 1 };

/** For each dependent, how well each head suits it, on a log scale. */
const HEADS: Readonly<Record<UdTag, Scores>> = {
  NOUN: OF_NOMINALS,
  PROPN: { ...OF_NOMINALS, NOUN: 3.5, PROPN: 3.5 },
  PRON: { ...OF_NOMINALS, VERB: 4.5, NOUN: 2.5, PROPN: 1, root: 0.5 },
  VERB: { VERB: 3.5, NOUN: 2.5, ADJ: 2, PROPN: 1.5, PRON: 1, root: 6 },
  ADJ: { NOUN: 4.5, PROPN: 3, VERB: 2, ADJ: 2, PRON: 1, root: 2.5 },
  ADV: { VERB: 4, ADJ: 4, ADV: 2, NOUN: 2, NUM: 2, PROPN: 1, root: 0 },
  NUM: { NOUN: 4.5, SYM: 4.5, PROPN: 3, VERB: 2.5, NUM: 2.5, root: 0 },
  DET: { NOUN: 5, PROPN: 4, PRON: 1.5, ADJ: 1.5, NUM: 2, SYM: 2, X: 2, VERB: 1 },
  ADP: { NOUN: 5, PROPN: 4.8, PRON: 4, NUM: 3, SYM: 4, X: 3, VERB: 2, ADJ: 1.5, ADV: 1.5 },
  AUX: { VERB: 5, ADJ: 3.5, NOUN: 3, PROPN: 2, PRON: 1.5, NUM: 1, ADV: 1, root: 0 },
  SCONJ: OF_MARKERS,
  PART: { ...OF_MARKERS, NOUN: 3, PROPN: 3, ADJ: 3 },
  CCONJ: { VERB: 4, NOUN: 3.5, PROPN: 3.5, ADJ: 3, NUM: 2, PRON: 2, ADV: 2 },
  INTJ: { ...OF_MARKERS, root: 2 },
  PUNCT: { VERB: 4, NOUN: 3, PROPN: 3, ADJ: 2.5, NUM: 2, X: 2, PRON: 1, ADV: 1, INTJ: 2, SYM: 2 },
  SYM: OF_NOMINALS,
  X: { ...OF_NOMINALS, X: 3 },
};

const UNSUITED = -2;
const SUITABILITY = UD_TAGS.map((tag) => UD_TAGS.map((head) => HEADS[tag][head] ?? UNSUITED));
export const [VERB, NOUN, AUX, CCONJ, PUNCT] = ["VERB", "NOUN", "AUX", "CCONJ", "PUNCT"].map(tagNumber);
const ADP = tagNumber("ADP");
const NOMINALS: readonly UdTag[] = ["NOUN", "PROPN", "PRON", "NUM", "SYM", "X"];
const IS_NOMINAL = UD_TAGS.map((tag) => NOMINALS.includes(tag));

/** For each tag, the log odds that its head is to the right. */
export type WordOrder = Float32Array;

const DISTANCE_COST = 1;
/** A head at least this suitable is a rival to those beyond it, and so is a punctuation mark. */
const RIVAL = 4;
const RIVAL_COST = 0.7;
/** UD attaches a conjunction to what follows. */
const CONJUNCTION_LEAN = 2;
/** Greenberg's universals: a noun or a verb mostly has its head on the side where adpositions do not. */
const HARMONY = 0.6;
/** For a predicate, when another stands where the main one usually does. */
const OTHER_VERB_COST = 0.7;
/** A nominal or an adjective beside an auxiliary is often a predicate. */
const COPULA_GAIN = 1;

function rootScore(tags: Tags, word: number, order: WordOrder): number {
  const hasCopula = tags[word - 1] === AUX || tags[word + 1] === AUX || tags[word - 2] === AUX;
  const ahead = order[ADP] < 0 ? tags.subarray(word + 1) : tags.subarray(0, word);
  const own = HEADS[UD_TAGS[tags[word]]].root ?? UNSUITED;
  return own + (hasCopula ? COPULA_GAIN : 0) - (ahead.includes(VERB) ? OTHER_VERB_COST : 0);
}

/** The log odds that such a head is to the right. */
function lean(tag: number, headTag: number, order: WordOrder): number {
  if (tag === CCONJ) return CONJUNCTION_LEAN;
  const isModifier = tag === VERB || (IS_NOMINAL[tag] && IS_NOMINAL[headTag] && UD_TAGS[tag] !== "NUM");
  return isModifier ? -HARMONY * order[ADP] : order[tag];
}

/** A score for each arc. */
export function preferredArcs(tags: Tags, order: WordOrder): Float32Array {
  const n = tags.length;
  const arcs = new Float32Array(n * n);
  tags.forEach((tag, word) => {
    const suits = SUITABILITY[tag];
    const isFinalMark = tag === PUNCT && word === n - 1;
    arcs[word * n + word] = rootScore(tags, word, order);
    for (const step of [-1, 1]) {
      let rivals = 0;
      for (let head = word + step; head >= 0 && head < n; head += step) {
        const cost = DISTANCE_COST * Math.log(Math.abs(head - word)) + RIVAL_COST * rivals;
        const sideCost = Math.max(0, -step * lean(tag, tags[head], order));
        arcs[word * n + head] = suits[tags[head]] - (isFinalMark ? 0 : cost) - sideCost;
        if (suits[tags[head]] >= RIVAL || tags[head] === PUNCT) rivals++;
      }
    }
  });
  return arcs;
}

const OWN_RELATIONS: Readonly<Partial<Record<UdTag, string>>> = {
  PUNCT: "punct",
  DET: "det",
  CCONJ: "cc",
  SCONJ: "mark",
  ADV: "advmod",
  PART: "advmod",
  INTJ: "discourse",
};

/** The relations that `preferredRelation` gives. */
export const PREFERRED_RELATIONS = [
  ...new Set(Object.values(OWN_RELATIONS)),
  ..."case aux cop conj acl advcl xcomp amod nummod flat nmod obl nsubj obj".split(" "),
];

/** The usual relation of a word that is not the root, from the tags around it in the tree. */
export function preferredRelation(
  tags: Tags,
  order: WordOrder,
  word: number,
  head: number,
  dependents: readonly number[][],
): string {
  const [tag, headTag] = [UD_TAGS[tags[word]], UD_TAGS[tags[head]]];
  const has = (owner: number, wanted: UdTag): boolean => dependents[owner].some((at) => UD_TAGS[tags[at]] === wanted);
  const isUnderNominal = NOMINALS.includes(headTag);
  const own = OWN_RELATIONS[tag];
  if (own) return own;
  if (tag === "ADP") return headTag === "VERB" ? "mark" : "case";
  if (tag === "AUX") return headTag === "VERB" ? "aux" : "cop";
  if (head < word && has(word, "CCONJ")) return "conj";
  if (tag === "VERB") return isUnderNominal ? "acl" : has(word, "SCONJ") || has(word, "PUNCT") ? "advcl" : "xcomp";
  if (tag === "ADJ") return isUnderNominal ? "amod" : "advmod";
  if (has(word, "ADP")) return isUnderNominal ? "nmod" : "obl";
  if (isUnderNominal && !(word < head && has(head, "AUX")))
    return tag === "NUM" ? "nummod" : tag === "PROPN" && headTag === "PROPN" ? "flat" : "nmod";
  const isArgument = (at: number): boolean => NOMINALS.includes(UD_TAGS[tags[at]]) && !has(at, "ADP");
  // Where there are prepositions, objects follow their verb.
  return word < head && (order[ADP] > 0 || dependents[head].find(isArgument) === word) ? "nsubj" : "obj";
}
