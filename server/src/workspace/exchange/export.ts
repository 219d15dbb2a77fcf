/** Exports a file that is open in the editor, as it stands there. */
import type { Sentence } from "../../corpus/sentence.ts";
import { InputError } from "../../corpus/problem.ts";
import { Document } from "../../formats/document.ts";
import type { Converter } from "../../formats/exchange/converter.ts";
import { converterFor, exportSentences } from "../../formats/exchange/converters.ts";
import { withoutAutomatic } from "../../formats/exchange/losses.ts";
import { filled } from "../deciding.ts";
import { writeText } from "../disk.ts";
import { eachInSlices } from "../slices.ts";
import type { Member } from "../workspace.ts";
import { contextFor, withLexiconEntries } from "./conversion.ts";

/** Returns what the user should be told. */
export async function exportMember(
  { file, corpus, settings }: Member,
  path: string,
  to: Converter,
  target: string,
  withSuggestions: boolean,
): Promise<string[]> {
  const { passages } = file;
  const suggested = new Map<Sentence, Sentence>();
  await eachInSlices(withSuggestions ? passages.keys() : [], (index) => {
    const advice = corpus.adviceOnce(file, index);
    if (advice)
      suggested.set(advice.passage.sentence!, {
        ...advice.passage.sentence!,
        words: filled(advice, corpus.annotating).words,
      });
  });
  if (file.passages !== passages) throw new InputError("it changed during the export, so nothing was written", path);
  const context = contextFor(path, settings);
  const changed = (sentence: Sentence): Sentence =>
    withSuggestions ? (suggested.get(sentence) ?? sentence) : withoutAutomatic(sentence, context.notes);
  // In its own format a file keeps every byte that need not change. Its reader also finds what stands between sentences.
  const text = file instanceof Document ? file.rewritten((sentence) => [changed(sentence)]) : undefined;
  const from = text === undefined ? undefined : converterFor(path, text);
  if (from === to) await writeText(target, text!);
  else {
    const read =
      from?.read?.(text!, context) ?? passages.flatMap(({ sentence }) => (sentence ? changed(sentence) : []));
    const sentences = await withLexiconEntries(read, to.name === "flextext" ? settings.lexicon : undefined);
    await writeText(target, exportSentences(sentences, to.writer!, withSuggestions, context));
  }
  return context.notes.lines;
}
