/** The parser's second stage: arcs that may cross, judged by how they would fit into the draft's best tree. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { softmax } from "../../../models/math/vectors.ts";
import { constrained, logsOf, type Heads } from "../../../models/syntax/dependencies/arcs.ts";
import { PUNCT } from "../../../models/syntax/dependencies/preferences.ts";
import { projectiveMarginals } from "../../../models/syntax/dependencies/projective.ts";
import { bestTree } from "../../../models/syntax/dependencies/spanning.ts";
import { AGAINST_DECISION } from "./draft.ts";
import { EDGE, Features, Outline, reach, tokenAt } from "./features.ts";
import type { Scene } from "./scene.ts";

export const [DRAFT, FINAL_MARK] = ["draft", "final mark"].map((name) => hashText(name));
const ARC_ALONE = hashText("arc alone");

/** An arc that is less likely than this in the draft, and on its own, gets no features. */
const WORTH_A_LOOK = { inDraft: 0.003, alone: 0.05 };
const UNLOOKED = hashText("unlooked");

function crossings({ heads }: Outline, word: number, head: number): number {
  const [start, end] = [Math.min(word, head), Math.max(word, head)];
  let count = 0;
  for (let other = 0; other < heads.length && count < 2; other++) {
    const above = heads[other];
    if (other === word || other === head || above === word || above === head) continue;
    if ((other > start && other < end) !== (above > start && above < end)) count++;
  }
  return count;
}

function addFamily(features: Features, scene: Scene, outline: Outline, word: number, head: number, pair: number): void {
  const { tokens, isLexical } = scene;
  const side = Math.sign(head - word);
  for (const below of outline.dependents[word]) {
    if (below === head) continue;
    features.put(110, pair, tokens[below].tag, Math.sign(below - word));
    if (isLexical) features.put(111, pair, tokens[below].kind);
  }
  if (head === word) return;
  let inner = head;
  for (const sibling of outline.dependents[head]) {
    if (sibling === word) continue;
    const place = Math.sign(head - sibling) !== side ? 0 : Math.sign(sibling - word) === side ? 1 : 2;
    if (place === 1 && Math.abs(sibling - word) < Math.abs(inner - word)) inner = sibling;
    features.put(112, pair, tokens[sibling].tag, place);
    if (tokens[sibling].tag === tokens[word].tag)
      features.put(113, pair, place, mix(outline.markers[sibling].tag, outline.markers[word].tag));
  }
  features.put(114, pair, inner === head ? 0 : tokens[inner].tag);
}

function addArc(features: Features, scene: Scene, outline: Outline, word: number, head: number): void {
  const { heads, markers, starts, ends } = outline;
  const own = scene.tokens[word];
  const above = head === word ? EDGE : scene.tokens[head];
  const side = Math.sign(head - word);
  const pair = mix(mix(own.tag, above.tag), side);
  const [before, after] = [tokenAt(scene, starts[word] - 1), tokenAt(scene, ends[word] + 1)];
  const gap = reach(side > 0 ? Math.min(ends[word], head) : Math.max(starts[word], head), head);
  features.put(100, pair);
  features.put(101, Number(heads[word] === head), own.tag);
  features.put(102, pair, markers[word].tag);
  features.put(103, pair, before.tag);
  features.put(104, pair, after.tag);
  features.put(105, pair, gap);
  features.put(106, markers[word].tag, side, Number(own.tag === above.tag));
  if (scene.isLexical) features.put(107, markers[word].kind, above.tag, side);
  addFamily(features, scene, outline, word, head, pair);
  if (head === word) return;
  const grandparent = heads[head] === head ? 0 : mix(scene.tokens[heads[head]].tag, Math.sign(heads[head] - head));
  const crossed = crossings(outline, word, head);
  features.put(120, crossed);
  features.put(121, crossed, own.tag, side);
  features.put(122, pair, heads[head] === word ? 1 : grandparent);
  features.put(123, pair, markers[word].tag, markers[head].tag);
  features.put(124, markers[word].tag, gap, above.tag);
  if (own.udTag !== PUNCT) return;
  if (word === heads.length - 1 && heads[head] === head) features.add(FINAL_MARK);
  const touches = side > 0 ? starts[head] >= word : ends[head] <= word;
  const place = mix(mix(side, Number(touches)), Math.sign(heads[head] - head));
  features.put(125, own.form, place);
  features.put(126, own.form, place, markers[head].tag);
  features.put(127, own.form, place, Number(heads[heads[head]] === heads[head]));
}

/** An item for each arc, from the draft's scores and the arcs that it must keep. */
export function revisionItems(scene: Scene, draftScores: Float64Array, decided?: Heads): Features {
  const [n, features] = [scene.tokens.length, new Features()];
  const draft = decided ? constrained(draftScores, decided, AGAINST_DECISION) : draftScores.slice();
  const alone = draft.slice(0, n * n);
  projectiveMarginals(draft, n);
  const outline = new Outline(scene, bestTree(draft, n));
  for (let word = 0; word < n; word++) {
    softmax(alone, word * n, (word + 1) * n);
    for (let head = 0, at = word * n; head < n; head++, at++) {
      if (draft[at] < WORTH_A_LOOK.inDraft && alone[at] < WORTH_A_LOOK.alone) features.add(UNLOOKED);
      else addArc(features, scene, outline, word, head);
      features.endItem();
    }
  }
  features.addOpinion(DRAFT, logsOf(draft, n));
  features.addOpinion(ARC_ALONE, logsOf(alone, n));
  return features;
}
