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
  const wanted = (sentence: Sentence): Sentence => suggested.get(sentence) ?? sentence;
  if (file instanceof Document && converterFor(path, file.text) === to) {
    // In its own format a file keeps every byte that need not change.
    await writeText(
      target,
      file.rewritten((sentence) => [withSuggestions ? wanted(sentence) : withoutAutomatic(sentence, context.notes)]),
    );
  } else {
    const read =
      file instanceof Document ? file.sentencesOrFail(path) : passages.flatMap(({ sentence }) => sentence ?? []);
    const sentences = await withLexiconEntries(read.map(wanted), to.name === "flextext" ? settings.lexicon : undefined);
    await writeText(target, exportSentences(sentences, to.writer!, withSuggestions, context));
  }
  return context.notes.lines;
}
