import type { Layer } from "./layer.ts";
import { links } from "./translation/links.ts";
import { mgloss, mpos, mseg } from "./morphology/morphemes/layers.ts";
import { mwe } from "./phrases/mwe.ts";
import { upos, xpos } from "./tagging/tagger.ts";

/** In the order in which they show. */
export const LAYERS: readonly Layer[] = [
  upos,
  xpos,
  mseg,
  mgloss,
  mpos,
  mwe,
  links,
  // A new layer is one line here.
];
