import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { Notes, type Context } from "../../server/src/formats/exchange/converter.ts";
import { converterFor, converterNamed, exportSentences } from "../../server/src/formats/exchange/converters.ts";

export function read(file: string, text: string, options: Partial<Context> = {}) {
  return converterFor(file, text).read!(text, { file, notes: new Notes(), ...options });
}

export function write(sentences: readonly Sentence[], format: string, wantsAutomatic = false) {
  const notes = new Notes();
  const text = exportSentences(sentences, converterNamed(format)!.writer!, wantsAutomatic, { file: "story", notes });
  return { text, notes: notes.lines };
}

/** The sentences as they come back from a file in this format, whose format is told from its name and content. */
export function roundTrip(sentences: readonly Sentence[], format: string, wantsAutomatic = false) {
  return read(`story${converterNamed(format)!.extensions[0]}`, write(sentences, format, wantsAutomatic).text);
}
