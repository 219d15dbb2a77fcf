import { InputError } from "../../corpus/problem.ts";
import { withValue, type Sentence } from "../../corpus/sentence.ts";
import { brackets } from "../../formats/brackets/brackets.ts";
import { treeLine } from "../../formats/brackets/write.ts";
import { Document } from "../../formats/document.ts";
import { splitLines } from "../../formats/lines.ts";
import type { TreeAdviser } from "../../layers/brackets/adviser.ts";
import { tree } from "../../layers/brackets/tree.ts";
import { bracketsIn, isFinished, parseSentence, withParts } from "../../layers/brackets/trees.ts";
import { GRAMMAR_METHODS } from "../../models/syntax/brackets/grammar.ts";
import { escaped, isWrapper, ROOT_LABEL, TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import { Parser, type Parse } from "../../models/syntax/brackets/parser.ts";
import { refuseToHoldWhole } from "../../workspace/capacity.ts";
import { readText } from "../../workspace/disk.ts";
import { conventionsFor } from "../documents.ts";
import { readLines, spacedTokens, writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";
import { trainedCorpus } from "../training.ts";

interface Options extends ModelOptions {
  readonly learnFrom: readonly string[];
}

function bareSentence(tokens: readonly string[]): Sentence {
  return { words: tokens.map((token) => ({ form: escaped(token), values: {} })), comments: [] };
}

function parsedLine(sentence: Sentence, parse: Parse, wrapper: string): string {
  const tagged = parse.tags.reduce((done, tag, word) => withValue(done, word, TAG, tag), sentence);
  const outermost = { label: wrapper, start: 0, end: sentence.words.length };
  return treeLine(withParts(tagged, TREE, [outermost, ...parse.brackets]));
}

/** Whatever its name, since a treebank is the only thing to learn from. */
async function readTreebank(path: string, { encoding }: Options): Promise<{ text: string; outerLabel: string }> {
  const text = splitLines(await readText(path, encoding)).join("\n");
  const first = new Document(brackets, text).sentencesOrFail(path).find(isFinished);
  if (!first) throw new InputError("there is no finished tree to learn from, such as (ROOT (NP (PRP I)))", path);
  return { text, outerLabel: bracketsIn(first)[0].label };
}

async function run(path: string, options: Options): Promise<void> {
  const { learnFrom, method, ...rest } = options;
  [path, ...learnFrom].forEach(refuseToHoldWhole);
  const lines = await readLines(path, options);
  const treebanks = await Promise.all(learnFrom.map((file) => readTreebank(file, options)));
  const wrapper = treebanks.map(({ outerLabel }) => outerLabel).find(isWrapper) ?? ROOT_LABEL;
  const files = new Map([[path, new Document(brackets, treebanks.map(({ text }) => text.trimStart()).join("\n"))]]);
  const conventions = await conventionsFor(path);
  const settings = { ...conventions, methods: method ? { [TREE]: method } : conventions.methods };
  const corpus = await trainedCorpus(files, settings, { ...rest, layers: [TREE] });
  const adviser = corpus.trainer!.modelFor(tree.model)!.adviser as TreeAdviser;
  const parser = new Parser(adviser.learned()!);
  const trees = await runModel("Parsing", options.seed, (run) =>
    lines.map((line, at) => {
      run.report(at / lines.length);
      const sentence = bareSentence(spacedTokens(line));
      return sentence.words.length > 0 ? parsedLine(sentence, parseSentence(parser, sentence), wrapper) : "";
    }),
  );
  await writeLines(trees, options);
}

export const parse = modelCommand(
  "parse",
  "give each tokenised line a bracketed tree",
  ["parse tokens.txt --learn-from trees.ptb", "parse tokens.txt --learn-from trees.mrg --method pcfg -o parsed.mrg"],
  GRAMMAR_METHODS,
)
  .argument("<file>", "a sentence on each line, with spaces between its tokens")
  .requiredOption("--learn-from <file>", "Penn-style bracketed trees; may be repeated", repeated)
  .action(run);
