/** Level 2: the basic tree and the enhanced graph. */
import { RELATIONS } from "./labels.ts";
import { mainType, type Report, type Row, type Rows } from "./rows.ts";

export const NO_HEAD = -1;

const ENHANCED_EDGE = /^\d+(\.[1-9]\d*)?:./;
const ENHANCED_RELATION = /^[a-z]+(:[a-z]+)?(:[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(_[\p{Ll}\p{Lm}\p{Lo}\p{M}]+)*)?(:[a-z]+)?$/u;

/** A word on a cycle, or 0. */
function wordOnCycle(heads: Int32Array): number {
  const visitedFrom = new Int32Array(heads.length);
  for (let start = 1; start < heads.length; start++) {
    let word = start;
    for (; word > 0 && visitedFrom[word] === 0; word = heads[word]) visitedFrom[word] = start;
    if (word > 0 && visitedFrom[word] === start) return word;
  }
  return 0;
}

/** The head of each word, by ID, if those that are given can be part of a tree. */
export function readTree({ rows, words }: Rows, report: Report): Int32Array | undefined {
  const heads = new Int32Array(words.length + 1).fill(NO_HEAD);
  const count = report.problems.length;
  words.forEach((word, at) => {
    const place = [word, "head"] as const;
    if (word.head === "_") {
      if (report.requires("head")) report.impossible(place, "invalid-head", "This word has no head.");
    } else if (!/^(0|[1-9]\d*)$/.test(word.head))
      report.impossible(place, "invalid-head", `A head is a word's ID or 0, not "${word.head}".`);
    else if (Number(word.head) > words.length)
      report.impossible(place, "unknown-head", `There is no word ${word.head} in this sentence.`);
    else if (word.head === word.id) report.impossible(place, "head-self-loop", "A word cannot be its own head.");
    else heads[at + 1] = Number(word.head);
  });
  if (report.problems.length > count) return undefined;
  const roots = words.filter(({ head }) => head === "0").map(({ id }) => id);
  const looped = wordOnCycle(heads);
  if (roots.length > 1)
    report.invalid(
      rows[0].line,
      "multiple-roots",
      `Words ${roots.join(" and ")} have the head 0, but a sentence has one root.`,
    );
  else if (looped)
    report.impossible(
      rows[0].line,
      "non-tree",
      `Following the heads from word ${looped} leads back to it, and never to the root.`,
    );
  return report.problems.length > count ? undefined : heads;
}

export interface Edge {
  readonly row: Row;
  readonly head: string;
  readonly relation: string;
}

function byHeadAndRelation(a: Edge, b: Edge): number {
  const [[aWord, aEmpty = 0], [bWord, bEmpty = 0]] = [a, b].map(({ head }) => head.split(".").map(Number));
  return aWord - bWord || aEmpty - bEmpty || Number(a.relation > b.relation) - Number(a.relation < b.relation);
}

function readEdges(row: Row, ids: ReadonlySet<string>, report: Report): Edge[] | undefined {
  const place = [row, "deps"] as const;
  const edges: Edge[] = [];
  for (const item of row.deps.includes("|") ? row.deps.split("|") : [row.deps]) {
    const colon = item.indexOf(":");
    const head = item.slice(0, colon);
    const relation = item.slice(colon + 1);
    if (!ENHANCED_EDGE.test(item))
      return void report.invalid(place, "invalid-deps", `"${item}" is not a head and a relation, such as 2:nsubj.`);
    if (!ids.has(head))
      return void report.impossible(place, "unknown-ehead", `There is no node ${head} in this sentence.`);
    if (head === row.id) report.impossible(place, "deps-self-loop", "A node cannot be its own head.");
    edges.push({ row, head, relation });
    if (RELATIONS.has(relation)) continue;
    if (!ENHANCED_RELATION.test(relation))
      report.unfinished(
        place,
        "invalid-edeprel",
        `"${relation}" is not an enhanced relation. Write it in small letters, as obl:in.`,
      );
    else if (!RELATIONS.has(mainType(relation)) && relation !== "ref")
      report.unfinished(place, "unknown-eudeprel", `"${mainType(relation)}" is not one of UD's relations.`);
  }
  if (edges.length > 1) {
    const sorted = edges.toSorted(byHeadAndRelation).map(({ head, relation }) => `${head}:${relation}`);
    const fix = [...new Set(sorted)].join("|");
    if (fix.length < row.deps.length)
      report.invalid(place, "repeated-deps", "The same head and relation are given twice.", fix);
    else if (fix !== row.deps)
      report.invalid(place, "unsorted-deps", "Enhanced relations go in the order of their heads.", fix);
  }
  return edges;
}

/** The edges of the enhanced graph; none if the sentence has no such graph. */
export function readGraph({ rows }: Rows, report: Report): Edge[] {
  if (!rows.some(({ kind, deps }) => kind === "empty" || deps !== "_")) return [];
  const nodes = rows.filter(({ kind }) => kind !== "multiword");
  const ids = new Set(nodes.map(({ id }) => id)).add("0");
  const edges: Edge[] = [];
  let isWhole = true;
  for (const row of nodes) {
    const own = row.deps === "_" ? [] : readEdges(row, ids, report);
    if (own) for (const edge of own) edges.push(edge);
    else isWhole = false;
  }
  if (!isWhole) return [];
  if (!report.isStrict) return edges;
  const dependents = new Map<string, string[]>();
  for (const { head, row } of edges) if (!dependents.get(head)?.push(row.id)) dependents.set(head, [row.id]);
  const reached = new Set(["0"]);
  for (const id of reached) for (const dependent of dependents.get(id) ?? []) reached.add(dependent);
  const lost = nodes.filter(({ id }) => !reached.has(id)).map(({ id }) => id);
  if (lost.length > 0)
    report.unfinished(
      rows[0].line,
      "unconnected-egraph",
      `In the enhanced graph, no path leads from the root to ${lost.join(", ")}.`,
    );
  return edges;
}
