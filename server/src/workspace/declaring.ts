/** A decision in a field brings with it the declaration that the format wants for that field. */
import { filledValue, type Sentence } from "../corpus/sentence.ts";
import type { Passage } from "../formats/block.ts";
import { withDeclarations } from "../formats/declarations.ts";
import type { TextEdit } from "../formats/format.ts";
import type { CorpusFile } from "./corpus-file.ts";

function hasValue({ words }: Sentence, field: string): boolean {
  return words.some((word) => filledValue(word, field) !== undefined);
}

/** An insertion at the top of the file, or nothing if it has what it needs. */
export function declarationEdits(file: CorpusFile, isUsed: (field: string) => boolean): TextEdit[] {
  const top = file.passages.find(({ sentence }) => sentence);
  const declared = top && withDeclarations(top.sentence!, file.dialect, isUsed);
  return declared === top?.sentence ? [] : file.editsFor!(top!, [declared!]);
}

/** The edits that put sentences in the place of each passage. */
export function editsOf(file: CorpusFile, changes: Iterable<readonly [Passage, readonly Sentence[]]>): TextEdit[] {
  const all = [...changes];
  // Correcting what a file has already leaves its top alone.
  const isBegun = (field: string): boolean =>
    all.some(([{ sentence }, after]) => !hasValue(sentence!, field) && after.some((each) => hasValue(each, field)));
  return [
    ...declarationEdits(file, isBegun),
    ...all.flatMap(([passage, sentences]) => file.editsFor!(passage, sentences)),
  ];
}
