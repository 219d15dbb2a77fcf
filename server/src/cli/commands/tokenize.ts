import { surfaceTokens } from "../../corpus/sentence.ts";
import { formatOfName } from "../../formats/formats.ts";
import { splitLines } from "../../formats/lines.ts";
import { refuseLongLines } from "../../formats/plain/split.ts";
import { wordsOfLines } from "../../layers/tokens/unspaced.ts";
import { evenParts, partOf } from "../../models/run.ts";
import { NAMED_METHODS, type Method } from "../../models/segmentation/segment.ts";
import { refuseToHoldWhole } from "../../workspace/capacity.ts";
import { readText } from "../../workspace/disk.ts";
import { readDocument } from "../documents.ts";
import { readTokenLines, writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";

interface Options extends ModelOptions {
  readonly method?: Method;
  readonly learnFrom?: readonly string[];
}

const LETTERS_HELD = 1_000_000;
const MOST_TAUGHT_LETTERS = 300_000;

async function readExamples(path: string, options: Options): Promise<string[][]> {
  if (!formatOfName(path)) return readTokenLines(path, options);
  const sentences = (await readDocument(path, options)).sentencesOrFail(path);
  return sentences.map((sentence) => surfaceTokens(sentence).map(({ token }) => token.form));
}

async function run(path: string, options: Options): Promise<void> {
  [path, ...(options.learnFrom ?? [])].forEach(refuseToHoldWhole);
  const text = await readText(path, options.encoding);
  refuseLongLines(text, path);
  const examples = (await Promise.all((options.learnFrom ?? []).map((file) => readExamples(file, options)))).flat();
  let letters = 0;
  const taught = examples.filter((words) => (letters += words.join("").length) <= MOST_TAUGHT_LETTERS);
  const parts = evenParts(splitLines(text), ({ length }) => length, LETTERS_HELD);
  const lines = await runModel("Finding words", options.seed, (run) =>
    parts.flatMap((part, at) => {
      const share = partOf(run, at / parts.length, (at + 1) / parts.length);
      return wordsOfLines(part, taught, options.method ?? "best", share).map((words) => words.join(" "));
    }),
  );
  await writeLines(lines, options);
}

export const tokenize = modelCommand(
  "tokenize",
  "put spaces between the words of a text that has none",
  ["tokenize utterances.txt", "tokenize news.zh.txt --learn-from checked.conllu"],
  NAMED_METHODS,
)
  .argument("<file>", "a text with one utterance or sentence on each line")
  .option("--learn-from <file>", "lines with spaces between their words, or a corpus file; may be repeated", repeated)
  .action(run);
