/** Takes a companion along when its text is renamed. */
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import { spelledText } from "../../corpus/sentence.ts";
import { withoutSpaces } from "../../corpus/tokenize.ts";
import { readNotes } from "../../formats/plain/notes.ts";
import { isSameFile, readText } from "../disk.ts";
import { companionOf } from "./names.ts";
import type { Neighbours } from "./neighbours.ts";

const SENTENCES_COMPARED = 50;
const LEAST_SHARE_FOUND = 0.8;
/** Fewer letters than this could be in another text by chance. */
const LEAST_LETTERS_FOUND = 12;

/** Never over another companion. */
export async function moveCompanion(oldText: string, newText: string): Promise<void> {
  const [from, to] = [oldText, newText].map(companionOf);
  if (!existsSync(from)) return;
  const isTaken = existsSync(to) && !isSameFile(from, to);
  if (isTaken) throw new InputError(`it was not renamed, since ${basename(to)} exists already`, from);
  await rename(from, to).catch((error: Error) => {
    // The editor and the watcher may both have told us.
    if (existsSync(from)) throw new InputError(`it could not be renamed with its text: ${error.message}`, from);
  });
}

async function sampleIn(companion: string): Promise<string[]> {
  const notes = readNotes(await readText(companion), companion).filter(({ anchor }) => anchor && !anchor.isGone);
  return notes.slice(0, SENTENCES_COMPARED).map(({ sentence }) => withoutSpaces(spelledText(sentence)));
}

function fits(sample: readonly string[], letters: string): boolean {
  const found = sample.filter((sentence) => letters.includes(sentence));
  return found.length >= LEAST_SHARE_FOUND * sample.length && found.join("").length >= LEAST_LETTERS_FOUND;
}

/** A text that was renamed outside the editor takes over the one companion beside it that has its sentences and no text. */
export async function adoptCompanion(path: string, text: string, neighbours: Neighbours): Promise<void> {
  if (existsSync(companionOf(path))) return;
  const fitting: string[] = [];
  for (const gone of await neighbours.textsGoneBeside(path))
    if (fits(await (gone.sample ??= sampleIn(companionOf(gone.path))), withoutSpaces(text))) fitting.push(gone.path);
  if (fitting.length === 1) await moveCompanion(fitting[0], path);
}
