/** The parser's first stage: a conditional random field over trees without crossing arcs. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { constrained, logsOf, type Heads } from "../../../models/syntax/dependencies/arcs.ts";
import { grammarArcs } from "../../../models/syntax/dependencies/dmv.ts";
import { AUX, CCONJ, preferredArcs, PUNCT, VERB } from "../../../models/syntax/dependencies/preferences.ts";
import { LEFT, RIGHT, VALENCES } from "../../../models/syntax/dependencies/projective.ts";
import { addScaled } from "../../../models/math/vectors.ts";
import { UD_TAGS } from "../../../models/tagging/universal.ts";
import type { Example } from "../../learner.ts";
import { Features, reach, tokenAt } from "./features.ts";
import type { Scene } from "./scene.ts";

export const [PREFERENCES, GRAMMAR, PROJECTION] = ["preferences", "grammar", "projection"].map((name) =>
  hashText(name),
);

/** Beyond this distance an arc has only its plainest features. */
const NEAR = 12;
/** Soft, so that decisions which cross each other still leave some trees. */
export const AGAINST_DECISION = 25;

const TAG_BITS = UD_TAGS.length;
const ALL_TAGS = (1 << TAG_BITS) - 1;
/** Where a gap holds each of its counts, which stop at two. */
const [VERBS, MARKS, LIKE_HEAD, LIKE_WORD] = [0, 2, 4, 6].map((offset) => TAG_BITS + offset);

/** For each head, what lies between it and the word: a bit for each of UD's tags, and then the counts. */
function gapsOf({ udTags }: Scene, word: number): Int32Array {
  const gaps = new Int32Array(udTags.length);
  for (const step of [-1, 1]) {
    const counts = new Uint8Array(TAG_BITS);
    for (let head = word + step, tags = 0; head >= 0 && head < udTags.length; head += step) {
      const tag = udTags[head];
      const alike = (counts[tag] << LIKE_HEAD) | (counts[udTags[word]] << LIKE_WORD);
      gaps[head] = tags | (counts[VERB] << VERBS) | (counts[PUNCT] << MARKS) | alike;
      tags |= 1 << tag;
      counts[tag] = Math.min(2, counts[tag] + 1);
    }
  }
  return gaps;
}

function addRoot(features: Features, scene: Scene, word: number): void {
  const { tokens, udTags } = scene;
  const { tag, kind, ending } = tokens[word];
  const count = (udTag: number, start: number, end?: number): number =>
    Math.min(2, udTags.subarray(start, end).filter((other) => other === udTag).length);
  features.put(1, tag);
  features.put(2, tag, count(VERB, 0, word));
  features.put(3, tag, count(VERB, word + 1));
  features.put(4, tag, count(AUX, 0, word), count(VERB, 0));
  features.put(5, tag, count(PUNCT, 0, word));
  features.put(6, tag, tokenAt(scene, word - 1).tag);
  features.put(7, tag, tokenAt(scene, word + 1).tag);
  // The clause's opening says whether it is subordinate.
  for (let at = word - 1; at >= 0 && udTags[at] !== VERB && udTags[at] !== PUNCT; at--) {
    features.put(8, tag, tokens[at].tag);
    if (scene.isLexical) features.put(9, tag, tokens[at].kind);
  }
  if (!scene.isLexical) return;
  features.put(10, kind);
  features.put(11, ending);
}

function addArc(features: Features, scene: Scene, word: number, head: number, gap: number): void {
  const own = scene.tokens[word];
  const above = scene.tokens[head];
  const side = Math.sign(head - word);
  const distance = reach(word, head);
  const pair = mix(mix(own.tag, above.tag), side);

  features.put(20, pair);
  features.put(21, above.tag);
  features.put(22, own.tag, distance);
  if (above.udTag === PUNCT) return;
  features.put(23, own.tag, above.tag);
  features.put(24, own.tag, side);
  features.put(25, distance);
  features.put(26, pair, distance);
  features.put(27, pair, (gap >> LIKE_HEAD) & 3);
  features.put(28, pair, (gap >> VERBS) & 3);
  features.put(29, pair, (gap >> MARKS) & 3);
  features.put(30, pair, (gap >> LIKE_WORD) & 3);
  features.put(31, pair, gap & (1 << CCONJ));
  const before = tokenAt(scene, word - 1);
  const after = tokenAt(scene, word + 1);
  features.put(32, pair, before.tag);
  features.put(33, pair, after.tag);
  features.put(34, pair, tokenAt(scene, head - 1).tag);
  features.put(35, pair, tokenAt(scene, head + 1).tag);
  if (scene.isLexical || own.udTag === PUNCT) {
    features.put(36, own.kind, side);
    features.put(37, own.kind, above.tag, side);
  }
  if (Math.abs(head - word) > NEAR) return;
  for (let tags = gap & ALL_TAGS; tags !== 0; tags &= tags - 1) {
    features.put(38, pair, tags & -tags);
    features.put(39, own.tag, side, tags & -tags);
  }
  features.put(40, pair, before.tag, tokenAt(scene, word - 2).tag);
  features.put(41, pair, tokenAt(scene, word + side).tag, tokenAt(scene, head - side).tag);
  features.put(42, own.tag, distance, before.tag);
  features.put(43, own.tag, distance, after.tag);
  if (!scene.isLexical) return;
  features.put(44, own.form, distance);
  features.put(45, pair, above.form);
  features.put(46, pair, own.ending);
  features.put(47, pair, above.ending);
  features.put(48, pair, before.kind);
  features.put(49, pair, after.kind);
  features.put(50, pair, tokenAt(scene, head - 1).kind);
  features.put(51, pair, tokenAt(scene, head + 1).kind);
  features.put(52, own.kind, above.kind, distance);
}

function addValences(features: Features, scene: Scene, word: number): void {
  const { tag, kind } = scene.tokens[word];
  for (let side = LEFT; side <= RIGHT; side++) {
    const neighbour = tokenAt(scene, word + 2 * side - 1);
    for (let valence = 0; valence < VALENCES; valence++) {
      const event = side * VALENCES + valence;
      features.put(60, event, tag);
      features.put(61, event, tag, neighbour.tag);
      if (scene.isLexical) {
        features.put(62, event, kind);
        features.put(63, event, tag, neighbour.kind);
      }
      features.endItem();
    }
  }
}

/** An item for each part of `projectiveMarginals`. */
export function draftItems(scene: Scene): Features {
  const { tokens, udTags, grammar } = scene;
  const [n, features] = [tokens.length, new Features()];
  const projected = new Float32Array(n * n);
  tokens.forEach((token, word) => {
    for (const { head, probability } of token.projected) projected[word * n + head] += probability;
    const gaps = gapsOf(scene, word);
    for (let head = 0; head < n; head++) {
      if (head === word) addRoot(features, scene, word);
      else addArc(features, scene, word, head, gaps[head]);
      if (projected[word * n + head] > 0) features.add(mix(PROJECTION, token.tag), projected[word * n + head]);
      features.endItem();
    }
  });
  tokens.forEach((_, word) => addValences(features, scene, word));
  features.addOpinion(PREFERENCES, preferredArcs(udTags, scene.order));
  features.addOpinion(PROJECTION, projected);
  if (grammar) features.addOpinion(GRAMMAR, logsOf(grammarArcs(grammar, udTags), n));
  return features;
}

/**
 * The loss of the trees that agree with the decisions, among all that `marginals` sums over. Where just one does, its
 * `parts` spare the second sum.
 */
export function treeLoss(
  marginals: (scores: Float64Array, n: number) => number,
  decided: Heads,
  parts?: readonly number[],
): Example["loss"] {
  if (parts)
    return (scores) => {
      const loss = -parts.reduce((total, part) => total + scores[part], 0) + marginals(scores, decided.length);
      for (const part of parts) scores[part]--;
      return loss;
    };
  return (scores) => {
    const agreeing = constrained(scores, decided, AGAINST_DECISION);
    const loss = marginals(scores, decided.length) - marginals(agreeing, decided.length);
    addScaled(scores, agreeing, -1);
    return loss;
  };
}
