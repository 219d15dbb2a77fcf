/**
 * A first guess at each word's label from a few prototypes. Words are clustered several times, coarsely and finely;
 * each class takes the labels of its members, and each word those of its classes, over and over.
 */
import { typeCounts, type Text } from "../../../corpus/text.ts";
import { partOf, type Run } from "../../run.ts";
import { induceClasses } from "./classes.ts";
import { normalizeRows, sumRows } from "./tables.ts";
import { shapeOf } from "./spelling.ts";
import type { TagDictionary } from "./tagging.ts";

const CLASS_COUNTS = [12, 16, 20, 24, 32, 40, 48];
const ROUNDS = 12;
/** A prototype's say in its class is its count to this power; any other word has a small fixed say. */
const PROTOTYPE_POWER = 0.75;
const OTHER_WORD_SAY = 0.15;
const LEAST_SHARE = 0.001;

/** The universal tags that take few new words. Nothing is assumed of other labels. */
const CLOSED = /^(ADP|AUX|[CS]?CONJ|DET|INTJ|PART|PRT|PRON|PUNCT|SYM|X|\.)$/i;
const HALF_OPEN = /^(ADJ|ADV|NUM)$/i;
const CLOSED_WEIGHT = 0.3;
const OTHER_SCRIPT_WEIGHT = 0.001;

function scriptOf(spelling: string): string {
  const shape = shapeOf(spelling);
  return shape === "mark" || shape === "number" ? shape : "letters";
}

/** For each type and label: rare words shun closed classes, and words, numbers and marks keep to their own kind. */
function plausibility(text: Text, { labels, allowed, isListed }: TagDictionary, counts: Int32Array): Float64Array {
  const width = labels.length;
  const scripts = text.types.map(scriptOf);
  const scriptsOfLabel = labels.map((name, label) => {
    const own = scripts.filter((_, type) => isListed[type] && allowed[type * width + label]);
    return new Set(/^NUM$/i.test(name) ? [...own, "number"] : own);
  });
  const openness = labels.map((name) => CLOSED_WEIGHT ** (CLOSED.test(name) ? 1 : HALF_OPEN.test(name) ? 0.5 : 0));
  return Float64Array.from(allowed, (isAllowed, at) => {
    const [type, label] = [Math.floor(at / width), at % width];
    if (isListed[type]) return isAllowed;
    const fit = scriptsOfLabel[label].has(scripts[type]) ? 1 : OTHER_SCRIPT_WEIGHT;
    return fit * openness[label] ** (1 / Math.sqrt(counts[type]));
  });
}

/** A distribution over the labels for each type. The listed types are the prototypes. */
export function spreadLabels(text: Text, prototypes: TagDictionary, run: Run): Float64Array {
  const { labels, allowed, isListed } = prototypes;
  const width = labels.length;
  const counts = typeCounts(text);
  const clusterings = CLASS_COUNTS.map((classCount, at, { length }) =>
    induceClasses(text, classCount, partOf(run, at / length, (at + 1) / length)),
  );
  const weights = plausibility(text, prototypes, counts);
  const says = Array.from(counts, (count, type) => (isListed[type] ? count ** PROTOTYPE_POWER : OTHER_WORD_SAY));
  let shares = Float64Array.from(allowed, (isAllowed, at) => isAllowed * isListed[Math.floor(at / width)]);
  for (let round = 0; round < ROUNDS; round++) {
    const votes = shares.map((share, at) => share * says[Math.floor(at / width)]);
    const next = new Float64Array(shares.length).fill(LEAST_SHARE * clusterings.length);
    clusterings.forEach((classOf, at) => {
      const ofClass = sumRows(votes, width, classOf, CLASS_COUNTS[at]);
      normalizeRows(ofClass, width);
      classOf.forEach((c, type) => {
        for (let label = 0; label < width; label++) next[type * width + label] += ofClass[c * width + label];
      });
    });
    shares = next.map((share, at) => share * weights[at]);
    normalizeRows(shares, width);
  }
  return shares;
}
