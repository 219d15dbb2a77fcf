/** A long plain text, cut between lines into parts that are read one at a time. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { splitLines } from "../../formats/lines.ts";
import type { TranslationFile } from "../../formats/plain/pairing.ts";
import { PlainText, type PlainOptions } from "../../formats/plain/plain-text.ts";
import { refuseLongLines } from "../../formats/plain/split.ts";
import { renumberValue } from "../../layers/layers.ts";
import { readText } from "../disk.ts";
import { languageOfName } from "../language.ts";
import type { Settings } from "../settings.ts";
import { companionOf, idStemOf } from "./names.ts";
import { Neighbours } from "./neighbours.ts";
import { readPlainText, type PlainReading, type ReadOptions } from "./read.ts";

/** About half a million words. */
const CHARACTERS_IN_A_PART = 3e6;
const LONGEST_PARAGRAPH_LINES = 200;

class Part extends PlainText {
  constructor(text: string, translations: readonly TranslationFile[], options: PlainOptions) {
    super(text, options);
    this.setTranslations(translations);
  }
}

async function filledLines(path: string, text: string | Promise<string>): Promise<string[]> {
  refuseLongLines(await text, path);
  const lines = splitLines(await text);
  return lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1);
}

/** The line that starts each part, and then the number of lines. A part ends with a paragraph where it can. */
function boundsOf(lines: readonly string[], characters: number): number[] {
  const share = characters / Math.ceil(characters / CHARACTERS_IN_A_PART);
  const bounds = [0];
  for (let [line, passed] = [0, 0]; line < lines.length - LONGEST_PARAGRAPH_LINES; passed += lines[line++].length + 1) {
    if (passed < bounds.length * share) continue;
    bounds.push(line + 1 + lines.slice(line, line + LONGEST_PARAGRAPH_LINES).findIndex((text) => text.trim() === ""));
  }
  return [...bounds, lines.length];
}

/** A text with decisions is read whole, as is one whose translations cannot be cut at the same lines. */
export async function* readPlainParts(
  path: string,
  text: string,
  { letters, textLayout }: Settings,
  options: ReadOptions,
): AsyncIterable<PlainReading> {
  if (text.length <= CHARACTERS_IN_A_PART || existsSync(companionOf(path)))
    return yield await readPlainText(path, text, options);
  const { neighbours = new Neighbours() } = options;
  const paths = options.translations ?? (await neighbours.translationsOf(path));
  const lines = await filledLines(path, text);
  const others = await Promise.all(paths.map((other) => filledLines(other, readText(other, options.encoding))));
  if (others.some(({ length }) => length !== lines.length)) return yield await readPlainText(path, text, options);

  const bounds = boundsOf(lines, text.length);
  for (let part = 1; part < bounds.length; part++) {
    const cut = (all: readonly string[]): string => all.slice(bounds[part - 1], bounds[part]).join("\n");
    const translations = paths.map((other, at) => ({
      name: basename(other),
      language: languageOfName(other),
      text: cut(others[at]),
    }));
    const stem = `${idStemOf(path)}_${part}`;
    const { passages, problems } = new Part(cut(lines), translations, {
      stem,
      letters,
      textLayout,
      renumber: renumberValue,
    });
    yield {
      sentences: passages.map(({ sentence }) => sentence),
      messages: problems.map(({ line, message }) => `${path}:${bounds[part - 1] + line + 1}: ${message}`),
    };
  }
}
