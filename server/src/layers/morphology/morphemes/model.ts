/** The one model behind splits, glosses, categories and lexicon entries. */
import type { LexiconEntry } from "../../../corpus/resources.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import type { Adviser } from "../../layer.ts";
import { Learner } from "../../learner.ts";
import type { Task } from "../../task.ts";
import type { Trained } from "../apprentice.ts";
import { morphLexicon } from "../morph-lexicon.ts";
import { learnerWithPriors } from "../ranker.ts";
import { CLUE_TASKS, cluesFrom } from "../scene.ts";
import { FOLLOW_THE_SPLIT } from "./actions.ts";
import { MorphemeAdviser } from "./adviser.ts";
import { Analyser, LEARNED_FIELDS } from "./analyser.ts";
import { CAPITAL_FEATURES } from "./capitals.ts";
import { CATEGORY_FEATURES } from "./category-question.ts";
import { GLOSS_FEATURES } from "./gloss-question.ts";
import { Lexicon, listedMorph } from "./lexicon.ts";
import { Memory } from "./memory.ts";
import { SPLIT_FEATURES } from "./split-question.ts";

const MORPHEME_LAYERS = ["mseg", ...FOLLOW_THE_SPLIT];

interface Data extends Trained {
  readonly lexicon: readonly LexiconEntry[];
  readonly isGlossing: boolean;
}

export const morphemeModel: Task<Data, Adviser> = {
  name: "morphemes",
  title: "Learning splits and glosses",
  learnsFrom: LEARNED_FIELDS,
  resources: ["lexicon"],
  // Splits show by default, and then the translations are not worth waiting for.
  uses: ({ annotating }) => (annotating.some((layer) => MORPHEME_LAYERS.includes(layer)) ? CLUE_TASKS : [morphLexicon]),
  compute({ setup, sentences, evidence, resources: { lexicon = [] } }, run) {
    const memory = new Memory(new Tally(), new Lexicon(lexicon), cluesFrom(evidence));
    for (const { forms } of lexicon) for (const form of forms) memory.grammar.list(listedMorph(form));
    const learner = learnerWithPriors([SPLIT_FEATURES, CAPITAL_FEATURES, GLOSS_FEATURES, CATEGORY_FEATURES]);
    return {
      ...new Analyser(memory, learner).train(sentences, run),
      lexicon,
      isGlossing: setup.annotating.some((layer) => FOLLOW_THE_SPLIT.includes(layer)),
    };
  },
  open({ tally, weights, lexicon, isGlossing }, evidence) {
    const memory = new Memory(new Tally(tally), new Lexicon(lexicon), cluesFrom(evidence));
    return new MorphemeAdviser(new Analyser(memory, new Learner(weights)), isGlossing);
  },
};
