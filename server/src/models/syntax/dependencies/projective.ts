/** Inside and outside over trees without crossing arcs, on the split-head chart of Eisner and Satta (1999). */
import { exponentiate, partsOfTree, type Heads } from "./arcs.ts";

/** What a word can do on each side: take no dependent, take a first one, and take one more. */
export const [NONE, FIRST, FURTHER] = [0, 1, 2];
export const [LEFT, RIGHT] = [0, 1];
export const VALENCES = 3;

/** The parts of a tree are its arcs, followed by each word's valences. */
export function partCount(n: number): number {
  return n * n + 2 * VALENCES * n;
}

export function valenceAt(n: number, word: number, side: number): number {
  return n * n + (2 * word + side) * VALENCES;
}

/** The parts of a whole tree, each as often as it has it. Undefined if a head is undecided or two arcs cross. */
export function projectiveParts(heads: Heads): number[] | undefined {
  const [n, parts] = [heads.length, partsOfTree(heads)];
  if (!parts || heads.some((_, word) => spansOutsider(heads, word))) return undefined;
  const taken = new Int32Array(2 * n);
  heads.forEach((head, word) => {
    const side = word < head ? LEFT : RIGHT;
    if (head !== word) parts.push(valenceAt(n, head, side) + (taken[2 * head + side]++ === 0 ? FIRST : FURTHER));
  });
  taken.forEach((count, at) => count === 0 && parts.push(valenceAt(n, at >> 1, at & 1) + NONE));
  return parts;
}

/** Whether a word under this word's arc is the root, or has its head beyond the arc. */
function spansOutsider(heads: Heads, word: number): boolean {
  const [start, end] = [Math.min(word, heads[word]), Math.max(word, heads[word])];
  for (let at = start + 1; at < end; at++) if (heads[at] === at || heads[at] < start || heads[at] > end) return true;
  return false;
}

/** Each table has a cell for a side, a head, and the far end of the span. */
interface Chart {
  /** The far end is a dependent of the head, and still lacks its own far half. */
  readonly linked: Float64Array;
  /** The head takes no more dependents on this side. */
  readonly closed: Float64Array;
  /** The head is about to take one. */
  readonly open: Float64Array;
}

/** Room for an inside and an outside chart, which every call reuses. */
const cellsOf = { inside: new Float64Array(0), outside: new Float64Array(0) };

function emptyChart(n: number, use: keyof typeof cellsOf): Chart {
  const size = 2 * n * n;
  if (cellsOf[use].length < 3 * size) cellsOf[use] = new Float64Array(3 * size);
  const cells = cellsOf[use].fill(0, 0, 3 * size);
  return { linked: cells.subarray(0, size), closed: cells.subarray(size, 2 * size), open: cells.subarray(2 * size) };
}

function inside(weights: Float64Array, n: number): Chart {
  const chart = emptyChart(n, "inside");
  const { linked, closed, open } = chart;
  for (let width = 0; width < n; width++) {
    for (let side = LEFT; side <= RIGHT; side++) {
      const step = 2 * side - 1;
      for (let head = side === LEFT ? width : 0, last = head + n - width; head < last; head++) {
        const end = head + step * width;
        const row = (side * n + head) * n;
        const facing = ((1 - side) * n + end) * n;
        const valence = valenceAt(n, head, side);
        if (width === 0) {
          closed[row + head] = weights[valence + NONE];
          open[row + head] = weights[valence + FIRST];
          continue;
        }
        let total = 0;
        for (let k = head; k !== end; k += step) total += open[row + k] * closed[facing + k + step];
        linked[row + end] = total * weights[end * n + head];
        total = 0;
        for (let k = end; k !== head; k -= step) total += linked[row + k] * closed[(side * n + k) * n + end];
        closed[row + end] = total;
        open[row + end] = total * weights[valence + FURTHER];
      }
    }
  }
  return chart;
}

/** Passes the derivatives in `outer` down the chart, and overwrites each weight with its expected count. */
function outside(weights: Float64Array, n: number, { linked, closed, open }: Chart, outer: Chart): void {
  const further = new Float64Array(2 * n);
  for (let width = n - 1; width >= 0; width--) {
    for (let side = LEFT; side <= RIGHT; side++) {
      const step = 2 * side - 1;
      for (let head = side === LEFT ? width : 0, last = head + n - width; head < last; head++) {
        const end = head + step * width;
        const row = (side * n + head) * n;
        const facing = ((1 - side) * n + end) * n;
        const valence = valenceAt(n, head, side);
        if (width === 0) {
          weights[valence + NONE] *= outer.closed[row + head];
          weights[valence + FIRST] *= outer.open[row + head];
          weights[valence + FURTHER] = further[side * n + head];
          continue;
        }
        further[side * n + head] += outer.open[row + end] * open[row + end];
        const ofSpan = outer.closed[row + end] + outer.open[row + end] * weights[valence + FURTHER];
        for (let k = end; k !== head; k -= step) {
          const rest = (side * n + k) * n + end;
          outer.linked[row + k] += ofSpan * closed[rest];
          outer.closed[rest] += ofSpan * linked[row + k];
        }
        const ofLink = outer.linked[row + end] * weights[end * n + head];
        for (let k = head; k !== end; k += step) {
          outer.open[row + k] += ofLink * closed[facing + k + step];
          outer.closed[facing + k + step] += ofLink * open[row + k];
        }
        weights[end * n + head] = outer.linked[row + end] * linked[row + end];
      }
    }
  }
}

/** Below this the trees' total weight has no usable inverse, and every count comes out as zero. */
const LEAST_TOTAL = 1e-290;

/** Overwrites the parts' scores with their expected counts, and returns the log of the normaliser. */
export function projectiveMarginals(parts: Float64Array, n: number): number {
  const logScale = exponentiate(parts, n);
  for (let at = n * n; at < parts.length; at++) parts[at] = Math.exp(parts[at]);
  const [chart, outer] = [inside(parts, n), emptyChart(n, "outside")];
  const halvesOf = (root: number): [number, number] => [root * n, (n + root) * n + n - 1];
  let total = 0;
  for (let root = 0; root < n; root++) {
    const [left, right] = halvesOf(root);
    total += parts[root * n + root] * chart.closed[left] * chart.closed[right];
  }
  for (let root = 0; root < n; root++) {
    const [left, right] = halvesOf(root);
    const share = total > LEAST_TOTAL ? parts[root * n + root] / total : 0;
    outer.closed[left] = share * chart.closed[right];
    outer.closed[right] = share * chart.closed[left];
    parts[root * n + root] = outer.closed[left] * chart.closed[left];
  }
  outside(parts, n, chart, outer);
  return logScale + Math.log(total);
}
