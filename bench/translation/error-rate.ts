/** Alignment error rate, precision and recall in percent. Lines hold links `i-j`; gold `i?j` is a possible link. */
export function scoreLinks(
  lines: readonly string[],
  gold: readonly string[],
): { errorRate: number; precision: number; recall: number } {
  let [proposed, sure, foundSure, foundPossible] = [0, 0, 0, 0];
  gold.forEach((line, at) => {
    const wanted = new Set(line.match(/\S+/g));
    sure += [...wanted].filter((link) => link.includes("-")).length;
    for (const link of lines[at].match(/\S+/g) ?? []) {
      proposed++;
      if (wanted.has(link)) foundSure++;
      if (wanted.has(link) || wanted.has(link.replace("-", "?"))) foundPossible++;
    }
  });
  return {
    errorRate: 100 - (100 * (foundSure + foundPossible)) / (proposed + sure),
    precision: (100 * foundPossible) / proposed,
    recall: (100 * foundSure) / sure,
  };
}
