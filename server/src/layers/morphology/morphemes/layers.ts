import { splitMorphemes } from "../../../corpus/morphemes.ts";
import { withValue, type Sentence, type Word } from "../../../corpus/sentence.ts";
import type { Layer } from "../../layer.ts";
import { peel } from "../writing.ts";
import { FOLLOW_THE_SPLIT } from "./actions.ts";
import { morphemeModel } from "./model.ts";

/** Automatic values were made for another split, so they go, and new suggestions take their place. */
function withSplit(sentence: Sentence, word: number, split: string): Sentence {
  const { values, automatic } = sentence.words[word];
  const isChanged = (values.mseg ?? automatic?.mseg ?? split) !== split;
  const stale = FOLLOW_THE_SPLIT.filter((field) => isChanged && automatic?.[field] !== undefined);
  return stale.reduce(
    (changed, field) => withValue(changed, word, field, undefined),
    withValue(sentence, word, "mseg", split),
  );
}

function marksInside({ form }: Word, value: string): { offset: number; mark: string }[] | undefined {
  const marks: { offset: number; mark: string }[] = [];
  const { lead, trail } = peel(form);
  let offset = value.startsWith(lead) ? 0 : lead.length;
  for (const letter of value) {
    if (form.slice(offset, offset + letter.length).toLowerCase() === letter.toLowerCase()) offset += letter.length;
    else if ("-=~<>".includes(letter)) marks.push({ offset, mark: letter });
    else return undefined;
  }
  return offset === form.length || offset === form.length - trail.length ? marks : undefined;
}

function countFault(sentence: Sentence, word: number, value: string): string | undefined {
  const split = sentence.words[word].values.mseg;
  const [wanted, found] = [splitMorphemes(split ?? value).length, splitMorphemes(value).length];
  if (wanted === found) return undefined;
  return `"${split}" has ${wanted} morpheme${wanted === 1 ? "" : "s"}, but "${value}" has ${found}. Join the words of one gloss with a full stop.`;
}

export const mseg: Layer = {
  name: "mseg",
  title: "Morphemes",
  model: morphemeModel,
  showsByDefault: true,
  apply: withSplit,
  marksInside,
};

export const mgloss: Layer = { name: "mgloss", title: "Morpheme glosses", model: morphemeModel, fault: countFault };

export const mpos: Layer = { name: "mpos", title: "Morpheme categories", model: morphemeModel, fault: countFault };

export const mentry: Layer = { name: "mentry", title: "Lexicon entries", model: morphemeModel, fault: countFault };
