/**
 * Forward-backward for the alignment HMM of Vogel, Ney and Tillmann (1996), with the null states of Och and Ney (2003).
 * Each word of one sentence (a step) chooses a word of the other (a state) or none. All long jumps in one direction
 * share a weight, so a step takes linear time where the general chain would take quadratic time.
 */

/** Jumps of up to this many words have weights of their own. The loops below are written out for this value. */
export const REACH = 3;
/** Far back, each near jump, and far ahead. */
export const JUMP_KINDS = 2 * REACH + 3;
const FAR_AHEAD = JUMP_KINDS - 1;

/** An expected count that is not worth adding. */
export const NEGLIGIBLE = 0.003;

export function jumpKind(distance: number): number {
  return Math.max(0, Math.min(FAR_AHEAD, distance + REACH + 1));
}

/** Buffers for one sentence pair at a time. Place 0 is the start, place `s + 1` is state `s`, and the end follows. */
export class Lattice {
  /** The weight of state `s` at step `t` is at `t * states + s`. `infer` turns them into posteriors. */
  readonly weights: Float64Array;
  /** For each step, the weight of choosing no word. */
  readonly nulls: Float64Array;
  /** For each place, the weight of one jump of each kind from it. */
  readonly jumps: Float64Array;
  /** Laid out like `jumps`: `infer` fills in how often each is expected. */
  readonly jumpCounts: Float64Array;
  private readonly forward: Float64Array;
  private readonly arriving: Float64Array;
  private readonly scales: Float64Array;
  private readonly backward: Float64Array;
  private readonly onward: Float64Array;
  private readonly tails: Float64Array;

  constructor(longest: number) {
    const places = longest + 2 * REACH + 2;
    this.weights = new Float64Array(longest * longest);
    this.nulls = new Float64Array(longest);
    this.jumps = new Float64Array(places * JUMP_KINDS);
    this.jumpCounts = new Float64Array(places * JUMP_KINDS);
    this.forward = new Float64Array(places * places);
    this.arriving = new Float64Array(longest * longest);
    this.scales = new Float64Array(places);
    this.backward = new Float64Array(places);
    this.onward = new Float64Array(places);
    this.tails = new Float64Array(places);
  }

  /** Returns the log of the total weight. */
  infer(steps: number, states: number): number {
    const { forward, jumps, jumpCounts, backward, scales } = this;
    forward.fill(0, 0, states + 1)[0] = 1;
    let logTotal = 0;
    for (let t = 0; t < steps; t++) logTotal += Math.log((scales[t] = this.stepForward(t, states)));

    jumpCounts.fill(0, 0, (states + 1) * JUMP_KINDS);
    const last = steps * (states + 1);
    let ending = 0;
    for (let place = 0; place <= states; place++)
      ending += forward[last + place] * jumps[place * JUMP_KINDS + jumpKind(states + 1 - place)];
    for (let place = 0; place <= states; place++) {
      const jump = place * JUMP_KINDS + jumpKind(states + 1 - place);
      backward[place] = jumps[jump] / ending;
      jumpCounts[jump] = forward[last + place] / ending;
    }
    for (let t = steps - 1; t >= 0; t--) this.stepBackward(t, states);
    for (let jump = 0; jump < (states + 1) * JUMP_KINDS; jump++) jumpCounts[jump] *= jumps[jump];
    return logTotal + Math.log(ending);
  }

  /** A null state remembers its place, and jumps as that place would, so the two share one forward value. */
  private stepForward(t: number, states: number): number {
    const { forward, jumps, weights, arriving, onward: sums } = this;
    const before = t * (states + 1);
    const after = before + states + 1;
    // A sliding window over the seven places within reach. `sums` is shifted by REACH, so that it needs no bounds.
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = 0,
      f = 0;
    for (let place = 0, row = 0, farAhead = 0; place <= states; place++, row += JUMP_KINDS) {
      const mass = forward[before + place];
      sums[place] = a + mass * jumps[row + 1];
      a = b + mass * jumps[row + 2];
      b = c + mass * jumps[row + 3];
      c = d + mass * jumps[row + 4];
      d = e + mass * jumps[row + 5];
      e = f + mass * jumps[row + 6];
      f = farAhead + mass * jumps[row + 7];
      farAhead += mass * jumps[row + FAR_AHEAD];
    }
    sums[states + 1] = a;
    sums[states + 2] = b;
    sums[states + 3] = c;
    const nullWeight = this.nulls[t];
    let total = (forward[after] = forward[before] * nullWeight);
    for (let place = states, cell = (t + 1) * states - 1, farBack = 0; place > 0; place--, cell--) {
      const far = place + REACH + 1;
      if (far <= states) farBack += forward[before + far] * jumps[far * JUMP_KINDS];
      const arrived = (arriving[cell] = sums[place + REACH] + farBack);
      total += forward[after + place] = arrived * weights[cell] + forward[before + place] * nullWeight;
    }
    for (let place = 0, scale = 1 / total; place <= states; place++) forward[after + place] *= scale;
    return total;
  }

  private stepBackward(t: number, states: number): void {
    const { forward, jumps, jumpCounts, weights, arriving, backward, onward, tails } = this;
    const scale = 1 / this.scales[t];
    const nullWeight = this.nulls[t] * scale;
    for (let at = 0; at <= REACH; at++) onward[at] = onward[states + REACH + 1 + at] = tails[states + 1 + at] = 0;
    for (let place = states, cell = (t + 1) * states - 1, tail = 0; place > 0; place--, cell--) {
      const weight = weights[cell] * backward[place] * scale;
      weights[cell] = arriving[cell] * weight;
      tails[place] = tail += onward[place + REACH] = weight;
    }
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = onward[REACH + 1],
      f = onward[REACH + 2],
      g = onward[REACH + 3];
    for (let place = 0, row = 0, farBack = 0; place <= states; place++, row += JUMP_KINDS) {
      const farAhead = tails[place + REACH + 1];
      const near =
        a * jumps[row + 1] +
        b * jumps[row + 2] +
        c * jumps[row + 3] +
        d * jumps[row + 4] +
        e * jumps[row + 5] +
        f * jumps[row + 6] +
        g * jumps[row + 7];
      const jumping = near + farBack * jumps[row] + farAhead * jumps[row + FAR_AHEAD];
      backward[place] = backward[place] * nullWeight + jumping;
      const mass = forward[t * (states + 1) + place];
      if (mass * jumping > NEGLIGIBLE) {
        for (let kind = 1; kind < FAR_AHEAD; kind++) jumpCounts[row + kind] += onward[place + kind - 1] * mass;
        jumpCounts[row] += farBack * mass;
        jumpCounts[row + FAR_AHEAD] += farAhead * mass;
      }
      farBack += a;
      a = b;
      b = c;
      c = d;
      d = e;
      e = f;
      f = g;
      g = onward[place + 2 * REACH + 1];
    }
  }
}
