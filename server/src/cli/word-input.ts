/** What the commands that work on word lists read. */
import { InputError } from "../corpus/problem.ts";
import { fold } from "../corpus/spelling.ts";
import type { Text } from "../corpus/text.ts";
import { splitLines } from "../formats/lines.ts";
import { readWordList, type ListedWord } from "../formats/word-lists.ts";
import type { WordList } from "../models/morphology/segmenter.ts";
import { addTo } from "../models/morphology/tallies.ts";
import { refuseToHoldWhole } from "../workspace/capacity.ts";
import { readText } from "../workspace/disk.ts";
import { readLines, runningTokens, textOfLines } from "./io.ts";
import type { FileOptions } from "./options.ts";

const MOST_LINES = 1_000_000;

export async function readWords(path: string, options: FileOptions): Promise<ListedWord[]> {
  refuseToHoldWhole(path);
  const text = await readText(path, options.encoding);
  if (splitLines(text).length > MOST_LINES)
    throw new InputError(
      `a word list may have at most ${MOST_LINES.toLocaleString("en")} lines; split it into parts`,
      path,
    );
  return readWordList(text, path);
}

/** Spellings that differ only in case count as one word. */
export function distinctWords(listed: readonly ListedWord[]): WordList {
  const counts = new Map<string, number>();
  for (const { word, count } of listed) addTo(counts, fold(word), Math.max(1, count));
  return { words: [...counts.keys()], counts: [...counts.values()] };
}

/** Files of running text, with a sentence on each line, as one text. */
export async function readRunningText(paths: readonly string[], options: FileOptions): Promise<Text> {
  paths.forEach(refuseToHoldWhole);
  const lines = (await Promise.all(paths.map((path) => readLines(path, options)))).flat();
  return textOfLines(lines, runningTokens);
}
