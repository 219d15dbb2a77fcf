/** What the commands that read two texts share. */
import { InputError } from "../corpus/problem.ts";
import { sentenceCount, type Text } from "../corpus/text.ts";
import { readDictionary } from "../formats/resources/dictionary.ts";
import { ALIGNERS } from "../models/translation/aligners.ts";
import { withAttachedWords } from "../models/translation/attachment.ts";
import { LONGEST_SENTENCE, toBitext, type Bitext, type Guidance } from "../models/translation/bitext.ts";
import type { SparseRows } from "../models/translation/links.ts";
import { alignInParts } from "../models/translation/parts.ts";
import { readText } from "../workspace/disk.ts";
import { readLines, spacedTokens, textOfLines } from "./io.ts";
import type { ModelOptions } from "./options.ts";
import { runModel } from "./progress.ts";

export interface ParallelOptions extends ModelOptions {
  readonly dictionary?: string;
}

export async function readGuidance({ dictionary: path, encoding }: ParallelOptions): Promise<Guidance> {
  return { dictionary: path === undefined ? [] : readDictionary(await readText(path, encoding), path) };
}

export async function readTokenised(path: string, options: ParallelOptions): Promise<Text> {
  return textOfLines(await readLines(path, options), spacedTokens);
}

/** Warns of each pair that is too long to align. */
export function pairLines(source: Text, target: Text, sourcePath: string, targetPath: string): Bitext {
  const [sourceLines, targetLines] = [sentenceCount(source), sentenceCount(target)];
  if (sourceLines !== targetLines) {
    throw new InputError(
      `${sourcePath} has ${sourceLines} lines and ${targetPath} has ${targetLines}; each line of one must translate the same line of the other`,
    );
  }
  for (let line = 1; line <= sourceLines; line++) {
    const [rows, columns] = [source, target].map(({ starts }) => starts[line] - starts[line - 1]);
    if (Math.max(rows, columns) > LONGEST_SENTENCE)
      console.error(
        `${sourcePath}:${line}: not aligned, since a side has over ${LONGEST_SENTENCE} words; split it into sentences`,
      );
  }
  return toBitext(source, target);
}

export async function alignLines(bitext: Bitext, options: ParallelOptions): Promise<SparseRows> {
  const guidance = await readGuidance(options);
  const align = ALIGNERS[options.method ?? "backoff"];
  const links = await runModel("Aligning words", options.seed, (run) => alignInParts(align, bitext, guidance, run));
  return options.method === undefined ? withAttachedWords(bitext, links, guidance) : links;
}
