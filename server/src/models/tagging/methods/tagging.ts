/** What every tagging method gives, and the dictionaries that many of them take. */
import type { Text } from "../../../corpus/text.ts";

export interface Tagging {
  readonly labels: readonly string[];
  /** The chance that token `t` has label `l` is at `t * labels.length + l`. */
  readonly probabilities: Float32Array;
}

export interface TagDictionary {
  readonly labels: readonly string[];
  /** 1 at `type * labels.length + label` if the type may have the label. An unlisted type may have any. */
  readonly allowed: Uint8Array;
  readonly isListed: Uint8Array;
}

/** From pairs of a type and one of its labels. A pair whose type is negative is skipped. */
export function tagDictionary(
  labels: readonly string[],
  typeCount: number,
  pairs: Iterable<readonly [type: number, label: number]>,
): TagDictionary {
  const width = labels.length;
  const allowed = new Uint8Array(typeCount * width).fill(1);
  const isListed = new Uint8Array(typeCount);
  for (const [type, label] of pairs) {
    if (type < 0) continue;
    if (!isListed[type]) allowed.fill(0, type * width, (type + 1) * width);
    isListed[type] = allowed[type * width + label] = 1;
  }
  return { labels, allowed, isListed };
}

/** The name of a class that no person has named. */
export function className(index: number): string {
  return `C${index + 1}`;
}

/** The label of a token that has none. */
export const UNLABELLED = -1;

export interface LabelledText {
  readonly text: Text;
  readonly labels: readonly string[];
  /** For each token, a position in `labels`, or `UNLABELLED`. */
  readonly tags: Int32Array;
}
