/** Why a tag is suggested, in a linguist's words. */
import type { Sentence } from "../../corpus/sentence.ts";
import { argmax } from "../../models/math/vectors.ts";
import { CAPITAL_ALWAYS } from "../../models/tagging/profiles.ts";
import { strongestLink } from "../../models/tagging/projection.ts";
import { UD_MEANINGS, UD_TAGS } from "../../models/tagging/universal.ts";
import { LIKELY } from "../../models/translation/links.ts";
import type { ReadWord } from "./reader.ts";
import { firstTokenOf, type Clues } from "./scene.ts";
import type { Scene, TagModel } from "./tag-model.ts";

export interface Case {
  readonly sentence: Sentence;
  readonly scene: Scene;
  readonly word: number;
  readonly tag: string;
}

function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}

function fromMemory(model: TagModel, word: ReadWord): string[] {
  const given = model.tags.items.map((tag) => ({ tag, count: model.timesTagged(word, tag) }));
  const parts = given.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return parts.length > 0
    ? [`you tagged it ${parts.map(({ tag, count }) => `${tag} ${times(count)}`).join(", ")}`]
    : [];
}

function fromLink({ sentence, word }: Case, clues: Clues): string[] {
  const first = firstTokenOf(sentence, clues);
  const link = clues.guess && first >= 0 ? strongestLink(clues.guess.sides, first + word) : undefined;
  if (!link || link.probability < LIKELY) return [];
  const { forms, tags } = link.side;
  return [`aligned to '${forms.types[forms.tokens[link.target]]}', ${UD_MEANINGS[UD_TAGS[tags[link.target]]]}`];
}

function fromType({ type, count }: ReadWord, { guess }: Clues): string[] {
  if (!guess || count < 2) return [];
  const shares = guess.byType.subarray(type * UD_TAGS.length, (type + 1) * UD_TAGS.length);
  const best = argmax(shares);
  return shares[best] > count / 2 ? [`in its ${count} uses it mostly translates ${UD_MEANINGS[UD_TAGS[best]]}`] : [];
}

function fromMethods({ scene, word, tag }: Case, { methods = [] }: Clues): string[] {
  return methods.flatMap((method) => {
    const { labels, reason } = method;
    const probabilities = scene.opinions.get(method);
    return probabilities && labels[argmax(probabilities, word * labels.length, (word + 1) * labels.length)] === tag
      ? reason
      : [];
  });
}

/** The longest ending and beginning of a new word that speak clearly for the tag. */
function fromAffixes(model: TagModel, { form, prefixes, suffixes }: ReadWord, tag: string): string[] {
  const telling = (affixes: readonly number[]): number =>
    affixes.findLastIndex((affix, at) => at + 1 < form.length && model.favours(affix, tag)) + 1;
  const [ending, beginning] = [telling(suffixes), telling(prefixes)];
  return [
    ...(ending > 0 ? [`you tagged words that end in -${form.slice(-ending)} ${tag}`] : []),
    ...(beginning > 0 ? [`you tagged words that begin with ${form.slice(0, beginning)}- ${tag}`] : []),
  ];
}

function fromForm({ casing, prior }: ReadWord, tag: string): string[] {
  if (UD_TAGS[argmax(prior)] !== tag) return [];
  if (tag === "PROPN" && casing === CAPITAL_ALWAYS) return ["it is always written with a capital"];
  return ["PUNCT", "SYM", "NUM"].includes(tag) ? ["it is not written with letters"] : [];
}

export function reasonsFor(found: Case, model: TagModel, clues: Clues): string[] {
  const word = found.scene.words[found.word];
  const remembered = fromMemory(model, word);
  const reasons = [
    ...remembered,
    ...fromLink(found, clues),
    ...fromType(word, clues),
    ...fromMethods(found, clues),
    ...(remembered.length > 0 ? [] : [...fromForm(word, found.tag), ...fromAffixes(model, word, found.tag)]),
  ];
  return reasons.length > 0 ? reasons : ["a guess from its frequency, its spelling and its neighbours"];
}
