import { existsSync } from "node:fs";
import { Document } from "../formats/document.ts";
import { FORMATS, formatOf } from "../formats/formats.ts";
import { PLAIN_LANGUAGE_ID } from "../protocol.ts";
import type { CorpusFile } from "./corpus-file.ts";
import { companionOf, isPlainTextName } from "./plain/names.ts";
import { PlainFile } from "./plain/plain-file.ts";
import type { Settings } from "./settings.ts";

/** Undefined for a text that is no corpus file. `languageId` is what an editor takes the text for. */
export function openCorpusFile(
  path: string,
  text: string,
  settings: Settings,
  languageId?: string,
): CorpusFile | undefined {
  const format = formatOf(path, text) ?? FORMATS.find((candidate) => candidate.languageId === languageId);
  if (format) return new Document(format, text, settings);
  const isPlain = languageId === PLAIN_LANGUAGE_ID || isPlainTextName(path) || existsSync(companionOf(path));
  return isPlain ? new PlainFile(path, text, settings) : undefined;
}
