/** Alignment error rate in percent. Lines hold links `i-j`; gold `i?j` is a possible link. */
export function errorRate(lines: readonly string[], gold: readonly string[]): number {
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
  return 100 - (100 * (foundSure + foundPossible)) / (proposed + sure);
}
