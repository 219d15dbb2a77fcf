/**
 * Gimpel and Smith's bilingual model: a colour spans a sentence and its translation, and linked words share a colour.
 * So a word and the words linked to it are coloured as one token, by the same sampler. We depart from the paper in that
 * an unlinked word of the translation joins no pattern, and the translation's order and gaps are read off afterwards.
 */
import { Vocabulary, type Text } from "../../corpus/text.ts";
import type { Run } from "../run.ts";
import { likelyTargets, type SparseRows } from "../translation/links.ts";
import { discoverPhrases, type Phrase } from "./discover.ts";
import { patternAt, spell, type Occurrence } from "./trie.ts";
import { tally } from "../math/tally.ts";

/** A text's translation, and for each of the text's tokens its links to the translation's. */
export interface Aligned {
  readonly target: Text;
  readonly links: SparseRows;
}

function linkedTo(words: Occurrence, links: SparseRows): Occurrence {
  return [...new Set(words.flatMap((word) => likelyTargets(links, word)))].sort((a, b) => a - b);
}

/** An unlinked word is taken for the aligner's oversight if at least this share of occurrences have none. */
const OFTEN_WHOLE = 0.25;

/** The patterns that translate these occurrences, the commonest first. An occurrence that is mostly unlinked has none. */
export function renderings(occurrences: readonly Occurrence[], { target, links }: Aligned): [string, number][] {
  const linkedAtLeast = (share: number): Occurrence[] =>
    occurrences.filter(
      (words) => words.filter((word) => likelyTargets(links, word).length > 0).length >= share * words.length,
    );
  const whole = linkedAtLeast(1);
  const linked = whole.length >= OFTEN_WHOLE * occurrences.length ? whole : linkedAtLeast(1 / 2);
  return tally(linked.map((words) => spell(patternAt(target.tokens, linkedTo(words, links)), target.types)));
}

/** Each token stands for a word together with the words linked to it. */
function fused(source: Text, { target, links }: Aligned): Text {
  const types = new Vocabulary();
  const tokens = source.tokens.map((type, at) =>
    types.add([type, ...likelyTargets(links, at).map((linked) => target.tokens[linked])].join()),
  );
  return { tokens, starts: source.starts, types: types.items };
}

export interface BilingualPhrase extends Pick<Phrase, "pattern" | "count"> {
  readonly translation: string;
}

/** The phrases that have words on both sides, the most useful first. Their patterns are over the source's types. */
export function discoverBilingual(source: Text, aligned: Aligned, run: Run): BilingualPhrase[] {
  // Phrases that differ only in which word is linked to which are listed as one.
  const phrases = new Map<string, BilingualPhrase>();
  for (const { occurrences, count } of discoverPhrases(fused(source, aligned), run)) {
    const [translation] = renderings(occurrences, aligned)[0] ?? [];
    if (translation === undefined) continue;
    const pattern = patternAt(source.tokens, occurrences[0]);
    const key = `${pattern.join()} ${translation}`;
    phrases.set(key, { pattern, translation, count: count + (phrases.get(key)?.count ?? 0) });
  }
  return [...phrases.values()];
}
