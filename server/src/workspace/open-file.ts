import { Document } from "../formats/document.ts";
import { FORMATS, formatOf } from "../formats/formats.ts";
import type { CorpusFile } from "./corpus-file.ts";
import type { Settings } from "./settings.ts";

/** Undefined for a text that is no corpus file. `languageId` is what an editor takes the text for. */
export function openCorpusFile(
  path: string,
  text: string,
  settings: Settings,
  languageId?: string,
): CorpusFile | undefined {
  const format = formatOf(path, text) ?? FORMATS.find((candidate) => candidate.languageId === languageId);
  return format && new Document(format, text, settings);
}
