/**
 * Exact inference over the ways of cutting a sequence into spans, each in one of a few states (a semi-Markov model).
 * Weights are products, not logs; they are rescaled at each position, so a sequence may be of any length.
 */
import type { Random } from "../math/random.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
  readonly state: number;
}

export interface Path {
  readonly spans: readonly Span[];
  readonly logWeight: number;
}

/** The last spans of a path, and the share of the best path's weight that its best completion has. */
interface Ending {
  readonly span: Span;
  readonly rest?: Ending;
  readonly share: number;
}

/** One lattice serves many sequences in turn: `reset`, set `weights`, then ask. */
export class Lattice {
  length = 0;
  longest = 0;
  /** Indexed by `at`. Zero rules a span out. `reset` may replace the array. */
  weights = new Float64Array(0);
  /** Laid out like the weights, and filled by `forwardBackward`. */
  marginals = new Float64Array(0);
  /** For each position and state: the weight of all that ends there in the state, and of all that may go on into it. */
  private ended = new Float64Array(0);
  private entering = new Float64Array(0);
  /** What the weights at each position were multiplied by, beyond those at the position before. */
  private scales = new Float64Array(0);
  /** For each position and state, the chance that a span in the state starts there. */
  private started = new Float64Array(0);
  private lastTotal = 0;

  /** From state `r` to `s` is `transitions[r * (states + 1) + s]`; the extra state is the start and the end. */
  constructor(
    readonly states = 1,
    readonly transitions: Float64Array = new Float64Array((states + 1) ** 2).fill(1),
  ) {}

  /** Starts on a sequence, with every span ruled out. */
  reset(length: number, longest = length): void {
    this.length = length;
    this.longest = Math.min(longest, length);
    if (this.weights.length < this.size) {
      this.weights = new Float64Array(2 * this.size);
      this.marginals = new Float64Array(2 * this.size);
    }
    if (this.scales.length <= length) {
      const room = 2 * (length + 1);
      this.scales = new Float64Array(room);
      [this.ended, this.entering, this.started] = [0, 1, 2].map(() => new Float64Array(room * this.states));
    }
    this.weights.fill(0, 0, this.size);
  }

  /** How much of `weights` and `marginals` is in use. */
  get size(): number {
    return this.length * this.longest * this.states;
  }

  at(start: number, end: number, state = 0): number {
    return ((end - 1) * this.longest + end - start - 1) * this.states + state;
  }

  /** The log of the total weight of all paths; minus infinity if there is none. */
  logTotal(): number {
    this.forward(false);
    return this.unscaledLogTotal();
  }

  /** Fills `marginals` and returns `logTotal`. Expected transitions, times `weight`, are added to `transitionCounts`. */
  forwardBackward(transitionCounts?: Float64Array, weight = 1): number {
    const logTotal = this.logTotal();
    const { length, longest, states, weights, marginals, transitions, ended, entering, started, scales } = this;
    const width = states + 1;
    marginals.fill(0, 0, this.size);
    if (logTotal === -Infinity || length === 0) return logTotal;
    started.fill(0, 0, length * states);
    for (let end = length; end > 0; end--) {
      const here = end * states;
      for (let s = 0; s < states; s++)
        started[here + s] = started[here + s] > 0 ? started[here + s] / entering[here + s] : 0;
      for (let r = 0; r < states; r++) {
        if (ended[here + r] === 0) continue;
        let onward = 0;
        for (let s = end === length ? states : 0; s < (end === length ? width : states); s++) {
          const through = transitions[r * width + s] * (s === states ? 1 / this.lastTotal : started[here + s]);
          onward += through;
          if (transitionCounts) transitionCounts[r * width + s] += weight * through * ended[here + r];
        }
        const first = Math.max(0, end - longest);
        for (let start = end - 1, at = this.at(start, end, r); start >= first; start--, at += states) {
          onward *= scales[start + 1];
          started[start * states + r] += marginals[at] = entering[start * states + r] * weights[at] * onward;
        }
      }
    }
    if (transitionCounts) for (let s = 0; s < states; s++) transitionCounts[states * width + s] += weight * started[s];
    return logTotal;
  }

  /** The heaviest paths, best first; fewer than `most` if there are no more. */
  best(most = 1): Path[] {
    this.forward(true);
    const logWeight = this.unscaledLogTotal();
    if (this.length === 0) return [{ spans: [], logWeight }];
    const paths: Path[] = [];
    const agenda: Ending[] = [];
    // The forward weights tell exactly how well an ending can be completed, so only `most` endings are ever needed.
    const extend = (rest?: Ending): void =>
      this.eachSpanBefore(rest?.span, (start, end, state, part) => {
        const share = part * (rest?.share ?? 1);
        let place = agenda.length;
        while (place > 0 && agenda[place - 1].share < share) place--;
        if (place >= most - paths.length) return;
        agenda.splice(place, 0, { span: { start, end, state }, rest, share });
        if (agenda.length > most - paths.length) agenda.pop();
      });
    extend();
    for (let ending = agenda.shift(); ending; ending = agenda.shift()) {
      if (ending.span.start > 0) extend(ending);
      else paths.push({ spans: spansOf(ending), logWeight: logWeight + Math.log(ending.share) });
    }
    return paths;
  }

  /** A path drawn in proportion to its weight; empty if there is none. */
  sample(random: Random): Span[] {
    this.forward(false);
    const spans: Span[] = [];
    for (let next: Span | undefined; next?.start !== 0;) {
      let left = random.uniform();
      let drawn: Span | undefined;
      this.eachSpanBefore(next, (start, end, state, part) => {
        if (left >= 0) drawn = { start, end, state };
        left -= part;
      });
      if (!drawn) break;
      spans.push((next = drawn));
    }
    return spans.reverse();
  }

  /** Visits the spans that may come before `next`, or last, each with its part of the forward weight there. */
  private eachSpanBefore(
    next: Span | undefined,
    visit: (start: number, end: number, state: number, part: number) => void,
  ): void {
    const { states, weights, entering, scales } = this;
    const end = next?.start ?? this.length;
    const total = next ? entering[end * states + next.state] : this.lastTotal;
    const first = Math.max(0, end - this.longest);
    for (let state = 0; state < states && total > 0; state++) {
      let onward = this.transitions[state * (states + 1) + (next?.state ?? states)] / total;
      for (let start = end - 1; start >= first && onward > 0; start--) {
        onward *= scales[start + 1];
        const part = entering[start * states + state] * weights[this.at(start, end, state)] * onward;
        if (part > 0) visit(start, end, state, part);
      }
    }
  }

  /** Sums over paths or, with `onlyBest`, keeps the heaviest. */
  private forward(onlyBest: boolean): void {
    const { length, longest, states, weights, transitions, ended, entering, scales } = this;
    const width = states + 1;
    for (let s = 0; s < states; s++) entering[s] = transitions[states * width + s];
    this.lastTotal = length === 0 ? 1 : 0;
    for (let end = 1; end <= length; end++) {
      const here = end * states;
      const first = Math.max(0, end - longest);
      let total = 0;
      for (let s = 0; s < states; s++) {
        let weight = 0;
        for (let start = end - 1, at = this.at(start, end, s), scale = 1; start >= first; start--, at += states) {
          const through = entering[start * states + s] * weights[at] * scale;
          weight = onlyBest ? Math.max(weight, through) : weight + through;
          scale *= scales[start];
        }
        total += ended[here + s] = weight;
        entering[here + s] = 0;
      }
      scales[end] = total > 0 ? 1 / total : 1;
      for (let r = 0; r < states; r++) {
        const before = (ended[here + r] *= scales[end]);
        for (let s = 0; s < states && before > 0; s++) {
          const through = before * transitions[r * width + s];
          entering[here + s] = onlyBest ? Math.max(entering[here + s], through) : entering[here + s] + through;
        }
        if (end < length) continue;
        const through = before * transitions[r * width + states];
        this.lastTotal = onlyBest ? Math.max(this.lastTotal, through) : this.lastTotal + through;
      }
    }
  }

  private unscaledLogTotal(): number {
    let logTotal = Math.log(this.lastTotal);
    for (let end = 1; end <= this.length; end++) logTotal -= Math.log(this.scales[end]);
    return logTotal;
  }
}

function spansOf(ending: Ending): Span[] {
  const spans: Span[] = [];
  for (let link: Ending | undefined = ending; link; link = link.rest) spans.push(link.span);
  return spans;
}
