/** Joins our unwritten decisions with what another window, or git, has put in the companion. */
import { commentOf } from "../../corpus/sentence.ts";
import { readNotes, writeNote, type Note } from "../../formats/plain/notes.ts";
import { mergeSentence, Unmergeable } from "../team/merge-sentence.ts";

function idOf({ sentence, anchor }: Note): string | undefined {
  return anchor && commentOf(sentence, "sent_id");
}

/** Two windows may give one ID to two copies of a sentence. Their surroundings tell them apart. */
function isAtSamePlace({ anchor }: Note, { anchor: other }: Note): boolean {
  return anchor?.before === other?.before && anchor?.after === other?.after;
}

function joined(base: Note | undefined, ours: Note, theirs: Note): Note[] {
  if (!base && !isAtSamePlace(ours, theirs)) return [ours, theirs];
  try {
    const sentence = mergeSentence(base?.sentence, ours.sentence, theirs.sentence);
    const { anchor } = base && isAtSamePlace(ours, base) ? theirs : ours;
    return [{ sentence, anchor, isFixed: ours.isFixed || theirs.isFixed }];
  } catch (error) {
    if (error instanceof Unmergeable) return [ours, theirs];
    throw error;
  }
}

/** A sentence that both sides changed is merged word by word. Where that cannot be, both versions stay, ours first. */
export function mergedCompanions(base: string, ours: string, theirs: string, file: string): string {
  const [old, mine, other] = [base, ours, theirs].map(
    (text) => new Map(readNotes(text, file).map((note) => [writeNote(note), note])),
  );
  const outside = (notes: typeof old, ...others: (typeof old)[]): Note[] =>
    [...notes].filter(([text]) => !others.some((known) => known.has(text))).map(([, note]) => note);
  const byId = (notes: readonly Note[]): Map<string | undefined, Note> =>
    new Map(notes.filter(idOf).map((note) => [idOf(note), note]));
  const theirNew = new Set(outside(other, old, mine));
  const [replaced, rivals] = [byId(outside(old, mine, other)), byId([...theirNew])];
  const kept = [...mine].flatMap(([text, note]) => {
    if (other.has(text)) return note;
    if (old.has(text)) return [];
    const rival = rivals.get(idOf(note));
    return rival && theirNew.delete(rival) ? joined(replaced.get(idOf(note)), note, rival) : note;
  });
  return [...kept, ...theirNew].map(writeNote).join("");
}
