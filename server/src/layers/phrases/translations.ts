import { renderings } from "../../models/phrases/bilingual.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { alignment } from "../translation/alignment.ts";
import { discoveredIn, discoveryFor, type Counted } from "./discovery.ts";

const MOST_RENDERINGS = 3;

/** By a phrase's spelling, the patterns that most often translate it, each with its share of the examples. */
export type PhraseTranslations = ReadonlyMap<string, Counted>;

/** In the corpus's main translation language. */
export const phraseTranslations: Task<PhraseTranslations, PhraseTranslations> = {
  name: "phrase-translations",
  title: "Translating phrases",
  needs: (setup) => [corpusText, alignment, discoveryFor(setup)],
  compute({ evidence }) {
    const [side] = evidence.need(corpusText).translations;
    if (!side) return new Map();
    const aligned = { target: side.words, links: evidence.need(alignment)[0].phrasalLinks };
    return new Map(
      discoveredIn(evidence)!.phrases.map(({ spelling, examples }) => {
        const repeated = renderings(examples, aligned).filter(([, count]) => count > 1);
        return [spelling, repeated.slice(0, MOST_RENDERINGS).map(([text, count]) => [text, count / examples.length])];
      }),
    );
  },
  open: (data) => data,
};
