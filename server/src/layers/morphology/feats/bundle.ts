/** A word's features, such as `Case=Nom|Number=Sing`, and the single features that it is made of. */
import { memoised } from "../../../models/glossing/memo.ts";

const NO_FEATURES = "_";

export const singleFeatures = memoised((bundle): readonly string[] =>
  bundle === NO_FEATURES ? [] : bundle.split("|"),
);

export const nameOf = memoised((feature) => feature.split("=", 1)[0]);

/** The single features, and last one more that says which names there are, much as a part of speech would. */
export const withShape = memoised((bundle): readonly string[] => {
  const features = singleFeatures(bundle);
  return [...features, `=${features.map(nameOf).join()}`];
});

/** In the order that Universal Dependencies asks for. */
export function bundleOf(features: readonly string[]): string {
  const sortKey = (feature: string): string => nameOf(feature).toLowerCase();
  return features.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)).join("|") || NO_FEATURES;
}
