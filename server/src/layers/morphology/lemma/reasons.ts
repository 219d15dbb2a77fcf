import { hashText } from "../../../corpus/hash.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import type { Scene } from "../scene.ts";
import { counted, describeChange } from "../wording.ts";
import { inLowerCase } from "../writing.ts";
import { withoutJoints } from "./compounds.ts";
import { LEMMAS, wordAt, type Knowledge } from "./candidates.ts";
import { endingText, ruleBetween } from "./rules.ts";

export function lemmaReasons({ tally, rules, clues }: Knowledge, scene: Scene, at: number, value: string): string[] {
  const word = wordAt(scene, at);
  const lemma = withoutJoints(inLowerCase(value), word);
  const key = hashText(word, LEMMAS.ofWord);
  const times = tally.count(key, hashText(lemma));
  if (times > 0) return [`This word had this lemma ${times} of ${counted(tally.total(key), "time")}`];
  const rule = lemma === word || word.length > LONGEST_WORD ? undefined : ruleBetween(word, lemma);
  const alike = rule ? tally.count(rules.endingContexts(word)[0], hashText(endingText(rule))) : 0;
  const uses = lemma === word ? 0 : (clues.words?.count(lemma) ?? 0);
  return [
    rule &&
      alike > 0 &&
      rule.removed + rule.added !== "" &&
      `At the end ${describeChange({ from: rule.removed, to: rule.added })}, as in ${counted(alike, "other word")}`,
    tally.count(LEMMAS.all, hashText(lemma)) > 0 && `${value} is the lemma of another word`,
    uses > 0 && `${lemma} occurs ${counted(uses, "time")} in the corpus`,
    scene.translation.some(({ form }) => form === lemma) && `The translation has “${value}”`,
  ].filter((reason) => typeof reason === "string");
}
