/** A share in whole percent. */
export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A model's probability, which is never shown as certainty. */
export function chance(probability: number): string {
  return percent(Math.min(probability, 0.99));
}
