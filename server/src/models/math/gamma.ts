/** By recurrence up to where Stirling's series is good to ten digits. For positive arguments. */
const SERIES_FROM = 7;

export function logGamma(x: number): number {
  let product = 1;
  for (; x < SERIES_FROM; x++) product *= x;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

export function digamma(x: number): number {
  let shift = 0;
  for (; x < SERIES_FROM; x++) shift += 1 / x;
  const r = 1 / (x * x);
  return Math.log(x) - 0.5 / x - r * (1 / 12 - r * (1 / 120 - r * (1 / 252 - r / 240))) - shift;
}
