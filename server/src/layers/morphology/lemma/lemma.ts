/** The layer of lemmas. */
import { decisions } from "../../../corpus/fields.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import { sharedStart } from "../../../models/glossing/change.ts";
import { Memo } from "../../../models/glossing/memo.ts";
import { Tally } from "../../../models/glossing/tally.ts";
import type { Adviser, Layer, Suggestion } from "../../layer.ts";
import { Learner, type Example } from "../../learner.ts";
import type { Evidence, Task } from "../../task.ts";
import { Apprentice, type Practice, type Trained } from "../apprentice.ts";
import { choicesOf, learnerWithPriors, type Question, type Ranked } from "../ranker.ts";
import { RecentQuestions } from "../recent.ts";
import { cluesFrom, sceneOf, type Scene, type SceneWord } from "../scene.ts";
import { SEGMENTERS } from "../segmenters.ts";
import { tagsOf, WORD_CLUE_TASKS } from "../tags.ts";
import { adviserOf } from "../word-adviser.ts";
import { inLowerCase, isCapitalised, raised } from "../writing.ts";
import { countLemma, type Knowledge } from "./candidates.ts";
import { askCapital, CAPITAL_FEATURES, countCapital } from "./capitals.ts";
import { askCompound, COMPOUND_FEATURES, countCompound, withoutJoints } from "./compounds.ts";
import { askLemma, type LemmaCandidate } from "./question.ts";
import { lemmaReasons } from "./reasons.ts";
import { Rules } from "./rules.ts";
import { LEMMA_FEATURES } from "./weights.ts";

const MOST_LEMMAS = 4;
const LEAST_PROBABILITY = 0.02;

class Lemmatiser extends Apprentice {
  protected readonly fields = ["lemma"];
  private readonly knowledge: Knowledge;
  private readonly questions = new RecentQuestions<Question<LemmaCandidate>>();
  private readonly tags: (sentence: Sentence) => string[];

  constructor(tally: Tally, learner: Learner, evidence: Evidence) {
    super(tally, learner);
    this.knowledge = {
      tally,
      rules: new Rules(tally),
      clues: cluesFrom(evidence),
      shortlists: new Memo(),
      roots: evidence.use(SEGMENTERS.roots),
    };
    this.tags = tagsOf(evidence);
  }

  suggest(sentence: Sentence): Suggestion[] {
    const scene = sceneOf(sentence, this.knowledge.clues, false);
    const tags = this.tags(sentence);
    return decisions(sentence, "lemma").flatMap((decided, word) => {
      if (decided !== undefined) return [];
      const choices = choicesOf(this.ranked(scene, word, tags[word]));
      return { word, choices, reasons: () => lemmaReasons(this.knowledge, scene, word, choices[0].value) };
    });
  }

  private ask(scene: Scene, at: number, tag: string): Question<LemmaCandidate> {
    return this.questions.about(scene, at, tag, () => askLemma(this.knowledge, scene, at, tag));
  }

  private ranked(scene: Scene, at: number, tag: string): Ranked<string>[] {
    const { knowledge, learner } = this;
    const lemmas = this.ask(scene, at, tag).rank(learner);
    return lemmas
      .filter(({ probability }, rank) => rank === 0 || (rank < MOST_LEMMAS && probability >= LEAST_PROBABILITY))
      .flatMap(({ candidate: { lemma }, probability }) => {
        const spellings = askCompound(knowledge, scene, at, lemma)?.rank(learner).slice(0, 2) ?? [
          { candidate: lemma, probability: 1 },
        ];
        return askCapital(knowledge, scene, at, tag, lemma)
          .rank(learner)
          .flatMap((capital) =>
            spellings.map((spelling) => ({
              candidate: recased(spelling.candidate, scene.words[at], capital.candidate),
              probability: probability * capital.probability * spelling.probability,
            })),
          );
      })
      .sort((a, b) => b.probability - a.probability);
  }

  protected *examples(sentence: Sentence, { isNew }: Practice): Iterable<Example> {
    const { knowledge } = this;
    const scene = sceneOf(sentence, knowledge.clues, false);
    const tags = this.tags(sentence);
    for (const { at, plain, marked, hasCapital } of decidedIn(scene)) {
      if (!isNew(at)) continue;
      yield this.ask(scene, at, tags[at]).example(({ lemma }) => lemma === plain);
      yield askCapital(knowledge, scene, at, tags[at], plain).example((capital) => capital === hasCapital);
      const compound = askCompound(knowledge, scene, at, plain);
      if (compound) yield compound.example((spelling) => spelling === marked);
    }
  }

  protected count(sentence: Sentence, amount: 1 | -1): void {
    this.questions.clear();
    this.knowledge.shortlists.clear();
    const scene = sceneOf(sentence, this.knowledge.clues, false);
    const tags = this.tags(sentence);
    for (const { at, plain, marked, hasCapital } of decidedIn(scene)) {
      countLemma(this.knowledge, scene, at, tags[at], plain, amount);
      countCapital(this.knowledge, scene, at, plain, hasCapital, amount);
      countCompound(this.knowledge, plain, marked, amount);
    }
  }
}

/** A lemma keeps its word's letters as they are written, as far as it shares them: `iPhone`, `DNA`. */
function recased(lemma: string, word: SceneWord, hasCapital: boolean): string {
  if (word.isCapitalised && !hasCapital) return lemma;
  const shared = sharedStart(lemma, inLowerCase(word.core));
  const kept = word.core.slice(0, shared) + lemma.slice(shared);
  return hasCapital && !isCapitalised(kept) ? raised(kept, word.core) : kept;
}

function decidedIn({ sentence, words }: Scene): { at: number; plain: string; marked: string; hasCapital: boolean }[] {
  return decisions(sentence, "lemma").flatMap((lemma, at) => {
    if (lemma === undefined) return [];
    const marked = inLowerCase(lemma.normalize("NFC"));
    return { at, marked, plain: withoutJoints(marked, words[at].text), hasCapital: isCapitalised(lemma) };
  });
}

const lemmaModel: Task<Trained, Adviser> = {
  name: "lemma",
  title: "Learning lemmas",
  learnsFrom: ["lemma"],
  sees: ["upos"],
  uses: () => [...WORD_CLUE_TASKS, SEGMENTERS.roots],
  compute({ sentences, evidence }, run) {
    const learner = learnerWithPriors([LEMMA_FEATURES, CAPITAL_FEATURES, COMPOUND_FEATURES]);
    return new Lemmatiser(new Tally(), learner, evidence).train(sentences, run);
  },
  open: ({ tally, weights }, evidence) => adviserOf(new Lemmatiser(new Tally(tally), new Learner(weights), evidence)),
};

export const lemma: Layer = { name: "lemma", title: "Lemmas", model: lemmaModel };
