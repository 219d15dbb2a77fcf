import type { Layer } from "./layer.ts";
import { upos, xpos } from "./tagging/tagger.ts";

/** In the order in which they show. */
export const LAYERS: readonly Layer[] = [
  upos,
  xpos,
  // A new layer is one line here.
];
