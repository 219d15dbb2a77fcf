/** Forward-backward over all paths of an acyclic word lattice and all their state sequences. */
import { normalize } from "../math/vectors.ts";

/** The word of an arc that reads nothing. */
export const NO_WORD = -1;

/** Node 0 is the start. The arcs are sorted by `to`, which is above `from`; the last one leads to the end. */
export interface WordLattice {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly words: Int32Array;
}

/** Transitions are laid out as in a `Chain`, and emissions at `word * states + state`. */
export interface LatticeWeights {
  readonly states: number;
  readonly transitions: Float64Array;
  readonly emissions: Float64Array;
}

/** Holds the buffers, so that one instance serves many lattices. */
export class LatticeSums {
  /** For each node and state: the scaled weight of the paths that end so, and of their next steps into each state. */
  private readonly reached: Float64Array;
  private readonly onward: Float64Array;
  private readonly reachedSlopes: Float64Array;
  private readonly onwardSlopes: Float64Array;
  private readonly logScales: Float64Array;

  constructor(
    private readonly states: number,
    mostNodes: number,
  ) {
    const buffer = (): Float64Array => new Float64Array(mostNodes * (states + 1));
    [this.reached, this.onward, this.reachedSlopes, this.onwardSlopes] = [buffer(), buffer(), buffer(), buffer()];
    this.logScales = new Float64Array(mostNodes);
  }

  /** The log of the total weight of the paths that read a word. Adds their expected counts to `counts`. */
  total(lattice: WordLattice, weights: LatticeWeights, counts: LatticeWeights): number {
    const { states, reached, reachedSlopes } = this;
    const width = states + 1;
    const end = lattice.to[lattice.to.length - 1];
    for (const buffer of [reached, this.onward, reachedSlopes, this.onwardSlopes]) buffer.fill(0, 0, (end + 1) * width);
    this.forward(lattice, weights);
    let total = 0;
    for (let s = 0; s < states; s++) total += reached[end * width + s] * weights.transitions[s * width + states];
    for (let s = 0; s < states; s++) {
      reachedSlopes[end * width + s] = weights.transitions[s * width + states] / total;
      counts.transitions[s * width + states] += reached[end * width + s] * reachedSlopes[end * width + s];
    }
    this.backward(lattice, weights, counts);
    return this.logScales[end] + Math.log(total);
  }

  private forward({ from, to, words }: WordLattice, { transitions, emissions }: LatticeWeights): void {
    const { states, reached, onward, logScales } = this;
    const width = states + 1;
    reached[states] = 1;
    onward.set(transitions.subarray(states * width));
    for (let first = 0, arc = 0; first < to.length; first = arc) {
      const at = to[first] * width;
      let logScale = -Infinity;
      for (; arc < to.length && to[arc] === to[first]; arc++) logScale = Math.max(logScale, logScales[from[arc]]);
      for (let k = first; k < arc; k++) {
        const scale = Math.exp(logScales[from[k]] - logScale);
        const source = from[k] * width;
        if (words[k] === NO_WORD) for (let s = 0; s < width; s++) reached[at + s] += scale * reached[source + s];
        else
          for (let s = 0, row = words[k] * states; s < states; s++)
            reached[at + s] += scale * onward[source + s] * emissions[row + s];
      }
      logScales[to[first]] = logScale + Math.log(normalize(reached, at, at + width));
      for (let r = 0; r < width; r++) {
        const before = reached[at + r];
        if (before > 0) for (let s = 0; s < states; s++) onward[at + s] += before * transitions[r * width + s];
      }
    }
  }

  private backward({ from, to, words }: WordLattice, weights: LatticeWeights, counts: LatticeWeights): void {
    const { states, onward, reachedSlopes, onwardSlopes, logScales } = this;
    const width = states + 1;
    for (let arc = to.length - 1; arc >= 0; arc--) {
      if (arc === to.length - 1 || to[arc] !== to[arc + 1]) this.stepBack(to[arc], weights, counts);
      const at = to[arc] * width;
      const source = from[arc] * width;
      const scale = Math.exp(logScales[from[arc]] - logScales[to[arc]]);
      if (words[arc] === NO_WORD)
        for (let s = 0; s < width; s++) reachedSlopes[source + s] += scale * reachedSlopes[at + s];
      else
        for (let s = 0, row = words[arc] * states; s < states; s++) {
          const slope = scale * weights.emissions[row + s] * reachedSlopes[at + s];
          onwardSlopes[source + s] += slope;
          counts.emissions[row + s] += slope * onward[source + s];
        }
    }
    this.stepBack(0, weights, counts);
  }

  /** Takes the slopes back through the transitions that leave a node. */
  private stepBack(node: number, { transitions }: LatticeWeights, counts: LatticeWeights): void {
    const { states, reached, reachedSlopes, onwardSlopes } = this;
    const width = states + 1;
    for (let r = 0, at = node * width; r < width; r++) {
      const before = reached[at + r];
      if (before === 0) continue;
      let total = 0;
      for (let s = 0, row = r * width; s < states; s++) {
        const slope = transitions[row + s] * onwardSlopes[at + s];
        total += slope;
        counts.transitions[row + s] += before * slope;
      }
      reachedSlopes[at + r] += total;
    }
  }
}
