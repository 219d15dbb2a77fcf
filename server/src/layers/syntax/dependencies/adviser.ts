/** A trained parser as the editor sees it. */
import { isRejected } from "../../../corpus/marks.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { preferredArcs } from "../../../models/syntax/dependencies/preferences.ts";
import { argmax } from "../../../models/math/vectors.ts";
import type { Adviser, Choice, Suggestion } from "../../layer.ts";
import { Recall } from "../../recall.ts";
import type { Parse, Parser, Tree } from "./parser.ts";
import { LONGEST_WHOLE } from "./scene.ts";

/** A longer one is a text that nobody has split yet, and gets no tree. */
const LONGEST_SENTENCE = 2000;
const MOST_CHOICES = 5;
const LEAST_OFFERED = 0.001;
const LEAST_PROJECTED = 0.3;

export function isParsable({ words }: Sentence): boolean {
  return words.length > 0 && words.length <= LONGEST_SENTENCE;
}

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
  const isPreferred =
    n <= LONGEST_WHOLE && argmax(preferredArcs(scene.udTags, scene.order), word * n, (word + 1) * n) === head;
  return [
    ...(isProjected ? ["the translation has this arc"] : []),
    ...(isPreferred ? ["by UD's guidelines, its tag and place make it the most suitable head"] : []),
    "it fits best with the other arcs of the sentence",
  ];
}

/** A sentence with its best tree. */
interface Parsed {
  readonly sentence: Sentence;
  readonly tree: Tree;
  readonly parse: Parse;
}

function headSuggestions({ sentence, tree, parse }: Parsed): Suggestion[] {
  return Array.from(parse.heads, (head, word) => ({
    word,
    choices: headChoices(sentence, parse, word),
    probabilityOf: (value) => parse.probability(word, value === "0" ? word : Number(value) - 1),
    reasons: () => headReasons(sentence, tree, word, head),
  }));
}

function relationSuggestions({ sentence, tree, parse }: Parsed, parser: Parser): Suggestion[] {
  return parser.labeller.choices(tree.scene, parse.heads).map((ranked, word) => {
    const head = parse.heads[word];
    // With another head, any word but the root keeps its relation about half the time.
    const sureness = head === word ? parse.probability(word, head) : (1 + parse.probability(word, head)) / 2;
    return {
      word,
      choices: ranked
        .slice(0, MOST_CHOICES)
        .map(({ value, probability }) => ({ value, probability: probability * sureness })),
      probabilityOf: (value) => sureness * (ranked.find((choice) => choice.value === value)?.probability ?? 0),
      reasons: () => [head === word ? "it is the root" : `its head is ${sentence.words[head].form}`],
    };
  });
}

function decidedArcs(sentence?: Sentence): string {
  return (
    sentence?.words.flatMap(({ values: { head, deprel } }, at) => (head || deprel ? [at, head, deprel] : [])).join() ??
    ""
  );
}

export function parserAdviser(parser: Parser, treeOf: (sentence: Sentence) => Tree, learns: boolean): Adviser {
  // Both layers ask about each sentence.
  const known = new Recall((sentence) => {
    const tree = treeOf(sentence);
    const parsed = { sentence, tree, parse: parser.parse(tree, rejectedArcs(sentence)) };
    return { parsed, suggestions: {} as Record<string, readonly Suggestion[] | undefined> };
  });
  return {
    suggest(sentence, layer, surroundings) {
      if (!isParsable(sentence)) return [];
      const { parsed, suggestions } = known.get(sentence, surroundings);
      return (suggestions[layer] ??= (
        layer === "head" ? headSuggestions(parsed) : relationSuggestions(parsed, parser)
      ).filter(({ word }) => sentence.words[word].values[layer] === undefined));
    },
    learn(sentence, before) {
      known.taught(sentence);
      const arcs = decidedArcs(sentence);
      if (learns && arcs !== "" && arcs !== decidedArcs(before) && isParsable(sentence)) parser.learn(treeOf(sentence));
    },
    vocabulary: (layer) => (layer === "deprel" ? parser.labeller.names.map((value) => ({ value })) : []),
  };
}
