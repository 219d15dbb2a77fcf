/** What one key or click does to a word's morphemes. */
import { withEntry, withValue, withWord, type Sentence } from "../../../corpus/sentence.ts";
import { stemOf, writeMorphs, type Morph } from "../../../models/glossing/morph.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import type { Action, Caret } from "../../layer.ts";
import { isCapitalised, raised } from "../writing.ts";
import { labelsIn, writeLabels, type Analyser, type Analysis } from "./analyser.ts";
import { cutsOf, offsetInWord, placesIn, recut } from "./boundaries.ts";
import { slotsOf } from "./gloss-counts.ts";
import { checkedGloss, morphemesOf, withGlossRenamed } from "./occurrences.ts";

export const FOLLOW_THE_SPLIT = ["mgloss", "mpos", "mentry"];

export function renamingActions(sentence: Sentence, word: number): Action[] {
  return morphemesOf(sentence.words[word]).flatMap((morpheme, at) =>
    morpheme.gloss === undefined
      ? []
      : {
          id: `mgloss.rename.${at + 1}`,
          title: `Rename the gloss ${morpheme.gloss} of ${morpheme.text} everywhere`,
          ask: { prompt: `The new gloss of ${morpheme.text}`, initial: morpheme.gloss },
          scope: "corpus",
          run: (other, answer) => withGlossRenamed(other, morpheme, checkedGloss(answer)),
        },
  );
}

export function boundaryActions(
  analyser: Analyser,
  { scene, words }: Analysis,
  at: number,
  caret: Caret | undefined,
): Action[] {
  const word = scene.words[at];
  if (word.isPunctuation || word.text.length > LONGEST_WORD) return [];
  const [{ candidate: current }, ...rivals] = words[at].splits;
  const [cuts, places] = [cutsOf(current.morphs), placesIn(word.text)];
  const action = (id: string, verb: string, wanted: readonly number[]): Action => {
    const morphs = recut(word.text, current.morphs, wanted, analyser.memory.grammar.usualMark());
    const split = writeMorphs(morphs);
    const value = analyser.memory.dressed(
      isCapitalised(current.value) ? raised(split, word.core) : split,
      word,
      "mseg",
    );
    return {
      id,
      title: `${verb}: ${value}`,
      scope: "sentence",
      run: (sentence) => withRecut(analyser, sentence, at, value, current.morphs),
    };
  };
  const toggled = (place: number): number[] =>
    cuts.includes(place) ? cuts.filter((cut) => cut !== place) : [...cuts, place];
  const here = caretOffset(current.morphs, caret, word.lead.length);
  const chosen = nearest(cuts, here ?? stemEnd(current.morphs));
  const moves = [-1, 1].flatMap((step) => {
    const place = places[places.indexOf(chosen) + step];
    if (chosen === undefined || place === undefined || cuts.includes(place)) return [];
    const side = step < 0 ? "Back" : "Forward";
    return action(`mseg.move${side}`, `Move the boundary ${side.toLowerCase()}`, [...toggled(chosen), place]);
  });
  const free = places.filter((place) => !cuts.includes(place));
  const likeliest = [here, ...rivals.flatMap(({ candidate }) => cutsOf(candidate.morphs)), free.at(-1)].find((place) =>
    free.includes(place!),
  );
  return [
    ...(likeliest === undefined ? [] : [action("mseg.add", "Add a boundary", toggled(likeliest))]),
    ...moves,
    ...(chosen === undefined ? [] : [action("mseg.remove", "Remove the boundary", toggled(chosen))]),
  ];
}

function caretOffset(morphs: readonly Morph[], caret: Caret | undefined, lead: number): number | undefined {
  if (!caret?.offset) return undefined;
  return caret.field === "mseg" ? offsetInWord(morphs, caret.offset) : caret.field ? undefined : caret.offset - lead;
}

function stemEnd(morphs: readonly Morph[]): number {
  return morphs.slice(0, morphs.indexOf(stemOf(morphs)) + 1).reduce((size, { piece }) => size + piece.length, 0);
}

function nearest(cuts: readonly number[], offset: number): number {
  return cuts.toSorted((a, b) => Math.abs(a - offset) - Math.abs(b - offset))[0];
}

/**
 * Writes the new split. Morphemes that it leaves alone keep their labels, and the others get the best guess, so a
 * tier that was filled stays in step. A tier with a guess in it is marked as automatic.
 */
function withRecut(analyser: Analyser, sentence: Sentence, at: number, split: string, old: readonly Morph[]): Sentence {
  const word = sentence.words[at];
  const cleared = FOLLOW_THE_SPLIT.reduce(
    (changed, field) => withValue(changed, at, field, undefined),
    withValue(sentence, at, "mseg", split),
  );
  const analysis = analyser.analyse(cleared);
  const guesses = { mgloss: analysis.words[at].glosses, mpos: analyser.categories(analysis)[at] };
  return Object.entries(guesses).reduce((changed, [field, [{ candidate: guess }]]) => {
    const value = word.values[field] ?? word.automatic?.[field];
    if (value === undefined) return changed;
    const [oldSlots, oldLabels] = [slotsOf(old), labelsIn(word.values[field], old)];
    const labels = slotsOf(guess.split.morphs).map(
      (slot, position) => oldLabels?.[oldSlots.findIndex(({ id }) => id === slot.id)] ?? guess.labels[position],
    );
    const automatic = withEntry(changed.words[at].automatic, field, writeLabels({ ...guess, labels }));
    return withWord(changed, at, { ...changed.words[at], automatic });
  }, cleared);
}
