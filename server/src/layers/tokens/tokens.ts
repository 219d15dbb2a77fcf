/** The layer that says what the words are: boundaries in unspaced text, multiword tokens, and all token edits. */
import type { Renumber } from "../../corpus/edits/references.ts";
import { multiwordAt } from "../../corpus/edits/words.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { hasUnspacedScript } from "../../corpus/tokenize.ts";
import type { Adviser, Layer, Suggestion } from "../layer.ts";
import type { Evidence, Task } from "../task.ts";
import { tokenActions } from "./actions.ts";
import { boundaryFinder, learnBoundaries, type BoundaryData, type Guessed } from "./boundaries.ts";
import { wordGuesses } from "./guesses.ts";
import { learnMultiwords, multiwordFinder, type MultiwordData } from "./multiwords.ts";
import { dictionaryEnds, isSettled, runOf, runsIn, wordsOf } from "./runs.ts";
import { FIELD, multiwordValue, withTokens } from "./values.ts";

interface Data {
  readonly boundaries: BoundaryData;
  readonly multiwords: MultiwordData;
}

/** Enough to learn from, while a refit stays quick. The latest are taken. */
const MOST_RUNS = 4000;

/** The sentence's runs for which there is a first guess, each with the positions of its words. */
function guessedRuns(sentence: Sentence, evidence: Evidence): (Guessed & { readonly words: readonly number[] })[] {
  const guessOf = evidence.use(wordGuesses);
  return runsIn(sentence).flatMap((words) => {
    const forms = words.map((word) => sentence.words[word].form);
    const learned = guessOf?.(forms.join(""));
    if (!learned && !forms.some(hasUnspacedScript)) return [];
    const run = runOf(forms, (at) => isSettled(sentence.words[words[at]]));
    const guess = learned ?? dictionaryEnds(run);
    return guess.length === run.letters.length ? { ...run, guess, words } : [];
  });
}

/** One suggestion for each stretch between boundaries that the words have and the model agrees with. */
function respacings(sentence: Sentence, run: ReturnType<typeof guessedRuns>[number], found: number[]): Suggestion[] {
  const chances = found.map((chance, at) => Number(run.ends[at] ?? chance));
  const present = runOf(run.words.map((word) => sentence.words[word].form)).ends;
  const suggestions: Suggestion[] = [];
  for (let end = 1, start = 0, first = 0, count = 0; end <= chances.length; end++) {
    count += Number(present[end - 1]);
    if (!present[end - 1] || chances[end - 1] <= 0.5) continue;
    const own = chances.slice(start, end);
    const words = wordsOf(run.letters.slice(start, end), own);
    const probability = own.reduce((product, chance) => product * Math.max(chance, 1 - chance), 1);
    const choice = { value: words.join(" "), label: words.length > 1 ? words.join("|") : `${words[0]}‿`, probability };
    if (count > 1 || words.length > 1) suggestions.push({ word: run.words[first], choices: [choice] });
    [start, first, count] = [end, first + count, 0];
  }
  return suggestions;
}

function adviserOf(data: Data, evidence: Evidence, renumber: Renumber): Adviser {
  const [endsOf, splitsOf] = [boundaryFinder(data.boundaries), multiwordFinder(data.multiwords)];

  function multiwordSuggestion(sentence: Sentence, word: number): Suggestion | [] {
    if (!data.multiwords.weights || multiwordAt(sentence, word) || isSettled(sentence.words[word])) return [];
    const splits = splitsOf(sentence.words[word].form);
    if (splits.length === 0) return [];
    const reasons = (): string[] => ["Tokens like this one were split so before."];
    return {
      word,
      reasons,
      choices: splits.map(({ candidate, probability }) => ({ value: multiwordValue(candidate), probability })),
    };
  }

  return {
    suggest(sentence) {
      const open = guessedRuns(sentence, evidence).filter(({ ends }) => ends.includes(undefined));
      const spacings = open.flatMap((run) => respacings(sentence, run, endsOf(run)));
      const respaced = new Set(spacings.map(({ word }) => word));
      const others = [...sentence.words.keys()].filter((word) => !respaced.has(word));
      return [...spacings, ...others.flatMap((word) => multiwordSuggestion(sentence, word))];
    },
    actions(sentence, selection, surroundings, caret) {
      const suggested = splitsOf(sentence.words[selection[0]].form).at(0)?.candidate;
      const isUnspaced = guessedRuns(sentence, evidence).length > 0;
      return tokenActions({
        sentence,
        selection,
        caret,
        next: surroundings.neighbour(1),
        suggested,
        isUnspaced,
        renumber,
      });
    },
  };
}

/** `renumber` asks the other layers, and so comes from the list that this layer is in. */
export function tokensLayer(renumber: Renumber): Layer {
  const model: Task<Data, Adviser> = {
    name: "tokens",
    title: "Learning how tokens split",
    learnsFrom: [FIELD, "upos", "mgloss", "rejected"],
    uses: () => [wordGuesses],
    compute({ sentences, evidence }, run) {
      const runs = sentences.flatMap((sentence) => guessedRuns(sentence, evidence));
      const taught = runs.filter(({ ends }) => ends.slice(0, -1).some((end) => end !== undefined));
      return {
        boundaries: learnBoundaries(taught.slice(-MOST_RUNS), run),
        multiwords: learnMultiwords(sentences, run),
      };
    },
    open: (data, evidence) => adviserOf(data, evidence, renumber),
  };
  return {
    name: FIELD,
    title: "Tokens",
    model,
    showsByDefault: true,
    isAcceptedAlone: true,
    apply: (sentence, word, value) => withTokens(sentence, word, value, renumber),
  };
}
