import { LRUCache } from "lru-cache";
import { chance } from "../../corpus/percent.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Grammar } from "../../models/syntax/brackets/grammar.ts";
import { completed, isWrapper, partsOf } from "../../models/syntax/brackets/notation.ts";
import { Parser, type LikelyBracket, type Parse } from "../../models/syntax/brackets/parser.ts";
import type { Subcategory } from "../../models/syntax/brackets/subcategories.ts";
import type { Action, Adviser, Opinion, Suggestion, Table } from "../layer.ts";
import { bracketActions } from "./actions.ts";
import { opinions } from "./opinions.ts";
import { wordsKey, type FreeParses, type Parses } from "./tasks.ts";
import { bracketsIn, parseSentence, spelled } from "./trees.ts";

const PARSES_KEPT = 200;

export interface TreeModel {
  /** The parses of sentences in which the user has put brackets. */
  readonly guided: Parses;
  /** The phrase labels in use, the commonest first. */
  readonly labels: readonly string[];
  readonly subcategories: readonly Subcategory[];
}

function quoted(sentence: Sentence, bracket: LikelyBracket): string {
  return `${bracket.label} “${spelled(sentence, bracket)}” is ${chance(bracket.probability)} likely`;
}

export class TreeAdviser implements Adviser {
  private parser: Parser | undefined;
  private readonly parsedHere = new LRUCache<Sentence, Parse>({
    max: PARSES_KEPT,
    memoMethod: (sentence) => parseSentence((this.parser ??= new Parser(this.learned()!)), sentence),
  });

  /** `learned` is a function since a grammar takes a while to open, and is seldom needed here. */
  constructor(
    private readonly model: TreeModel,
    private readonly free: FreeParses | undefined,
    readonly learned: () => Grammar | undefined,
  ) {}

  parseOf(sentence: Sentence): Parse | undefined {
    const known = this.model.guided.get(wordsKey(sentence)) ?? this.free?.parses.get(wordsKey(sentence));
    return known ?? (this.free?.isPartial && this.learned() ? this.parsedHere.memo(sentence) : undefined);
  }

  /** The parse may be older than the user's last bracket; what crosses that is left out until the next arrives. */
  suggest(sentence: Sentence): Suggestion[] {
    const parse = this.parseOf(sentence);
    const given = bracketsIn(sentence).map((bracket) => ({ ...bracket, probability: 1 }));
    if (!parse || given.length === 0) return [];
    // Where the outermost bracket is a phrase, the file has no wrappers, and nothing may go outside it.
    const isOutside = ({ start, end }: LikelyBracket): boolean =>
      !isWrapper(given[0].label) && end - start === given[0].end;
    const brackets = completed(
      given,
      parse.brackets.filter((bracket) => !isOutside(bracket)),
    );
    const edges = sentence.words.map((): LikelyBracket[] => []);
    for (const bracket of brackets)
      for (const word of new Set([bracket.start, bracket.end - 1])) edges[word].push(bracket);
    return partsOf(brackets, sentence.words.length).map((label, word) => {
      const ends = edges[word].filter(({ start }) => start === word).map(({ end }) => end);
      const probability = Math.min(1, ...edges[word].map((bracket) => bracket.probability));
      const reasons = (): string[] =>
        edges[word].filter((bracket) => !given.includes(bracket)).map((bracket) => quoted(sentence, bracket));
      return { word, choices: [{ value: [label, ...ends].join(" "), label, probability }], reasons };
    });
  }

  opinions(sentence: Sentence): Opinion[] {
    return opinions(sentence, this.parseOf(sentence)?.brackets ?? []);
  }

  actions(sentence: Sentence, selection: readonly number[]): Action[] {
    return bracketActions(sentence, selection, this.model.labels);
  }

  tables(): Table[] {
    const table = (title: string, examples: string, ofTags: boolean): Table => ({
      title,
      columns: ["Subcategory", "Uses", examples],
      rows: this.model.subcategories
        .filter(({ isTag }) => isTag === ofTags)
        .map(({ name, uses, examples }) => [name, uses, examples.join(" | ")]),
    });
    return [
      table("Subcategories of tags", "Typical words", true),
      table("Subcategories of phrases", "Typical phrases", false),
    ];
  }
}
