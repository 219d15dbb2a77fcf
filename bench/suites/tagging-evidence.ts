/** What each method would add to the default tagger, if the tagger waited for it and weighed its tags. */
import { taggerTask } from "../../server/src/layers/tagging/tagger.ts";
import { UD_TAGS } from "../../server/src/models/tagging/universal.ts";
import type { Figure } from "../kit.ts";
import { errorsPer100, readTagged, Session } from "../tagging/session.ts";
import { treebank } from "../tagging/treebanks.ts";

const TRIALS = [
  { name: "tr_pud", methods: ["projection", "projected-dictionary", "graph"] },
  { name: "wo_wtb", methods: ["tnt", "em-hmm", "feature-hmm", "split"] },
];
const TRUST = 0.2;

export default async function* taggingEvidence(): AsyncIterable<Figure> {
  for (const { name, methods } of TRIALS) {
    const session = new Session(readTagged(treebank(name), true));
    for (const method of [undefined, ...methods]) {
      const added = method ? [{ method, isGiven: () => true, reason: method, trust: TRUST }] : [];
      const ours = errorsPer100(await session.replay(taggerTask("upos", UD_TAGS, added)));
      yield { measure: `Corrections per 100 words, ${name}, default${method ? ` with ${method}` : ""}`, ours };
    }
  }
}
