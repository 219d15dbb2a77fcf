/** Limited-memory BFGS (Liu and Nocedal 1989), with a backtracking line search. */
import type { Run } from "../run.ts";
import { addScaled, dot } from "./vectors.ts";

/** Returns the value at `point`, and adds the gradient to `gradient`, which arrives as zeros. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export interface LbfgsOptions {
  readonly iterations: number;
  /** Stop when a step gains less than this share of the value. */
  readonly tolerance?: number;
  readonly memory?: number;
}

interface Correction {
  readonly step: Float64Array;
  readonly gradientChange: Float64Array;
  readonly curvature: number;
}

const SUFFICIENT_DECREASE = 1e-4;
const MOST_HALVINGS = 30;

/** Moves `point` to a minimum of `objective`, and returns the value there. */
export function minimize(objective: Objective, point: Float64Array, options: LbfgsOptions, run: Run): number {
  const { iterations, tolerance = 1e-5, memory = 6 } = options;
  const [gradient, trialGradient, trial, direction] = Array.from({ length: 4 }, () => new Float64Array(point.length));
  const corrections: Correction[] = [];
  let value = objective(point, gradient);
  for (let iteration = 0; iteration < iterations; iteration++) {
    fillDirection(direction, gradient, corrections);
    const slope = dot(direction, gradient);
    if (!(slope < 0)) break;
    let trialValue: number;
    for (let rate = 1, halvings = 0; ; rate /= 2) {
      trial.set(point);
      addScaled(trial, direction, rate);
      trialValue = objective(trial, trialGradient.fill(0));
      if (trialValue <= value + SUFFICIENT_DECREASE * rate * slope) break;
      if (++halvings === MOST_HALVINGS) return value;
    }
    const reused = corrections.length === memory ? corrections.shift() : undefined;
    const step = difference(trial, point, reused?.step);
    const gradientChange = difference(trialGradient, gradient, reused?.gradientChange);
    const curvature = dot(step, gradientChange);
    if (curvature > 0) corrections.push({ step, gradientChange, curvature });
    const gain = value - trialValue;
    point.set(trial);
    gradient.set(trialGradient);
    value = trialValue;
    run.report((iteration + 1) / iterations, value);
    if (gain <= tolerance * Math.abs(value)) break;
  }
  return value;
}

function difference(a: Float64Array, b: Float64Array, out: Float64Array = new Float64Array(a.length)): Float64Array {
  for (let at = 0; at < a.length; at++) out[at] = a[at] - b[at];
  return out;
}

/** The two-loop recursion. With no history it gives a unit step down the gradient. */
function fillDirection(direction: Float64Array, gradient: Float64Array, corrections: readonly Correction[]): void {
  direction.set(gradient);
  const shares = new Float64Array(corrections.length);
  for (let k = corrections.length - 1; k >= 0; k--) {
    shares[k] = dot(corrections[k].step, direction) / corrections[k].curvature;
    addScaled(direction, corrections[k].gradientChange, -shares[k]);
  }
  const last = corrections.at(-1);
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.sqrt(dot(gradient, gradient));
  for (let at = 0; at < direction.length; at++) direction[at] *= -scale;
  corrections.forEach(({ step, gradientChange, curvature }, k) => {
    addScaled(direction, step, -shares[k] - dot(gradientChange, direction) / curvature);
  });
}
