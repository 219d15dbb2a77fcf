/** A trained parser as the editor sees it. */
import { isRejected } from "../../../corpus/marks.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { preferredArcs } from "../../../models/syntax/dependencies/preferences.ts";
import { argmax } from "../../../models/math/vectors.ts";
import type { Adviser, Choice, Suggestion } from "../../layer.ts";
import type { Parse, Parser, Tree } from "./parser.ts";
import { LONGEST_WHOLE } from "./scene.ts";

/** A longer one is a text that nobody has split yet, and gets no tree. */
export const LONGEST_SENTENCE = 2000;
const MOST_CHOICES = 5;
const LEAST_OFFERED = 0.001;
const LEAST_PROJECTED = 0.3;

function idOf(word: number, head: number): string {
  return String(head === word ? 0 : head + 1);
}

function rejectedArcs({ words }: Sentence): [number, number][] {
  return words.flatMap((own, word) =>
    own.values.rejected === undefined
      ? []
      : [...words.keys()]
          .filter((head) => isRejected(own, "head", idOf(word, head)))
          .map((head): [number, number] => [word, head]),
  );
}

function headChoices({ words }: Sentence, parse: Parse, word: number): Choice[] {
  const others: number[] = [];
  for (let head = Math.max(0, word - LONGEST_WHOLE); head < Math.min(words.length, word + LONGEST_WHOLE); head++)
    if (head !== parse.heads[word] && parse.probability(word, head) >= LEAST_OFFERED) others.push(head);
  others.sort((a, b) => parse.probability(word, b) - parse.probability(word, a));
  return [parse.heads[word], ...others].slice(0, MOST_CHOICES).map((head) => ({
    value: idOf(word, head),
    probability: parse.probability(word, head),
    label: `${idOf(word, head)} ${head === word ? "root" : words[head].form}`,
  }));
}

function headReasons({ words }: Sentence, { scene }: Tree, word: number, head: number): string[] {
  const n = words.length;
  const isProjected = scene.tokens[word].projected.some(
    (arc) => arc.head === head && arc.probability > LEAST_PROJECTED,
  );
  const isPreferred = n <= LONGEST_WHOLE && argmax(preferredArcs(scene.udTags), word * n, (word + 1) * n) === head;
  return [
    ...(isProjected ? ["the translation has this arc"] : []),
    ...(isPreferred ? ["by UD's guidelines, its tag and place make it the most suitable head"] : []),
    "it fits best with the other arcs of the sentence",
  ];
}

export function parserAdviser(parser: Parser, treeOf: (sentence: Sentence) => Tree, learns: boolean): Adviser {
  // Both layers ask about each sentence.
  let parses = new WeakMap<Sentence, { tree: Tree; parse: Parse }>();
  const parsed = (sentence: Sentence): { tree: Tree; parse: Parse } => {
    if (!parses.has(sentence)) {
      const tree = treeOf(sentence);
      parses.set(sentence, { tree, parse: parser.parse(tree, rejectedArcs(sentence)) });
    }
    return parses.get(sentence)!;
  };
  const arcsIn = (sentence?: Sentence): string =>
    sentence?.words.flatMap(({ values: { head, deprel } }, at) => (head || deprel ? [at, head, deprel] : [])).join() ??
    "";
  return {
    suggest(sentence, layer) {
      if (sentence.words.length === 0 || sentence.words.length > LONGEST_SENTENCE) return [];
      const { tree, parse } = parsed(sentence);
      const relations = layer === "deprel" ? parser.labeller.choices(tree.scene, parse.heads) : undefined;
      return sentence.words.flatMap(({ values }, word): Suggestion[] => {
        if (values[layer] !== undefined) return [];
        const head = parse.heads[word];
        if (!relations)
          return [
            {
              word,
              choices: headChoices(sentence, parse, word),
              reasons: () => headReasons(sentence, tree, word, head),
            },
          ];
        // With another head it keeps its relation about half the time.
        const sureness = head === word ? parse.probability(word, head) : (1 + parse.probability(word, head)) / 2;
        const choices = relations[word].map(({ value, probability }) => ({
          value,
          probability: probability * sureness,
        }));
        const reason = head === word ? "it has no head" : `its head is ${sentence.words[head].form}`;
        return [{ word, choices, reasons: () => [reason] }];
      });
    },
    learn(sentence, before) {
      parses = new WeakMap();
      const arcs = arcsIn(sentence);
      if (learns && arcs !== "" && arcs !== arcsIn(before) && sentence.words.length <= LONGEST_SENTENCE)
        parser.learn(treeOf(sentence));
    },
    vocabulary: (layer) => (layer === "deprel" ? parser.labeller.names.map((value) => ({ value })) : []),
  };
}
