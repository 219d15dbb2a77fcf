import { partByMark } from "../../corpus/marks.ts";
import { splitMorphemes } from "../../corpus/morphemes.ts";
import type { Problem } from "../../corpus/problem.ts";
import { filledValue, type Comment, type Word } from "../../corpus/sentence.ts";
import { miscValue, withMiscValue } from "../conllu/misc.ts";
import type { Reading } from "../format.ts";
import { readInterlinear, textOf, type Bundle } from "./bundles.ts";
import { valueOfCells } from "./cells.ts";
import type { Entry } from "./entries.ts";
import { AUTOMATIC_FIELD, keyFor, WORD_FIELDS, type Style } from "./style.ts";

/** A tier of the project's own, such as glosses in a second language, is kept in MISC under this key. */
function ownTierKey(tier: string): string {
  return `Tier[${tier}]`;
}

/** The tier that a MISC item or key holds, if any. */
export function ownTierIn(item: string): string | undefined {
  return /^Tier\[(\S+?)\](=|$)/.exec(item)?.[1];
}

export function ownTiersOf(words: readonly Word[]): string[] {
  return [...new Set(words.flatMap(({ misc = [] }) => misc.flatMap((item) => ownTierIn(item) ?? [])))];
}

/** A word's value in a field, or in a tier of the project's own. */
export function tierValue(word: Word, tier: string): string | undefined {
  return WORD_FIELDS.includes(tier) ? filledValue(word, tier) : miscValue(word.misc ?? [], ownTierKey(tier));
}

/** A word from its value in each tier, among which may be the mark of its automatic values. */
export function wordWith(form: string, tiers: Iterable<readonly [tier: string, value: string | undefined]>): Word {
  const values: Record<string, string> = {};
  let misc: readonly string[] | undefined;
  let mark: string | undefined;
  for (const [tier, value] of tiers) {
    if (value === undefined) continue;
    if (tier === AUTOMATIC_FIELD) mark = value;
    else if (WORD_FIELDS.includes(tier)) values[tier] = value;
    else misc = withMiscValue(misc ?? [], ownTierKey(tier), value);
  }
  return mark ? { form, misc, ...partByMark(values, mark) } : { form, misc, values };
}

export function commentOfEntry({ marker, text }: Entry, style: Style): Comment {
  if (marker === "") return { key: text.replace(/^#\s*/, "") };
  const key = keyFor(marker, style);
  return { key: WORD_FIELDS.includes(key) ? marker : key, value: text };
}

function readWord({ text, tiers }: Bundle, at: number): Word {
  const form = text.tokens[at].text;
  const morphs = tiers.find(({ field }) => field === "mseg")?.cells[at].map(textOf) ?? [];
  return wordWith(
    form,
    tiers.map(({ field, cells }) => [field, valueOfCells(cells[at].map(textOf), morphs, form, field)]),
  );
}

function morphemeProblems({ tiers, firstWord }: Bundle, words: readonly Word[]): Problem[] {
  const parallel = tiers.filter(({ field }) => field === "mgloss" || field === "mpos");
  return parallel.flatMap(({ field, cells, entry }) =>
    cells.flatMap((wordCells, at): Problem[] => {
      const { mseg, [field]: value } = words[firstWord + at].values;
      if (mseg === undefined || value === undefined) return [];
      const [wanted, found] = [splitMorphemes(mseg).length, splitMorphemes(value).length];
      // Some orthographies use a tilde as a letter.
      if (wanted === found || mseg.split(/[-=]/).length === value.split(/[-=]/).length) return [];
      const tokens = wordCells.flat();
      const message = `"${mseg}" has ${wanted} morpheme${wanted === 1 ? "" : "s"}, but "${value}" in \\${entry.marker} has ${found}.`;
      const [{ line, start }, { end }] = [tokens[0], tokens[tokens.length - 1]];
      return [{ line, start, end, severity: "warning", code: "tier-morpheme-count", message }];
    }),
  );
}

export function readBlock(lines: readonly string[], style: Style): Reading {
  const { bundles, remarks, problems } = readInterlinear(lines, style);
  if (bundles.length === 0) return { problems };
  const words = bundles.flatMap((bundle) => bundle.text.tokens.map((_, at) => readWord(bundle, at)));
  // Where a tier has the wrong number of words, its morpheme counts say nothing new.
  const further = problems.length > 0 ? [] : bundles.flatMap((bundle) => morphemeProblems(bundle, words));
  const comments = remarks.map((entry) => commentOfEntry(entry, style));
  return { sentence: { words, comments }, problems: [...problems, ...further] };
}
