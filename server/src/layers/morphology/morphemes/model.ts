/** The one model behind splits, glosses, categories and lexicon entries. */
import type { LexiconEntry } from "../../../corpus/resources.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import type { Segmenter } from "../../../models/morphology/segmenter.ts";
import type { Adviser } from "../../layer.ts";
import { Learner } from "../../learner.ts";
import type { Evidence, Task } from "../../task.ts";
import type { Trained } from "../apprentice.ts";
import { paradigms } from "../paradigms.ts";
import { learnerWithPriors } from "../ranker.ts";
import { CLUE_TASKS, cluesFrom } from "../scene.ts";
import { SEGMENTERS } from "../segmenters.ts";
import { FOLLOW_THE_SPLIT } from "./actions.ts";
import { MorphemeAdviser } from "./adviser.ts";
import { Analyser, LEARNED_FIELDS } from "./analyser.ts";
import { CAPITAL_FEATURES } from "./capitals.ts";
import { CATEGORY_FEATURES } from "./category-question.ts";
import { GLOSS_FEATURES } from "./gloss-weights.ts";
import { Lexicon, listedMorph } from "./lexicon.ts";
import { Memory } from "./memory.ts";
import { SPLIT_FEATURES } from "./split-weights.ts";

const NAME = "morphemes";
const MORPHEME_LAYERS = ["mseg", ...FOLLOW_THE_SPLIT];

interface Data extends Trained {
  readonly lexicon: readonly LexiconEntry[];
  readonly method: string | undefined;
  readonly isGlossing: boolean;
}

function segmenterFor(method = "lexicon"): Task<unknown, Segmenter> {
  return SEGMENTERS[method as keyof typeof SEGMENTERS];
}

function memoryOf(
  tally: Tally,
  lexicon: readonly LexiconEntry[],
  method: string | undefined,
  evidence: Evidence,
): Memory {
  return new Memory(
    tally,
    new Lexicon(lexicon),
    { ...cluesFrom(evidence), segmenter: evidence.use(segmenterFor(method)) },
    method,
  );
}

export const morphemeModel: Task<Data, Adviser> = {
  name: NAME,
  title: "Learning splits and glosses",
  methods: Object.keys(SEGMENTERS),
  learnsFrom: LEARNED_FIELDS,
  resources: ["lexicon"],
  uses({ annotating, methods }) {
    // Splits show by default, and then the translations are not worth waiting for.
    const clues = annotating.some((layer) => MORPHEME_LAYERS.includes(layer)) ? CLUE_TASKS : [];
    return [...new Set([...clues, segmenterFor(methods[NAME]), paradigms])];
  },
  compute({ setup, sentences, evidence, resources: { lexicon = [] } }, run) {
    const method = setup.methods[NAME];
    const memory = memoryOf(new Tally(), lexicon, method, evidence);
    for (const { forms } of lexicon) for (const form of forms) memory.grammar.list(listedMorph(form));
    const learner = learnerWithPriors([SPLIT_FEATURES, CAPITAL_FEATURES, GLOSS_FEATURES, CATEGORY_FEATURES]);
    return {
      ...new Analyser(memory, learner).train(sentences, run),
      lexicon,
      method,
      isGlossing: setup.annotating.some((layer) => FOLLOW_THE_SPLIT.includes(layer)),
    };
  },
  open({ tally, weights, lexicon, method, isGlossing }, evidence) {
    const memory = memoryOf(new Tally(tally), lexicon, method, evidence);
    return new MorphemeAdviser(new Analyser(memory, new Learner(weights)), isGlossing, evidence.use(paradigms));
  },
};
