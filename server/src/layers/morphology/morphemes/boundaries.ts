/** Adding, moving and removing the boundaries of a word. */
import { graphemes } from "../../../corpus/spelling.ts";
import { morph, stemOf, type Morph } from "../../../models/glossing/morph.ts";

/** Where each morph begins among the letters of the word, and then the word's end. */
function edgesOf(morphs: readonly Morph[]): number[] {
  let offset = 0;
  return [
    0,
    ...morphs.map(
      ({ piece, infixes = [] }) => (offset += infixes.reduce((size, { text }) => size + text.length, piece.length)),
    ),
  ];
}

/** The offsets inside the word at which one spoken morph ends and another begins. */
export function cutsOf(morphs: readonly Morph[]): number[] {
  const edges = edgesOf(morphs);
  return [...new Set(edges.filter((edge) => edge > 0 && edge < edges.at(-1)!))];
}

/** The offsets at which a word can be cut. */
export function placesIn(word: string): number[] {
  let offset = 0;
  return graphemes(word)
    .slice(0, -1)
    .map((letter) => (offset += letter.length));
}

/** The analysis with these cuts. A morph whose letters stay the same keeps its underlying form and its mark. */
export function recut(word: string, morphs: readonly Morph[], cuts: readonly number[], usualMark: string): Morph[] {
  const before = edgesOf(morphs);
  const edges = [0, ...cuts.toSorted((a, b) => a - b), word.length];
  const stem = morphs.indexOf(stemOf(morphs));
  const overlaps = edges.slice(1).map((end, at) => Math.min(end, before[stem + 1]) - Math.max(edges[at], before[stem]));
  const newStem = overlaps.indexOf(Math.max(...overlaps));
  return edges.slice(1).flatMap((end, at) => {
    const start = edges[at];
    const role = at < newStem ? "prefix" : at > newStem ? "suffix" : "stem";
    const kept = morphs.findIndex((_, old) => before[old] === start && before[old + 1] === end);
    // A silent morpheme goes with its neighbour on the side of the stem.
    const silent = (side: string, edge: number): Morph[] =>
      morphs.filter(({ role, piece }, old) => kept >= 0 && role === side && piece === "" && before[old] === edge);
    if (morphs[kept]?.role === role) return [...silent("prefix", start), morphs[kept], ...silent("suffix", end)];
    const outer = morphs.find(
      (other, old) => other.role === role && (role === "prefix" ? before[old] === start : before[old + 1] === end),
    );
    const piece = word.slice(start, end);
    return morph(role, piece, role === "stem" ? "" : (outer?.mark ?? usualMark), piece);
  });
}

/** The offset in the word that corresponds to one in its written split. */
export function offsetInWord(morphs: readonly Morph[], offset: number): number {
  const edges = edgesOf(morphs);
  let start = 0;
  for (const [at, { role, text, mark, infixes = [] }] of morphs.entries()) {
    if (role === "suffix") start += mark.length;
    const end = infixes.reduce((size, infix) => size + infix.text.length + 2, start + text.length);
    if (offset < end) return Math.min(edges[at] + Math.max(offset - start, 0), edges[at + 1]);
    if (offset === end) return edges[at + 1];
    start = end + (role === "prefix" ? mark.length : 0);
  }
  return edges.at(-1)!;
}
