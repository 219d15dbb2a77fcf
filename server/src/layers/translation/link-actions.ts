import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { LIKELY } from "../../models/translation/links.ts";
import type { Action } from "../layer.ts";
import type { Bilingual } from "./bilingual.ts";
import { fixedLinks, withFixedLinks } from "../../corpus/links.ts";

const NO_WORD = "0 (no word)";

/** An answer is a choice (`3 dog`), or typed numbers or words (`2 3`, `the dog`). */
function positionsIn(answer: string, forms: readonly string[]): number[] {
  if (answer === NO_WORD) return [];
  const chosen = forms.findIndex((form, at) => answer === `${at + 1} ${form}`);
  if (chosen >= 0) return [chosen];
  const parts = answer.match(/[^\s,+]+/g);
  if (!parts) throw new InputError("Give the numbers or the words of the translation, or 0 for none.");
  const positions = parts.flatMap((part) => {
    if (/^\d+$/.test(part) && Number(part) <= forms.length) return Number(part) === 0 ? [] : [Number(part) - 1];
    const places = forms.flatMap((form, at) => (fold(form) === fold(part) ? [at] : []));
    if (places.length === 0) throw new InputError(`The translation has no word "${part}".`);
    if (places.length === 1) return places;
    throw new InputError(
      `"${part}" is word ${places.map((at) => at + 1).join(" and ")} of the translation; give its number.`,
    );
  });
  return [...new Set(positions)].sort((a, b) => a - b);
}

function likelyPositions(bilingual: Bilingual, sentence: Sentence, word: number): number[] {
  return bilingual.linksOf(sentence, word).flatMap(({ token, probability }) => (probability >= LIKELY ? [token] : []));
}

/** Its answer is a language and a position from 0, such as `en:3`: the sentence view gives it after a click. */
function toggleAction(sides: readonly Bilingual[], sentence: Sentence, word: number): Action {
  const choices = sides.flatMap((side) => side.formsOf(sentence).map((form, at) => `${side.language}:${at} ${form}`));
  return {
    id: "links.toggle",
    title: "Add or remove one link to the translation…",
    scope: "sentence",
    ask: { prompt: "Which word of the translation?", choices },
    run(current, answer) {
      const [, language, number] = /^(\w+):(\d+)/.exec(answer) ?? [];
      const [side, position] = [sides.find((candidate) => candidate.language === language), Number(number)];
      if (!side || position >= side.formsOf(current).length) throw new InputError("Pick a word of the translation.");
      const positions = new Set(likelyPositions(side, current, word));
      if (!positions.delete(position)) positions.add(position);
      return withFixedLinks(
        current,
        word,
        language,
        [...positions].sort((a, b) => a - b),
      );
    },
  };
}

export function linkActions(sides: readonly Bilingual[], sentence: Sentence, selection: readonly number[]): Action[] {
  const actions = sides.flatMap((side, at) => actionsFor(side, at === 0, sentence, selection));
  return actions.length === 0 ? [] : [...actions, toggleAction(sides, sentence, selection[0])];
}

/** The main translation language has the ids to which keys are bound. */
function actionsFor(bilingual: Bilingual, isMain: boolean, sentence: Sentence, selection: readonly number[]): Action[] {
  const { language, name } = bilingual;
  const forms = bilingual.formsOf(sentence);
  if (forms.length === 0) return [];
  const action = (
    verb: string,
    title: string,
    positions: (answer: string, word: number) => number[] | undefined,
  ): Action => ({
    id: isMain ? `links.${verb}` : `links.${verb}.${language}`,
    title: isMain ? title : `${title} (${name})`,
    scope: "sentence",
    run: (current, answer) =>
      selection.reduce((changed, word) => withFixedLinks(changed, word, language, positions(answer, word)), current),
  });
  const weights = new Map(
    bilingual.linksOf(sentence, selection[0]).map(({ token, probability }) => [token, probability]),
  );
  const ranked = [...forms.keys()].sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
  const ask = {
    prompt: "Which word translates it? For several, type their numbers.",
    choices: [...ranked.map((at) => `${at + 1} ${forms[at]}`), NO_WORD],
  };
  const isFixed = selection.some((word) => fixedLinks(sentence.words[word], language));
  return [
    { ...action("fix", "Link to a word of the translation…", (answer) => positionsIn(answer, forms)), ask },
    isFixed
      ? action("clear", "Forget the fixed link", () => undefined)
      : action("confirm", "Confirm the link to the translation", (_, word) =>
          likelyPositions(bilingual, sentence, word),
        ),
  ];
}
