/** What treebanks in other languages teach: their word order, and the trees of our translations. */
import { sentenceCount, sentenceTokens, Vocabulary } from "../../../corpus/text.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { partOf, type Run } from "../../../models/run.ts";
import { UNDECIDED } from "../../../models/syntax/dependencies/arcs.ts";
import { grammarOfTrees, type Grammar } from "../../../models/syntax/dependencies/dmv.ts";
import type { WordOrder } from "../../../models/syntax/dependencies/preferences.ts";
import { wordOrderOf } from "../../../models/syntax/dependencies/word-order.ts";
import { UD_TAGS } from "../../../models/tagging/universal.ts";
import { corpusText, type TranslationSide } from "../../corpus-text.ts";
import { translationTags, type TaggedTranslation } from "../../tagging/translation-tags.ts";
import type { Task } from "../../task.ts";
import { Parser, type ParserData, type Tree } from "./parser.ts";
import { spreadOver } from "../../spread.ts";
import { decidedIn, formsOf, LONGEST_WHOLE, sceneOf, tagsOf } from "./scene.ts";

const TREEBANK = { helperFields: ["upos", "head"], helperSees: ["deprel"] };
const MOST_WORDS = { grammar: 10_000, transfer: 12_000, translationParser: 10_000, translations: 100_000 };
const LONGEST_EXAMPLE = 40;

/** A language's own subtypes mean nothing in ours. */
function treesIn(sentences: readonly Sentence[], wordCount: number, isLexical: boolean): Tree[] {
  const short = sentences.filter(({ words }) => words.length <= LONGEST_EXAMPLE);
  const sample = spreadOver(short, wordCount);
  const scenes = sample.map((sentence) => sceneOf(formsOf(sentence), tagsOf(sentence)));
  const order = wordOrderOf(scenes.map(({ udTags }) => udTags));
  return sample.map(decidedIn).map(({ heads, relations }, at) => ({
    scene: { ...scenes[at], isLexical, order },
    decided: { heads, relations: relations.map((relation) => relation?.split(":")[0]) },
  }));
}

export const helperGrammars: Task<Grammar[], Grammar[]> = {
  name: "helper-grammars",
  title: "Reading the helpers' trees",
  ...TREEBANK,
  compute: ({ helpers }) =>
    helpers
      .map(({ sentences }) => treesIn(sentences, MOST_WORDS.grammar, false))
      .filter(({ length }) => length > 0)
      .map((trees) =>
        grammarOfTrees(trees.map(({ scene, decided }) => ({ tags: scene.udTags, heads: decided.heads }))),
      ),
  open: (data) => data,
};

/** One parser for the tags of all the helpers, from whose weights ours starts. */
export const transferredParser: Task<{ parser?: ParserData }, { parser?: ParserData }> = {
  name: "transferred-parser",
  title: "Learning trees from the helpers",
  ...TREEBANK,
  compute({ helpers }, run) {
    const trees = helpers.flatMap(({ sentences }) => treesIn(sentences, MOST_WORDS.transfer / helpers.length, false));
    if (trees.length === 0) return {};
    const parser = new Parser();
    parser.train(trees, run);
    const { draft, revision, labeller } = parser.toData();
    // Without their experience, the weights move as readily for our trees as new ones would.
    const fresh = { experience: undefined };
    const weights = { ...labeller.weights, ...fresh };
    return {
      parser: {
        draft: { ...draft, ...fresh },
        revision: { ...revision, ...fresh },
        labeller: { ...labeller, weights },
      },
    };
  },
  open: (data) => data,
};

/** Token for token with a translation side. */
export interface ParsedTranslation {
  /** Indices among the side's tokens. A root is its own head. */
  readonly heads: Int32Array;
  /** Zero for a token that was not parsed. */
  readonly probabilities: Float32Array;
  readonly relations: Uint8Array;
  readonly names: readonly string[];
}

function parseSide(
  { forms }: TranslationSide,
  { tags }: TaggedTranslation,
  parser: Parser,
  order: WordOrder,
  run: Run,
): ParsedTranslation {
  const [{ length }, names] = [forms.tokens, new Vocabulary()];
  const [heads, probabilities, relations] = [new Int32Array(length), new Float32Array(length), new Uint8Array(length)];
  for (let at = 0; at < sentenceCount(forms) && forms.starts[at] < MOST_WORDS.translations; at++) {
    run.report(forms.starts[at] / Math.min(length, MOST_WORDS.translations));
    const [start, words] = [forms.starts[at], Array.from(sentenceTokens(forms, at), (type) => forms.types[type])];
    if (words.length === 0 || words.length > LONGEST_WHOLE) continue;
    const scene = {
      ...sceneOf(
        words,
        words.map((_, word) => UD_TAGS[tags[start + word]]),
      ),
      order,
    };
    const parse = parser.parse({
      scene,
      decided: { heads: new Int32Array(words.length).fill(UNDECIDED), relations: [] },
    });
    parser.labeller.choices(scene, parse.heads).forEach(([best], word) => {
      heads[start + word] = start + parse.heads[word];
      probabilities[start + word] = parse.probability(word, parse.heads[word]);
      relations[start + word] = names.add(best.value);
    });
  }
  return { heads, probabilities, relations, names: names.items };
}

type ParsedTranslations = readonly (ParsedTranslation | undefined)[];

/** One entry for each translation side; undefined where no helper has trees in its language. */
export const translationTrees: Task<ParsedTranslations, ParsedTranslations> = {
  name: "translation-trees",
  title: "Parsing the translations",
  ...TREEBANK,
  needs: () => [corpusText, translationTags],
  compute: ({ evidence, helpers }, run) =>
    evidence.need(corpusText).translations.map((side, at, { length }) => {
      const tagged = evidence.need(translationTags)[at];
      const helper = helpers.find(({ language }) => language === tagged?.language);
      const trees = treesIn(helper?.sentences ?? [], MOST_WORDS.translationParser, true);
      if (!tagged || trees.length === 0) return undefined;
      const [parser, part] = [new Parser(), partOf(run, at / length, (at + 1) / length)];
      parser.train(trees, partOf(part, 0, 0.5));
      return parseSide(side, tagged, parser, trees[0].scene.order, partOf(part, 0.5, 1));
    }),
  open: (data) => data,
};
