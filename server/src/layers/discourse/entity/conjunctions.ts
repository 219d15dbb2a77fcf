/** The features of a mention and its antecedent that start at weight 0, and are learned from decisions alone. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { isEquated, isNominal, type History } from "./history.ts";
import type { Profile } from "./profile.ts";

/** A hash of the type that people gave to mentions like this in other documents. */
export type LikelyType = (mention: Profile) => number;

/** The hashes from which a mention's learned features are built. */
function hashesOf(mention: Profile): Int32Array {
  const { kind, tag, form, determiner, relation, number, edges, modifiers } = mention;
  const sort = isNominal(mention) ? `${kind} ${determiner}` : form;
  const texts = [
    kind,
    sort,
    mention.lemma,
    relation,
    `${kind} ${tag} ${number}`,
    `${Math.min(modifiers.length, 4)}`,
    ...edges,
  ];
  return Int32Array.from(texts, (text, at) => hashText(text, at));
}

const [KIND, SORT, LEMMA, RELATION, KIND_AND_NUMBER, MODIFIERS, FIRST_WORD, WORD_BEFORE] = Array(8).keys();
const known = new WeakMap<Profile, Int32Array>();

function hashes(mention: Profile): Int32Array {
  return known.get(mention) ?? known.set(mention, hashesOf(mention)).get(mention)!;
}

/** How two mentions of one sentence stand to each other. */
function linkBetween(mention: Profile, earlier: Profile): number {
  if (mention.sentence !== earlier.sentence) return 0;
  const gap = Math.max(Math.min(mention.first - earlier.last, 4), 0);
  if (mention.governor === earlier.head) return mix(hashes(mention)[RELATION], gap);
  if (earlier.governor === mention.head) return mix(hashes(earlier)[RELATION], -gap - 1);
  return mix(Number(mention.governor === earlier.governor), gap);
}

/** Tells pronouns apart by their form, and nouns and names by their determiner. */
export function sortOf(mention: Profile): number {
  return hashes(mention)[SORT];
}

export function newEntityFeatures(mention: Profile, typeOf: LikelyType): number[] {
  const own = hashes(mention);
  return [...own, typeOf(mention)].map((hash) => mix(own[KIND], hash));
}

/** For the next mention of the history. */
export function pairFeatures(
  { mentions, chains }: History,
  candidate: number,
  isSameHead: boolean,
  typeOf: LikelyType,
): number[] {
  const [mention, earlier, chain] = [mentions[chains.length], mentions[candidate], chains[candidate]];
  const [own, other, title] = [hashes(mention), hashes(earlier), hashes(chain.title ?? earlier)];
  const [ownType, titleType] = [typeOf(mention), typeOf(chain.title ?? earlier)];
  const distance = Math.min(mention.sentence - earlier.sentence, 4);
  const match = mix(own[KIND], Number(isSameHead) + 2 * Number(isEquated(mention, earlier)));
  const link = linkBetween(mention, earlier);
  return [
    mix(match, other[SORT]),
    mix(match, other[RELATION]),
    mix(match, distance),
    mix(mix(match, ownType), titleType),
    mix(mix(own[SORT], match), Number(ownType === titleType)),
    mix(own[SORT], titleType),
    mix(own[LEMMA], titleType),
    mix(match, link),
    mix(mix(own[SORT], match), Math.min(chain.size, 4)),
    mix(mix(match, own[MODIFIERS]), other[MODIFIERS]),
    mix(mix(match, own[KIND_AND_NUMBER]), other[KIND_AND_NUMBER]),
    mix(mix(own[SORT], distance), other[RELATION]),
    mix(own[SORT], title[LEMMA]),
    mix(own[SORT], other[SORT]),
    mix(own[SORT], title[KIND_AND_NUMBER]),
    mix(own[LEMMA], title[LEMMA]),
    mix(mix(match, own[RELATION]), other[RELATION]),
    mix(match, own[FIRST_WORD]),
    mix(mix(match, own[FIRST_WORD]), other[FIRST_WORD]),
    mix(mix(match, own[WORD_BEFORE]), link),
    mix(mix(match, own[RELATION]), own[SORT]),
    mix(match, own[LEMMA]),
    mix(mix(own[SORT], match), Math.min(chains.length - candidate, 10)),
    mix(mix(own[SORT], other[KIND_AND_NUMBER]), Math.min(chain.size, 3)),
    mix(mix(own[SORT], other[RELATION]), own[RELATION]),
  ];
}
