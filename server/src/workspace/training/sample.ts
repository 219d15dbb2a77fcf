import type { CorpusFile } from "../corpus-file.ts";
import { eachInSlices } from "../slices.ts";
import { takeSnapshot, type Snapshot } from "../snapshot.ts";

const SAMPLE_WORDS = 30_000;

/**
 * For a large corpus, a way to take snapshots of the part to train on first, which starts at the passage on the screen.
 * A corpus under twice that size gets none.
 */
export async function sampleOf(
  files: Iterable<CorpusFile>,
  focus: CorpusFile | undefined,
  focusIndex: number,
): Promise<(() => Promise<Snapshot>) | undefined> {
  const parts: { readonly file: CorpusFile; readonly start: number; end: number }[] = [];
  let words = 0;
  const count = async (file: CorpusFile, start: number, end?: number): Promise<void> => {
    const part = { file, start, end: start };
    if (words < SAMPLE_WORDS) parts.push(part);
    await eachInSlices(file.passages.slice(start, end), (passage) => {
      if (words < SAMPLE_WORDS) part.end++;
      return (words += passage.sentence?.words.length ?? 0) < 2 * SAMPLE_WORDS;
    });
  };
  if (focus) await count(focus, focusIndex);
  for (const file of files) if (words < 2 * SAMPLE_WORDS) await count(file, 0, file === focus ? focusIndex : undefined);
  if (words < 2 * SAMPLE_WORDS) return undefined;
  return () => {
    const slices = parts.map(({ file, start, end }) => file.passages.slice(start, end));
    return takeSnapshot(slices, slices[0]);
  };
}
