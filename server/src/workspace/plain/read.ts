import { dirname, resolve } from "node:path";
import type { Sentence } from "../../corpus/sentence.ts";
import { refuseToHoldWhole } from "../capacity.ts";
import { readConventions } from "../settings.ts";
import { Neighbours } from "./neighbours.ts";
import { PlainFile } from "./plain-file.ts";

export interface ReadOptions {
  readonly encoding?: string;
  /** In place of those found beside the text. */
  readonly translations?: readonly string[];
  /** To share among many texts. */
  readonly neighbours?: Neighbours;
}

export interface PlainReading {
  readonly sentences: readonly Sentence[];
  /** What stayed unpaired, and decisions whose words are gone, as `file:line: message`. */
  readonly messages: readonly string[];
}

/** A plain text's sentences, with its translations and the decisions in its companion. Nothing is written. */
export async function readPlainText(path: string, text: string, options: ReadOptions): Promise<PlainReading> {
  refuseToHoldWhole(path);
  const file = new PlainFile(path, text, await readConventions(dirname(resolve(path))));
  const { encoding, translations, neighbours = new Neighbours() } = options;
  await file.syncTranslations(translations ?? (await neighbours.translationsOf(path)), encoding);
  await file.syncCompanion(() => {});
  return {
    sentences: file.passages.map(({ sentence }) => sentence),
    messages: file.problems.map(({ line, message }) => `${path}:${line + 1}: ${message}`),
  };
}
