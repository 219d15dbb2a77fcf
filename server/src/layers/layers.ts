import type { Layer } from "./layer.ts";

/** In the order in which they show. */
export const LAYERS: readonly Layer[] = [
  // A new layer is one line here.
];
