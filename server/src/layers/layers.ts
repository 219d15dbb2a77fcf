import type { Moved } from "../corpus/edits/references.ts";
import { tree } from "./brackets/tree.ts";
import type { Layer } from "./layer.ts";
import { entity } from "./discourse/entity/entity.ts";
import { order } from "./discourse/events/order.ts";
import { roles } from "./discourse/roles/roles.ts";
import { gloss } from "./translation/gloss/gloss.ts";
import { links } from "./translation/links.ts";
import { feats } from "./morphology/feats/feats.ts";
import { lemma } from "./morphology/lemma/lemma.ts";
import { mentry, mgloss, mpos, mseg } from "./morphology/morphemes/layers.ts";
import { mwe } from "./phrases/mwe.ts";
import { wordClass } from "./tagging/methods/class-layer.ts";
import { deprel, head } from "./syntax/dependencies/layers.ts";
import { tokensLayer } from "./tokens/tokens.ts";
import { upos, xpos } from "./tagging/tagger.ts";

/** In the order in which they show. */
export const LAYERS: readonly Layer[] = [
  tokensLayer(renumberValue),
  upos,
  xpos,
  wordClass,
  tree,
  lemma,
  feats,
  head,
  deprel,
  mseg,
  mgloss,
  mpos,
  mentry,
  mwe,
  gloss,
  links,
  entity,
  roles,
  order,
  // A new layer is one line here.
];

/** Lets each layer renumber its own values after a token edit. */
export function renumberValue(field: string, value: string, moved: Moved): string | undefined {
  const layer = LAYERS.find(({ name }) => name === field);
  return layer?.renumber ? layer.renumber(value, moved) : value;
}
