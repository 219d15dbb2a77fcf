import type { Command } from "commander";
import { InputError } from "../../corpus/problem.ts";
import { sentenceCount, type Text } from "../../corpus/text.ts";
import { readSplits } from "../../formats/word-lists.ts";
import type { SEGMENTERS } from "../../layers/morphology/segmenters.ts";
import { selfTrainedBoundaries } from "../../layers/morphology/self-training.ts";
import { SplitLearner } from "../../layers/morphology/split-learner.ts";
import { harrisSegmenter, learnBranching } from "../../models/morphology/harris.ts";
import { cutWhere } from "../../models/morphology/lattice-segmenter.ts";
import { learnLexicon, lexiconSegmenter, type LexiconView } from "../../models/morphology/lexicon.ts";
import { learnMorphemes, morphemeSegmenter } from "../../models/morphology/multilingual.ts";
import { parallelPhrases, type ParallelPhrase } from "../../models/morphology/parallel-phrases.ts";
import { learnParadigms, paramorSegmenter } from "../../models/morphology/paramor.ts";
import { learnRoots, rootSegmenter } from "../../models/morphology/roots/segmenter.ts";
import { commonest, type Segmenter, type WordList } from "../../models/morphology/segmenter.ts";
import { learnSignatures, signatureSegmenter } from "../../models/morphology/signatures.ts";
import { partOf, type Run } from "../../models/run.ts";
import { alignByAgreement } from "../../models/translation/agreement.ts";
import { toBitext } from "../../models/translation/bitext.ts";
import { toLinks } from "../../models/translation/links.ts";
import { readText } from "../../workspace/disk.ts";
import { writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";
import { distinctWords, readRunningText, readWords } from "../word-input.ts";

type Method = keyof typeof SEGMENTERS;

interface Options extends ModelOptions {
  readonly method?: Method;
  readonly learnFrom?: readonly string[];
  readonly text?: string;
  readonly translation?: string;
}

interface Material {
  readonly list: WordList;
  readonly text: Text;
  readonly translation?: Text;
}

/** Expected F1 is highest when the threshold is about half of it. */
const LEAST_CHANCE = { unlabelled: 0.33, labelled: 0.4 };

/** All are split, but more teach next to nothing. */
const MOST_LEARNED_WORDS = 50_000;

const lexiconOf = (list: WordList, run: Run): LexiconView => lexiconSegmenter(learnLexicon(list, run));

const METHODS: Record<Method, (material: Material, run: Run) => Segmenter> = {
  lexicon: ({ list }, run) => lexiconOf(list, run),
  harris: ({ list }) => harrisSegmenter(learnBranching(list)),
  signatures: ({ list }, run) => signatureSegmenter(learnSignatures(list, run)),
  paramor: ({ list }, run) =>
    paramorSegmenter(learnParadigms(list, partOf(run, 0, 0.4)), lexiconOf(list, partOf(run, 0.4, 1))),
  multilingual: ({ list, text, translation }, run) => {
    const phrases = translation ? phrasesOf(text, translation, partOf(run, 0, 0.2)) : [];
    return morphemeSegmenter(learnMorphemes(list, phrases, partOf(run, 0.2, 1)));
  },
  roots: ({ list, text }, run) =>
    rootSegmenter(learnRoots(list, lexiconOf(list, partOf(run, 0, 0.3)), text, partOf(run, 0.3, 1))),
};

function phrasesOf(text: Text, translation: Text, run: Run): ParallelPhrase[] {
  const bitext = toBitext(text, translation);
  return parallelPhrases(text, translation, toLinks(bitext, alignByAgreement(bitext, {}, run)));
}

/** With labels, a chosen method is one more piece of evidence for the learner. */
function boundaryFinder(
  material: Material,
  labelled: readonly string[][],
  method: Method | undefined,
  run: Run,
): Segmenter["boundaries"] {
  if (method && labelled.length === 0) return METHODS[method](material, run).boundaries;
  const { list } = material;
  const morphs = learnLexicon(list, partOf(run, 0, 0.6));
  const branching = harrisSegmenter(learnBranching(list));
  const fitting = partOf(run, 0.8, 1);
  if (labelled.length === 0) return selfTrainedBoundaries(list.words, morphs, branching, fitting);
  const evidence = {
    lexicon: lexiconSegmenter(morphs),
    branching,
    others: method ? [METHODS[method](material, partOf(run, 0.6, 0.8))] : [],
  };
  const learner = new SplitLearner(evidence, SplitLearner.fit(labelled, evidence, fitting));
  return (form) => learner.boundaries(form);
}

export const segment = modelCommand(
  "segment",
  "Split each word of a list into morphs",
  [
    "segment words.txt",
    "segment words.txt --learn-from splits.tsv",
    "segment words.txt --method multilingual --text story.tr.txt --translation story.en.txt",
  ],
  Object.keys(METHODS),
)
  .argument("<words>", "a word on each line, with or without a count and a tab before it")
  .option("--learn-from <file>", "lines of a word, a tab and its morphs; may be repeated", repeated)
  .option("--text <file>", "running text, for the methods multilingual and roots")
  .option("--translation <file>", "that text's translation, line for line, for the method multilingual")
  .action(async (path: string, options: Options, command: Command) => {
    if (options.translation && (options.method !== "multilingual" || !options.text))
      command.error("error: --translation goes with --method multilingual and --text");
    if (options.text && !options.translation && options.method !== "roots")
      command.error("error: --text goes with --method roots, or with --method multilingual and --translation");
    const listed = await readWords(path, options);
    const splits = await Promise.all(
      (options.learnFrom ?? []).map(async (file) => readSplits(await readText(file, options.encoding), file)),
    );
    const decided = new Map(splits.flat().map((morphs) => [morphs.join(""), morphs]));
    const text = await readRunningText(options.text ? [options.text] : [], options);
    const translation = options.translation ? await readRunningText([options.translation], options) : undefined;
    if (translation && sentenceCount(translation) !== sentenceCount(text)) {
      const cause = `this has ${sentenceCount(translation)} lines, but the text has ${sentenceCount(text)}`;
      throw new InputError(cause, options.translation);
    }
    const all = distinctWords([...listed, ...Array.from(decided.keys(), (word) => ({ word, count: 1 }))]);
    const list = commonest(all, MOST_LEARNED_WORDS);
    const least = decided.size > 0 ? LEAST_CHANCE.labelled : LEAST_CHANCE.unlabelled;
    const lines = await runModel("Finding morphs", options.seed, (run) => {
      const boundaries = boundaryFinder(
        { list, text, translation },
        [...decided.values()],
        options.method,
        partOf(run, 0, 0.7),
      );
      return listed.map(({ word }, at) => {
        if (at % 1000 === 0) run.report(0.7 + (0.3 * at) / listed.length);
        return `${word}\t${(decided.get(word) ?? cutWhere(word, boundaries(word), least)).join(" ")}`;
      });
    });
    await writeLines(lines, options);
  });
