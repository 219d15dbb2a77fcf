/** Why a split or a gloss is suggested, in a linguist's words. */
import { hashText } from "../../../corpus/hash.ts";
import { stemOf, writeMorphs, type Morph } from "../../../models/glossing/morph.ts";
import type { Scene } from "../scene.ts";
import { counted, describeChange } from "../wording.ts";
import { UNKNOWN_LABEL, type Labelling } from "./analyser.ts";
import { glossesOf, labelsKey, slotsOf } from "./gloss-counts.ts";
import { asLabel } from "./lexicon.ts";
import type { Memory } from "./memory.ts";
import { associationOf } from "./association.ts";
import { tokenFor } from "./translation-match.ts";

export function splitReasons(memory: Memory, scene: Scene, word: number, morphs: readonly Morph[]): string[] {
  const { tally, grammar, lexicon } = memory;
  if (memory.method) return [`The method ${memory.method} chose it`];
  const key = memory.splitsKey(scene.words[word]);
  const times = tally.count(key, hashText(writeMorphs(morphs)));
  if (times > 0) return [`This word was split so ${times} of ${counted(tally.total(key), "time")}`];
  if (memory.isBlank) return ["The corpus's words share these parts; no split has been decided yet"];
  return morphs.flatMap((morph, at) => {
    const { name, role, piece, text, change } = morph;
    const isListed = lexicon.sensesOf(morph).length > 0;
    const uses = grammar.uses(morph);
    const known = isListed
      ? `${name} is in the lexicon`
      : uses > 0
        ? `${name} is a ${role} in ${counted(uses, "other word")}`
        : `${name} would be a new ${role}`;
    if (piece === text) return known;
    const place = morphs[at + 1] && role !== "suffix" ? ` before ${morphs[at + 1].name}` : "";
    return [
      known,
      piece === "" ? `${name} is not pronounced here` : `${name} is spelt ${piece}: ${describeChange(change)}${place}`,
    ];
  });
}

export function labelReasons(memory: Memory, scene: Scene, field: string, { split, labels }: Labelling): string[] {
  const { tally, lexicon } = memory;
  return slotsOf(split.morphs).flatMap((morph, at) => {
    const label = labels[at];
    const key = labelsKey(field, morph);
    const times = tally.count(key, hashText(label));
    const token = field === "mgloss" ? tokenFor(scene, label) : -1;
    const inTranslation = token >= 0 ? `, and the translation has “${scene.translation[token].written}”` : "";
    if (label === UNKNOWN_LABEL) return `Nothing is known of ${morph.name}`;
    if (times > 0) return `${morph.name} was ${label} ${times} of ${counted(tally.total(key), "time")}${inTranslation}`;
    if (lexicon.sensesOf(morph).some(({ gloss, category = "" }) => [gloss, category].map(asLabel).includes(label)))
      return `The lexicon has ${morph.name} as ${label}${inTranslation}`;
    const association = morph === stemOf(split.morphs) ? associationOf(memory, scene, split.morphs) : undefined;
    if (token < 0 && association?.recurring().has(label))
      return `“${label}” recurs in the translations of other sentences with ${morph.name}`;
    if (token < 0)
      return `${morph.name} is new; ${label} is a guess from ${label.toLowerCase() === morph.text ? "its spelling" : "morphemes like it"}`;

    const sharing = association?.shared(scene.translation[token].type);
    const shared =
      association && sharing
        ? `, as do ${sharing} of ${counted(association.sentences, "other sentence")} with this stem`
        : "";
    return `${morph.name} ${glossesOf(memory, morph).length > 0 ? "has another gloss" : "is new"}${inTranslation}${shared}`;
  });
}
