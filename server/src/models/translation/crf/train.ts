/** Trains the alignment CRF online in both directions, with an L1 penalty that leaves most weights at zero. */
import { partOf, type Run } from "../../run.ts";
import { induceClasses } from "../../tagging/methods/classes.ts";
import { alignByAgreement } from "../agreement.ts";
import { LONGEST_SENTENCE, roundsFor, toBitext, type Bitext, type Guidance } from "../bitext.ts";
import { findCandidates, SIMPLER_MODEL_FEATURE, type Knowledge } from "./features.ts";
import { AlignmentCrf } from "./model.ts";

const CLASSES = 30;
const CELLS = 6e6;
const RATE = 0.1;
/** A feature has no weight until the sum of its slopes passes this. */
const L1 = 0.5;

/** AdaGrad with regularised dual averaging (Duchi, Hazan and Singer 2011), which makes exact zeros. */
export class SparseDescent {
  private readonly starts: Float64Array;
  private readonly slopes: Float64Array;
  private readonly squares: Float64Array;

  /** It changes `weights`, and pulls them towards where they are now. */
  constructor(private readonly weights: Float64Array) {
    this.starts = weights.slice();
    this.slopes = new Float64Array(weights.length);
    this.squares = new Float64Array(weights.length).fill(1);
  }

  readonly addSlope = (feature: number, slope: number): void => {
    const total = (this.slopes[feature] += slope);
    const excess = Math.sign(total) * Math.max(0, Math.abs(total) - L1);
    this.weights[feature] =
      this.starts[feature] - (RATE * excess) / Math.sqrt((this.squares[feature] += slope * slope));
  };
}

/** For each cell, the posterior that its target word chooses its source word. */
function alignOneWay(bitext: Bitext, knowledge: Knowledge, run: Run): Float32Array {
  const crf = new AlignmentCrf(bitext, findCandidates(bitext, knowledge), LONGEST_SENTENCE);
  crf.weights[SIMPLER_MODEL_FEATURE] = 1;
  const { addSlope } = new SparseDescent(crf.weights);
  const posteriors = new Float32Array(knowledge.posteriors.length);
  const passes = roundsFor(bitext, CELLS, 2, 3);
  for (let pass = 1; pass <= passes; pass++) {
    let loss = 0;
    for (const grid of run.random.shuffle([...bitext.grids])) {
      const { firstCell, rows, columns } = grid;
      loss += crf.loss(grid, addSlope);
      for (let i = 0, cell = firstCell; i < rows; i++)
        for (let j = 0; j < columns; j++) posteriors[cell++] = crf.lattice.weights[j * rows + i];
    }
    run.report(pass / passes, -loss);
  }
  return posteriors;
}

/** The cells of the same grids with source and target exchanged. */
function turned({ grids }: Bitext, cells: Float32Array): Float32Array {
  const result = new Float32Array(cells.length);
  for (const { firstCell, rows, columns } of grids)
    for (let i = 0, cell = firstCell; i < rows; i++)
      for (let j = 0; j < columns; j++) result[firstCell + j * rows + i] = cells[cell++];
  return result;
}

export function alignByCrf(bitext: Bitext, guidance: Guidance, run: Run): Float32Array {
  const { source, target } = bitext;
  const posteriors = alignByAgreement(bitext, guidance, partOf(run, 0, 0.2));
  const [sourceClasses, targetClasses] = [source, target].map((text) =>
    induceClasses(text, CLASSES, partOf(run, 0.2, 0.2)),
  );
  const { dictionary } = guidance;
  const forward = alignOneWay(bitext, { posteriors, dictionary, sourceClasses, targetClasses }, partOf(run, 0.2, 0.6));
  const swapped = toBitext(target, source);
  const knowledge: Knowledge = {
    posteriors: turned(bitext, posteriors),
    dictionary: dictionary?.map(([word, other]) => [other, word]),
    sourceClasses: targetClasses,
    targetClasses: sourceClasses,
  };
  const reverse = turned(swapped, alignOneWay(swapped, knowledge, partOf(run, 0.6, 1)));
  return forward.map((posterior, cell) => (posterior + reverse[cell]) / 2);
}
