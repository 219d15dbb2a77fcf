/** What each method would add to the default tagger, if the tagger waited for it and weighed its tags. */
import { taggerTask } from "../../server/src/layers/tagging/tagger.ts";
import { UD_TAGS } from "../../server/src/models/tagging/universal.ts";
import type { Figure } from "../kit.ts";
import { errorsPer100, readTagged, Session } from "../tagging/session.ts";
import { each, treebank } from "../tagging/treebanks.ts";

const TRIALS = [
  { names: ["de_pud", "tr_pud"], isTranslated: true, methods: ["projection", "projected-dictionary", "graph"] },
  {
    names: ["wo_wtb", "ug_udt"],
    isTranslated: false,
    methods: ["tnt", "em-hmm", "feature-hmm", "contrastive", "lda", "split"],
  },
];
const TRUST = 0.2;

export default async function* taggingEvidence(): AsyncIterable<Figure> {
  for (const { names, isTranslated, methods } of TRIALS) {
    const sessions = names.map((name) => new Session(readTagged(treebank(name), isTranslated)));
    for (const method of [undefined, ...methods]) {
      const added = method ? [{ method, isGiven: () => true, reason: method, trust: TRUST }] : [];
      const tagger = taggerTask("upos", UD_TAGS, added);
      const errors = [];
      for (const session of sessions) errors.push(errorsPer100(await session.replay(tagger)));
      yield {
        measure: `Corrections, ${names.join(" ")}: default${method ? ` with ${method}` : ""}`,
        ours: each(errors),
      };
    }
  }
}
