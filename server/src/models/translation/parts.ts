/** An aligner needs some 20 bytes for each cell, so a large text is aligned in parts. */
import { sentenceCount, sliceOf } from "../../corpus/text.ts";
import { partOf, type Run } from "../run.ts";
import type { Aligner } from "./aligners.ts";
import { cellCount, toBitext, type Bitext, type Guidance } from "./bitext.ts";
import { toLinks, type SparseRows } from "./links.ts";

/** About 350,000 words, in sentences of 25. */
const MOST_CELLS = 10e6;

/** The sentence that starts each of as few even parts as will do, and then the number of sentences. */
function boundsOf(bitext: Bitext, mostCells: number): number[] {
  const share = cellCount(bitext) / Math.ceil(cellCount(bitext) / mostCells);
  const bounds = [0];
  for (let sentence = 1; sentence < sentenceCount(bitext.source); sentence++) {
    const before = bitext.cellStarts[sentence];
    if (before >= bounds.length * share && before < cellCount(bitext)) bounds.push(sentence);
  }
  return [...bounds, sentenceCount(bitext.source)];
}

function alignPart(
  align: Aligner,
  { source, target }: Bitext,
  { dictionary, fixed = new Map(), targetTags }: Guidance,
  [first, end]: readonly number[],
  run: Run,
): SparseRows {
  const part = toBitext(sliceOf(source, first, end), sliceOf(target, first, end));
  const guidance = {
    dictionary,
    fixed: new Map(Array.from(fixed, ([token, positions]) => [token - source.starts[first], positions])),
    targetTags: targetTags?.subarray(target.starts[first], target.starts[end]),
  };
  return toLinks(part, align(part, guidance, run));
}

/** A row for each source token, with its links to target tokens in order. */
export function alignInParts(
  align: Aligner,
  bitext: Bitext,
  guidance: Guidance,
  run: Run,
  mostCells = MOST_CELLS,
): SparseRows {
  const bounds = boundsOf(bitext, mostCells);
  const parts = bounds
    .slice(1)
    .map((end, at, { length }) =>
      alignPart(align, bitext, guidance, [bounds[at], end], partOf(run, at / length, (at + 1) / length)),
    );
  const size = parts.reduce((count, { targets }) => count + targets.length, 0);
  const starts = new Int32Array(bitext.source.tokens.length + 1);
  const [targets, probabilities] = [new Int32Array(size), new Float32Array(size)];
  parts.forEach((part, at) => {
    const [firstSource, firstTarget] = [bitext.source.starts[bounds[at]], bitext.target.starts[bounds[at]]];
    const firstLink = starts[firstSource];
    part.starts.forEach((start, token) => (starts[firstSource + token] = firstLink + start));
    part.targets.forEach((target, link) => (targets[firstLink + link] = firstTarget + target));
    probabilities.set(part.probabilities, firstLink);
  });
  return { starts, targets, probabilities };
}
