/** The splits that are considered for a word. */
import { morph, writeMorphs, type Morph } from "../../../models/glossing/morph.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import { type Ranked } from "../ranker.ts";
import { type SceneWord } from "../scene.ts";
import { type Memory } from "./memory.ts";

const PARSES_OF_NEW_WORD = 12;
const PARSES_OF_RARE_WORD = 4;
/** A word given this often is not parsed again. */
const UNPARSED = 2;
/** A word given this often is only offered the splits that it was given. */
export const FAMILIAR = 4;
const HAS_MARK = /[-=~<]/;

export interface SplitCandidate {
  readonly split: string;
  readonly morphs: readonly Morph[];
}

export function candidatesFor(
  memory: Memory,
  word: SceneWord,
  given: readonly string[],
  unlabelled?: readonly Morph[],
): SplitCandidate[] {
  const candidates = new Map<string, readonly Morph[]>(given.map((split) => [split, memory.morphsOf(word, split)]));
  const times = memory.tally.total(memory.splitsKey(word));
  const wanted = word.isPunctuation || times >= UNPARSED ? 0 : times > 0 ? PARSES_OF_RARE_WORD : PARSES_OF_NEW_WORD;

  const parses = wanted > 0 ? [...memory.parsesOf(word, wanted)] : [];
  if (times < FAMILIAR) parses.push([morph("stem", word.text, "", word.text)]);
  if (unlabelled) parses.push(unlabelled);
  for (const morphs of parses) {
    const split = writeMorphs(morphs);
    // A hyphen in the word's own spelling is a boundary to whoever reads the split.
    if (!candidates.has(split)) candidates.set(split, HAS_MARK.test(word.text) ? memory.morphsOf(word, split) : morphs);
  }
  return Array.from(candidates, ([split, morphs]) => ({ split, morphs }));
}

/** The splits that need no labels. A word with a hyphen of its own is left as it is. */
export function unlabelledSplits(
  { clues, grammar }: Memory,
  { text, isPunctuation }: SceneWord,
  most: number,
): Ranked<SplitCandidate>[] {
  if (!clues.segmenter || isPunctuation || text.length > LONGEST_WORD || HAS_MARK.test(text)) return [];
  return clues.segmenter.splits(text, most).map(({ morphs: parts, probability }) => {
    const stem = parts.findIndex(({ category }) => category === "stem");
    const morphs = parts.map((part, at) =>
      morph(
        at < stem ? "prefix" : at > stem ? "suffix" : "stem",
        part.text,
        at === stem ? "" : grammar.usualMark(),
        part.text,
      ),
    );
    return { candidate: { split: writeMorphs(morphs), morphs }, probability };
  });
}
