import { surfaceTokens } from "../../corpus/sentence.ts";
import { formatOfName } from "../../formats/formats.ts";
import { splitLines } from "../../formats/lines.ts";
import { refuseLongLines } from "../../formats/plain/split.ts";
import { wordsOfLines } from "../../layers/tokens/unspaced.ts";
import { NAMED_METHODS, type Method } from "../../models/segmentation/segment.ts";
import { readText } from "../../workspace/disk.ts";
import { readDocument } from "../documents.ts";
import { readTokenLines, writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";

interface Options extends ModelOptions {
  readonly method?: Method;
  readonly learnFrom?: readonly string[];
}

async function readExamples(path: string, options: Options): Promise<string[][]> {
  if (!formatOfName(path)) return readTokenLines(path, options);
  const sentences = (await readDocument(path, options)).sentencesOrFail(path);
  return sentences.map((sentence) => surfaceTokens(sentence).map(({ token }) => token.form));
}

async function run(path: string, options: Options): Promise<void> {
  const text = await readText(path, options.encoding);
  refuseLongLines(text, path);
  const examples = (await Promise.all((options.learnFrom ?? []).map((file) => readExamples(file, options)))).flat();
  const lines = await runModel("Finding words", options.seed, (run) =>
    wordsOfLines(splitLines(text), examples, options.method ?? "best", run),
  );
  await writeLines(
    lines.map((words) => words.join(" ")),
    options,
  );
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
