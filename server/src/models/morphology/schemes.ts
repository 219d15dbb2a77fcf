/** ParaMor's search and clustering. */
import { Vocabulary } from "../../corpus/text.ts";
import type { Run } from "../run.ts";
import { addTo, highest, listUnder } from "./tallies.ts";

/** Every stem occurs with every suffix. */
export interface Scheme {
  readonly suffixes: readonly string[];
  readonly stems: readonly string[];
}

export interface Cluster {
  readonly schemes: readonly Scheme[];
  readonly suffixes: ReadonlySet<string>;
  /** The words that it licenses, each with its cut, by number. */
  readonly words: ReadonlySet<number>;
  /** How many more of its schemes are large than small. */
  readonly surplus: number;
}

/** A suffix is added only if it keeps more than this share of the stems. */
const LEAST_STEM_RATIO = 0.25;

export interface Search {
  readonly schemes: readonly Scheme[];
  readonly stemsOfSuffix: ReadonlyMap<string, ReadonlySet<string>>;
}

export function searchSchemes(words: readonly string[], shortestStem: number, run: Run): Search {
  const lists = new Map<string, string[]>();
  for (const word of words)
    for (let cut = shortestStem; cut <= word.length; cut++) listUnder(lists, word.slice(cut), word.slice(0, cut));
  // A scheme needs more stems than suffixes, so at least three.
  const stemsOfSuffix = new Map(
    [...lists].flatMap(([suffix, stems]) => (stems.length > 2 ? [[suffix, new Set(stems)]] : [])),
  );
  const suffixesOfStem = new Map<string, string[]>();
  for (const [suffix, stems] of stemsOfSuffix) for (const stem of stems) listUnder(suffixesOfStem, stem, suffix);

  const visited = new Set<string>();
  const climb = (scheme: Scheme): Scheme[] => {
    const key = scheme.suffixes.toSorted().join("\0");
    if (visited.has(key)) return [];
    visited.add(key);
    const kept = new Map<string, number>();
    for (const stem of scheme.stems) for (const suffix of suffixesOfStem.get(stem) ?? []) addTo(kept, suffix);
    const least = Math.max(LEAST_STEM_RATIO * scheme.stems.length, scheme.suffixes.length + 1);
    const [next] = highest(
      [...kept].filter(([suffix, stems]) => stems > least && !scheme.suffixes.includes(suffix)),
      1,
    );
    if (next === undefined) return scheme.suffixes.length > 1 ? [scheme] : [];
    const stems = scheme.stems.filter((stem) => stemsOfSuffix.get(next)?.has(stem));
    return climb({ suffixes: [...scheme.suffixes, next], stems });
  };
  const schemes = [...stemsOfSuffix].flatMap(([suffix, stems], done) => {
    if (done % 100 === 0) run.report(done / stemsOfSuffix.size / 2);
    return suffix === "" ? [] : climb({ suffixes: [suffix], stems: [...stems] });
  });
  return { schemes, stemsOfSuffix };
}

/**
 * Bottom-up, by the cosine of the licensed words. Any two suffixes of a cluster must share a stem, and each large
 * scheme may bring in one small one. Clusters that are each other's nearest merge in the same round.
 */
export function clusterSchemes({ schemes, stemsOfSuffix }: Search, large: number, run: Run): Cluster[] {
  const numbers = new Vocabulary();
  let clusters = schemes.map((scheme): Cluster => {
    const words = new Set(scheme.stems.flatMap((stem) => scheme.suffixes.map((end) => numbers.add(`${stem}\0${end}`))));
    return { schemes: [scheme], suffixes: new Set(scheme.suffixes), words, surplus: words.size >= large ? 1 : -1 };
  });
  const shareStem = (a: string, b: string): boolean => {
    const [fewer, more] = [stemsOfSuffix.get(a), stemsOfSuffix.get(b)].sort((x, y) => (x?.size ?? 0) - (y?.size ?? 0));
    for (const stem of fewer ?? []) if (more?.has(stem)) return true;
    return false;
  };
  const mayMerge = (a: Cluster, b: Cluster): boolean =>
    a.surplus + b.surplus >= 0 &&
    [...a.suffixes].every((own) => b.suffixes.has(own) || [...b.suffixes].every((other) => shareStem(own, other)));
  for (let before = Infinity; clusters.length < before;) {
    run.report(1 - clusters.length / schemes.length / 2);
    before = clusters.length;
    const nearest = nearestClusters(clusters, mayMerge);
    clusters = clusters.flatMap((cluster, at, all) => {
      if (nearest[nearest[at]] !== at) return [cluster];
      return at < nearest[at] ? [merged(cluster, all[nearest[at]])] : [];
    });
  }
  return clusters;
}

/** For each cluster, the most similar one that it may merge with, or -1. */
function nearestClusters(clusters: readonly Cluster[], mayMerge: (a: Cluster, b: Cluster) => boolean): number[] {
  const holders: number[][] = [];
  clusters.forEach(({ words }, at) => words.forEach((word) => (holders[word] ??= []).push(at)));
  const shared = new Int32Array(clusters.length);
  return clusters.map((cluster, at) => {
    const others: number[] = [];
    for (const word of cluster.words) for (const other of holders[word]) if (shared[other]++ === 0) others.push(other);
    const cosine = (other: number): number => shared[other] / Math.sqrt(clusters[other].words.size);
    others.sort((a, b) => cosine(b) - cosine(a) || a - b);
    for (const other of others) shared[other] = 0;
    return others.find((other) => other !== at && mayMerge(cluster, clusters[other])) ?? -1;
  });
}

function merged(a: Cluster, b: Cluster): Cluster {
  return {
    schemes: [...a.schemes, ...b.schemes],
    suffixes: new Set([...a.suffixes, ...b.suffixes]),
    words: new Set([...a.words, ...b.words]),
    surplus: a.surplus + b.surplus,
  };
}
