/** The methods of word segmentation that need no labels. */
import { evenParts, partOf, type Run } from "../run.ts";
import { mdlBoundaries } from "./mdl.ts";
import { penalisedBoundaries } from "./penalised.ts";
import { learnedSpelling, uniformSpelling } from "./spelling.ts";
import { Utterances, type Utterance } from "./utterances.ts";
import { WordProcess, type Concentrations } from "./word-process.ts";

/** The settings of Goldwater, Griffiths and Johnson (2009). */
const DP = { words: 20, stop: 0.5 };
const HDP = { words: 3000, bigrams: 100, stop: 0.2 };
/** For the model that judges a segmentation. */
const JUDGE: Concentrations = { words: 2000, bigrams: 30 };

const SWEEPS = { dp: 60, hdp: 200, best: 24 };
const FIRST_EXPONENT = 1.5;
const EXPONENT_STEPS = [0.1, 0.05];
const [LEAST_EXPONENT, MOST_EXPONENT] = [1.1, 2];

/** Each boundary's share of the samples in the second half of the sweeps. */
function sampled(process: WordProcess, sweeps: number, run: Run): Float32Array {
  const shares = new Float32Array(process.ends.length);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    process.sweep();
    if (sweep >= sweeps / 2) process.ends.forEach((end, at) => (shares[at] += end / (sweeps / 2)));
    run.report((sweep + 1) / sweeps);
  }
  return shares;
}

/** How long words are differs from one language to the next, so the bigram model's code length chooses the penalty. */
function bestPenalised(utterances: Utterances, run: Run): Float32Array {
  let tries = 0;
  const attempt = (exponent: number): { exponent: number; boundaries: Float32Array; cost: number } => {
    const boundaries = penalisedBoundaries(utterances, exponent, partOf(run, 1 - 0.8 ** tries, 1 - 0.8 ** ++tries));
    const ends = utterances.endsFrom(boundaries);
    const judge = new WordProcess(
      utterances,
      learnedSpelling(utterances, utterances.wordCounts(ends)),
      JUDGE,
      run.random,
    );
    return { exponent, boundaries, cost: judge.start(ends) };
  };
  let best = attempt(FIRST_EXPONENT);
  for (const step of EXPONENT_STEPS) {
    const from = best;
    for (const direction of [1, -1]) {
      for (let isBetter = best === from; isBetter;) {
        const exponent = best.exponent + direction * step;
        const next = exponent >= LEAST_EXPONENT && exponent <= MOST_EXPONENT ? attempt(exponent) : best;
        isBetter = next.cost < best.cost && step === EXPONENT_STEPS[0];
        if (next.cost < best.cost) best = next;
      }
    }
  }
  return best.boundaries;
}

/** A sampler that moves one utterance at a time seldom changes a frequent word, so the bigram models start from EM. */
function bigramBoundaries(utterances: Utterances, isPlain: boolean, run: Run): Float32Array {
  const ends = utterances.endsFrom(bestPenalised(utterances, partOf(run, 0, 0.4)));
  const base = isPlain
    ? uniformSpelling(utterances, HDP.stop)
    : learnedSpelling(utterances, utterances.wordCounts(ends));
  const process = new WordProcess(utterances, base, HDP, run.random);
  process.start(ends);
  return sampled(process, isPlain ? SWEEPS.hdp : SWEEPS.best, partOf(run, 0.4, 1));
}

const METHODS = {
  dp: (utterances, run) =>
    sampled(new WordProcess(utterances, uniformSpelling(utterances, DP.stop), DP, run.random), SWEEPS.dp, run),
  hdp: (utterances, run) => bigramBoundaries(utterances, true, run),
  mdl: (utterances, run) => Float32Array.from(mdlBoundaries(utterances, run)),
  best: (utterances, run) => bigramBoundaries(utterances, false, run),
} satisfies Record<string, (utterances: Utterances, run: Run) => Float32Array>;

export type Method = keyof typeof METHODS;

export const NAMED_METHODS: readonly Method[] = ["dp", "hdp", "mdl"];

/** A longer text is learned in parts of at most this size, so that memory stays level. */
export const LETTERS_AT_ONCE = 200_000;

/** For each grapheme of each text, the chance that a word ends with it. `examples` are segmented already. */
export function segment(
  texts: readonly string[],
  examples: readonly Utterance[],
  method: Method,
  run: Run,
): Float32Array[] {
  return evenParts(texts, ({ length }) => length, LETTERS_AT_ONCE).flatMap((part, at, { length }) => {
    const utterances = new Utterances([...part, ...examples]);
    const boundaries = METHODS[method](utterances, partOf(run, at / length, (at + 1) / length));
    const { starts } = utterances.text;
    return part.map((_, text) => boundaries.subarray(starts[text], starts[text + 1]));
  });
}
