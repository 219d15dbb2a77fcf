/** A word's features, such as `Case=Nom|Number=Sing`, and the single features that it is made of. */
const NO_FEATURES = "_";

export function singleFeatures(bundle: string): string[] {
  return bundle === NO_FEATURES ? [] : bundle.split("|");
}

export function nameOf(feature: string): string {
  return feature.split("=", 1)[0];
}

/** In the order that Universal Dependencies asks for. */
export function bundleOf(features: readonly string[]): string {
  const sortKey = (feature: string): string => nameOf(feature).toLowerCase();
  return features.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)).join("|") || NO_FEATURES;
}
