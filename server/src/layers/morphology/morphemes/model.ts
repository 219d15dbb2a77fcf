/** The one model behind splits, glosses, categories and lexicon entries. */
import type { LexiconEntry } from "../../../corpus/resources.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import type { Adviser } from "../../layer.ts";
import { Learner } from "../../learner.ts";
import type { Task } from "../../task.ts";
import type { Trained } from "../apprentice.ts";
import { learnerWithPriors } from "../ranker.ts";
import { CLUE_TASKS, cluesFrom } from "../scene.ts";
import { MorphemeAdviser } from "./adviser.ts";
import { Analyser, LEARNED_FIELDS } from "./analyser.ts";
import { CAPITAL_FEATURES } from "./capitals.ts";
import { CATEGORY_FEATURES } from "./category-question.ts";
import { GLOSS_FEATURES } from "./gloss-question.ts";
import { Lexicon, listedMorph } from "./lexicon.ts";
import { Memory } from "./memory.ts";
import { SPLIT_FEATURES } from "./split-question.ts";

interface Data extends Trained {
  readonly lexicon: readonly LexiconEntry[];
}

export const morphemeModel: Task<Data, Adviser> = {
  name: "morphemes",
  title: "Learning splits and glosses",
  learnsFrom: LEARNED_FIELDS,
  resources: ["lexicon"],
  uses: () => CLUE_TASKS,
  compute({ sentences, evidence, resources: { lexicon = [] } }, run) {
    const memory = new Memory(new Tally(), new Lexicon(lexicon), cluesFrom(evidence));
    for (const { forms } of lexicon) for (const form of forms) memory.grammar.list(listedMorph(form));
    const learner = learnerWithPriors([SPLIT_FEATURES, CAPITAL_FEATURES, GLOSS_FEATURES, CATEGORY_FEATURES]);
    return { ...new Analyser(memory, learner).train(sentences, run), lexicon };
  },
  open({ tally, weights, lexicon }, evidence) {
    const memory = new Memory(new Tally(tally), new Lexicon(lexicon), cluesFrom(evidence));
    return new MorphemeAdviser(new Analyser(memory, new Learner(weights)));
  },
};
