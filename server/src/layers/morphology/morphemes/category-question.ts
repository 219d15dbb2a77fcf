/** The candidate categories of one morpheme, and what speaks for each. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { featureSet, Question } from "../ranker.ts";
import { contextsOf, countLabel, labelsKey, roleKey, type Site } from "./gloss-counts.ts";
import { asLabel } from "./lexicon.ts";
import type { Memory } from "./memory.ts";
import { tokenFor } from "./translation-match.ts";

export const CATEGORY_FEATURES = featureSet("category", {
  given: 2,
  givenShare: 2,
  inContext: 0.5,
  ofGloss: 4,
  ofRole: 1,
  isGloss: 1,
  listed: 3,
  listedForGloss: 5,
  label: 0,
  none: 0,
});
const F = CATEGORY_FEATURES.keys;
const FIELD = "mpos";
const MOST_OF_ROLE = 15;
const LEXICAL = 0.7;

const glossAt = ({ glosses, word, at }: Site): string => glosses[word]?.[at] ?? "";

export function countCategory(memory: Memory, site: Site, category: string, amount: 1 | -1): void {
  countLabel(memory, FIELD, site, category, amount);
  if (glossAt(site)) memory.tally.add(hashText(glossAt(site), F.ofGloss), category, amount);
}

export function askCategory({ tally, lexicon }: Memory, site: Site): Question<{ readonly label: string }> {
  const { scene, slots, at, labels } = site;
  const morph = slots[at];
  const gloss = glossAt(site);
  const [key, ofGloss, ofRole] = [labelsKey(FIELD, morph), hashText(gloss, F.ofGloss), roleKey(FIELD, morph)];
  const senses = lexicon
    .sensesOf(morph)
    .flatMap((sense) => (sense.category ? { gloss: asLabel(sense.gloss), label: asLabel(sense.category) } : []));
  const others = tally.total(key) > 0 ? [] : tally.answers(ofRole).slice(0, MOST_OF_ROLE);
  const tag = scene.translation[tokenFor(scene, gloss)]?.tag ?? "";
  const around = [
    hashText(morph.role),
    hashText(tag),
    hashText(gloss.slice(-2)),
    hashText(labels[at - 1] ?? ""),
    slots[at + 1]?.id ?? 0,
  ];
  const question = new Question<{ readonly label: string }>();
  for (const label of new Set([
    ...tally.answers(key),
    ...tally.answers(ofGloss),
    ...senses.map(({ label }) => label),
    ...others,
  ])) {
    const answer = hashText(label);
    question.add(F.given, tally.count(key, answer) > 0);
    question.addShare(F.givenShare, tally, key, answer);
    question.addShare(F.ofGloss, tally, ofGloss, answer);
    question.addShare(F.ofRole, tally, ofRole, answer);
    for (const context of contextsOf(FIELD, site)) question.addShare(F.inContext, tally, context, answer);
    question.add(F.isGloss, label === gloss);
    question.add(
      F.listed,
      senses.some((sense) => sense.label === label),
    );
    question.add(
      F.listedForGloss,
      senses.some((sense) => sense.label === label && sense.gloss === gloss),
    );
    question.addEach(
      F.label,
      around.map((value) => mix(value, answer)),
      LEXICAL,
    );
    question.offer({ label });
  }
  question.add(F.none);
  return question.close();
}
