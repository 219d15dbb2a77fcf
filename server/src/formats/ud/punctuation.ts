/** Level 3: punctuation is attached projectively, and makes no other arc non-projective. */
import type { Node, Report } from "./rows.ts";

/** Checking punctuation takes time in the square of a sentence's length. */
const MOST_WORDS_FOR_PUNCTUATION = 2000;

/** Numbers the nodes so that a node's descendants are those from its own number up to its end. */
function descendantSpans(nodes: readonly Node[]): (ancestor: Node, node: Node) => boolean {
  const [starts, ends] = [new Int32Array(nodes.length + 1), new Int32Array(nodes.length + 1)];
  const order: Node[] = [];
  for (const stack = nodes.filter(({ parent }) => !parent); stack.length > 0;) {
    const node = stack.pop()!;
    ends[node.id] = starts[node.id] = order.push(node);
    for (const child of node.children) stack.push(child);
  }
  for (const { id, parent } of order.reverse()) if (parent) ends[parent.id] = Math.max(ends[parent.id], ends[id]);
  return (ancestor, node) => starts[ancestor.id] <= starts[node.id] && starts[node.id] <= ends[ancestor.id];
}

export function checkPunctuation(nodes: readonly Node[], report: Report): void {
  if (nodes.length > MOST_WORDS_FOR_PUNCTUATION) return;
  const governs = descendantSpans(nodes);
  for (const node of nodes) {
    const { parent, id, row } = node;
    if (node.relation !== "punct" || !parent) continue;
    const [low, high] = [Math.min(id, parent.id), Math.max(id, parent.id)];
    const isBetween = (other: Node): boolean => low < other.id && other.id < high;
    const passed = nodes.slice(low, high - 1).find((other) => !governs(parent, other));
    if (passed)
      report.invalid(
        [row, "head"],
        "punct-is-nonproj",
        `The arc to this mark passes over word ${passed.id}, which does not depend on the mark's head.`,
      );
    // An arc that passes over the mark and not over its head is made non-projective by the mark alone.
    const crossing = nodes.find((other) => {
      const above = other.parent;
      const spans = above && above !== parent && (above.id - id) * (other.id - id) < 0;
      return (
        spans &&
        (above.id - parent.id) * (other.id - parent.id) > 0 &&
        isBetween(other) !== isBetween(above) &&
        !governs(above, node) &&
        !governs(other, node)
      );
    });
    if (crossing && !passed)
      report.invalid(
        [row, "head"],
        "punct-causes-nonproj",
        `This mark makes the arc to word ${crossing.id} non-projective. Attach it inside that arc.`,
      );
  }
}
