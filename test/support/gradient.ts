import { expect } from "vitest";

/** Compares an objective's gradient with central differences. */
export function expectTrueGradient(
  objective: (point: Float64Array, gradient: Float64Array) => number,
  point: Float64Array,
) {
  const gradient = new Float64Array(point.length);
  objective(point, gradient);
  const valueAt = (at: number, step: number) =>
    objective(point.with(at, point[at] + step), new Float64Array(point.length));
  gradient.forEach((slope, at) => expect(slope).toBeCloseTo((valueAt(at, 1e-5) - valueAt(at, -1e-5)) / 2e-5, 4));
}
