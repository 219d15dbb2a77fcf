/** What speaks for two stretches of text being translations: their lengths, and their words. */
import { withoutAccents } from "../../corpus/spelling.ts";
import { sentenceCount, sentenceTokens, typeCounts, Vocabulary, type Text } from "../../corpus/text.ts";
import { hasUnspacedScript, tokenize } from "../../corpus/tokenize.ts";
import { rowStarts, type Band, type Bead, type BeadEvidence } from "./beads.ts";

type Pair = Pick<Bead, "source" | "target">;

/** Gale and Church's spread of lengths, on the scale of square roots. */
const USUAL_SPREAD = 0.6;
/** How many pairs the usual spread counts for, beside those seen. */
const SPREAD_PRIOR = 10;
/** Strangers differ at least this many times as much as translations. */
const LEAST_CONTRAST = 2.5;

function runningLengths(sentences: readonly string[], scale: number): Float64Array {
  const lengths = new Float64Array(sentences.length + 1);
  sentences.forEach((sentence, at) => (lengths[at + 1] = lengths[at] + sentence.length * scale));
  return lengths;
}

/** The square roots of the lengths differ by a Laplace variable, whose spread is small for translations. */
export function lengthEvidence(
  source: readonly string[],
  target: readonly string[],
  ratio: number,
  pairs: readonly Pair[],
): BeadEvidence {
  const [ours, theirs] = [runningLengths(source, Math.max(ratio, 1)), runningLengths(target, Math.max(1 / ratio, 1))];
  const difference: BeadEvidence = (i, m, j, n) =>
    Math.abs(Math.sqrt(ours[i + m] - ours[i]) - Math.sqrt(theirs[j + n] - theirs[j]));
  const seen = pairs.reduce((total, bead) => total + difference(bead.source, 1, bead.target, 1), 0);
  const strangers = source.reduce((total, _, i) => total + difference(i, 1, (i * 7 + 3) % target.length, 1), 0);
  const far = Math.max(strangers / source.length, LEAST_CONTRAST * USUAL_SPREAD);
  const near = Math.min((seen + SPREAD_PRIOR * USUAL_SPREAD) / (pairs.length + SPREAD_PRIOR), far / LEAST_CONTRAST);
  const [gain, slope] = [Math.log(far / near), 1 / near - 1 / far];
  return (i, m, j, n) => gain - slope * difference(i, m, j, n);
}

/** Words are cut to five letters, so that inflected forms and names in two spellings meet. Marks count as words. */
const STEM = /(?<![^\s\p{P}])[^\s\p{P}]{1,5}|\p{P}/gu;

/** Each sentence's distinct stems. */
export function stemsOf(sentences: readonly string[]): Text {
  const types = new Vocabulary();
  const known = new Map<string, number>();
  const [tokens, starts, lastSeenIn] = [[] as number[], [0], [] as number[]];
  sentences.forEach((sentence, at) => {
    const spaced = hasUnspacedScript(sentence)
      ? tokenize(sentence)
          .map(({ form }) => form)
          .join(" ")
      : sentence;
    for (const typed of spaced.match(STEM) ?? []) {
      const stem = known.get(typed) ?? known.set(typed, types.add(withoutAccents(typed.toLowerCase()))).get(typed)!;
      if (lastSeenIn[stem] !== at) tokens.push(stem);
      lastSeenIn[stem] = at;
    }
    starts.push(tokens.length);
  });
  return { tokens: Int32Array.from(tokens), starts: Int32Array.from(starts), types: types.items };
}

export type Stems = readonly [source: Text, target: Text];

/** For each source stem: the target stem that it best foretells, or -1, and the chance that a translation has it. */
interface Partners {
  readonly stems: Int32Array;
  readonly chances: Float64Array;
}

const LEAST_MEETINGS = 3;
/** The log likelihood ratio that a partner must reach, since the best of thousands looks good by chance. */
const LEAST_WORTH = 6;
const CHANCE_OF_SAME_SPELLING = 0.6;
/** Words of one sentence are not independent witnesses. */
const WORD_WEIGHT = 0.5;

function partnersOf(source: Text, target: Text, pairs: readonly Pair[], rates: Float64Array): Partners {
  const spelled = new Vocabulary(target.types);
  const stems = Int32Array.from(source.types, (stem) => (/[\d?!]|.{3}/.test(stem) ? spelled.idOf(stem) : -1));
  const chances = new Float64Array(stems.length).fill(CHANCE_OF_SAME_SPELLING);
  const translationsWith = source.types.map((): Int32Array[] => []);
  for (const bead of pairs) {
    const translation = sentenceTokens(target, bead.target);
    for (const stem of sentenceTokens(source, bead.source)) translationsWith[stem].push(translation);
  }
  const meetings = new Int32Array(target.types.length);
  translationsWith.forEach((translations, stem) => {
    if (translations.length < LEAST_MEETINGS) return;
    for (const translation of translations) for (const other of translation) meetings[other]++;
    let best = LEAST_WORTH;
    if (translations.length > 3 * LEAST_MEETINGS) stems[stem] = -1;
    for (const translation of translations) {
      for (const other of translation) {
        // One meeting is taken off, since each pair will be judged by what it has itself taught.
        const chance = (meetings[other] - 1) / (translations.length + 1);
        const worth =
          meetings[other] < LEAST_MEETINGS
            ? 0
            : (meetings[other] - 1) * (Math.log(chance / rates[other]) - 1 + rates[other] / chance);
        if (worth > best && chance > rates[other]) [best, stems[stem], chances[stem]] = [worth, other, chance];
        meetings[other] = 0;
      }
    }
  });
  return { stems, chances };
}

/** Learns from `pairs` which words go together, as Moore (2002) does, and scores every cell of the band. */
export function wordEvidence([source, target]: Stems, pairs: readonly Pair[], band: Band): BeadEvidence {
  const targets = sentenceCount(target);
  const rates = Float64Array.from(typeCounts(target), (count) => count / (targets + 10));
  const { stems, chances } = partnersOf(source, target, pairs, rates);
  const rows = rowStarts(band);
  const [found, missing] = [new Float32Array(rows.at(-1)!), new Float64Array(sentenceCount(source))];
  const gains = new Float64Array(target.types.length);
  const { starts, tokens } = target;
  for (let i = 0; i < missing.length; i++) {
    const telling = sentenceTokens(source, i).filter((stem) => chances[stem] > rates[stems[stem]]);
    for (const stem of telling) {
      const absence = Math.log((1 - chances[stem]) / (1 - rates[stems[stem]]));
      missing[i] += absence;
      gains[stems[stem]] += Math.log(chances[stem] / rates[stems[stem]]) - absence;
    }
    for (let j = band.low[i], cell = rows[i]; j <= band.high[i] && j < targets; j++, cell++) {
      let total = 0;
      for (let at = starts[j]; at < starts[j + 1]; at++) total += gains[tokens[at]];
      found[cell] = total;
    }
    for (const stem of telling) gains[stems[stem]] = 0;
  }
  return (source, sourceCount, target, targetCount) => {
    let total = 0;
    for (let i = source; i < source + sourceCount; i++) {
      total += missing[i];
      const end = Math.min(target + targetCount, band.high[i] + 1);
      // A longer translation holds a word by chance more often.
      for (let j = Math.max(target, band.low[i]); j < end; j++)
        total += found[rows[i] + j - band.low[i]] * (1.2 - 0.2 * targetCount);
    }
    return WORD_WEIGHT * total;
  };
}
