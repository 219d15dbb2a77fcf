/** A draft without crossing arcs, a revision that allows them, and a labeller, each on the shared learner. */
import { addScaled, sum } from "../../../models/math/vectors.ts";
import { partOf, type Run } from "../../../models/run.ts";
import { constrained, Forest, partsOfTree, UNDECIDED, type Heads } from "../../../models/syntax/dependencies/arcs.ts";
import { projectiveMarginals, projectiveParts } from "../../../models/syntax/dependencies/projective.ts";
import { bestTree, spanningMarginals } from "../../../models/syntax/dependencies/spanning.ts";
import { Learner, type Lesson, type Weights } from "../../learner.ts";
import { AGAINST_DECISION, draftItems, GRAMMAR, PREFERENCES, PROJECTION, treeLoss } from "./draft.ts";
import { Labeller, type LabellerData } from "./labeller.ts";
import { DRAFT, FINAL_MARK, revisionItems } from "./revision.ts";
import { piecesOf, type Decided, type Piece, type Scene } from "./scene.ts";

export interface ParserData {
  readonly draft: Weights;
  readonly revision: Weights;
  readonly labeller: LabellerData;
}

export interface Tree {
  readonly scene: Scene;
  readonly decided: Decided;
  /** For each word; certain if absent. */
  readonly tagProbabilities?: readonly number[];
}

export interface Parse {
  /** One tree, which has all the decided arcs. */
  readonly heads: Heads;
  probability(word: number, head: number): number;
}

/** How far the draft trusts each kind of evidence, before it has seen any tree. */
export interface Trust {
  readonly preferences?: number;
  readonly grammar: number;
  readonly projection: number;
}

/** The draft is somewhat too sure of itself, and UD attaches a sentence's last mark to its root. */
const INITIAL_WEIGHTS = { draft: 0.7, finalMark: 3 };
const RATES = { draft: 0.1, revision: 0.05 };
const PASSES = { draft: 4, revision: 3, labeller: 6 };
/** With more words than this, each pass teaches more, and fewer are made. */
const WORDS_FOR_ALL_PASSES = 6000;
/** The share of arcs that go wrong with a wrong tag at one end. */
const LOST_WITH_TAG = 0.5;
const FOLDS = 4;
const STEPS_AT_ONCE = 2;
/** In the search for the best tree, this outweighs all the probabilities of a sentence. */
const FORBIDDEN = 1000;

function practise(lessons: readonly Lesson[], passes: number, step: (lesson: Lesson) => void, run: Run): void {
  for (let pass = 0; pass < passes; pass++) {
    run.random.permutation(lessons.length).forEach((at, done) => {
      step(lessons[at]);
      run.report((pass + done / lessons.length) / passes);
    });
  }
}

function meanOf(learners: readonly Learner[]): Learner {
  const all = learners.map((learner) => learner.toWeights());
  const [values, experience] = [new Float32Array(all[0].values.length), new Float32Array(all[0].keys.length)];
  for (const weights of all) {
    addScaled(values, weights.values, 1 / all.length);
    addScaled(experience, weights.experience!, 1 / all.length);
  }
  return new Learner({ ...all[0], values, experience });
}

function hasArc({ decided }: Piece): boolean {
  return decided.heads.some((head) => head !== UNDECIDED);
}

export class Parser {
  readonly labeller: Labeller;
  private draft: Learner;
  private readonly revision: Learner;

  constructor(data?: ParserData) {
    this.draft = new Learner(data?.draft ?? { width: 1 });
    this.revision = new Learner(data?.revision ?? { width: 1 });
    this.labeller = new Labeller(data?.labeller);
    if (data) return;
    this.draft.setPrior(PREFERENCES, 1);
    this.revision.setPrior(DRAFT, INITIAL_WEIGHTS.draft);
    this.revision.setPrior(FINAL_MARK, INITIAL_WEIGHTS.finalMark);
  }

  trust({ preferences, grammar, projection }: Trust): void {
    if (preferences !== undefined) this.draft.setPrior(PREFERENCES, preferences);
    this.draft.setPrior(GRAMMAR, grammar);
    this.draft.setPrior(PROJECTION, projection);
  }

  toData(): ParserData {
    return { draft: this.draft.toWeights(), revision: this.revision.toWeights(), labeller: this.labeller.toData() };
  }

  train(trees: readonly Tree[], run: Run): void {
    const words = sum(trees.map(({ scene }) => scene.tokens.length));
    const passes = (most: number): number => Math.ceil(most * Math.min(1, WORDS_FOR_ALL_PASSES / words));
    const pieces = trees.flatMap(({ scene, decided }) => piecesOf(scene, decided)).filter(hasArc);
    const drafts = this.trainDraft(pieces, passes(PASSES.draft), partOf(run, 0, 0.7));
    const revisions = pieces.map((piece, at) => this.revisionLesson(piece, drafts[at]));
    const revise = (lesson: Lesson): void => this.revision.step(lesson, RATES.revision);
    practise(revisions, passes(PASSES.revision), revise, partOf(run, 0.7, 0.85));
    this.labeller.admit(trees.map(({ decided }) => decided));
    const labellings = trees.map((tree) => this.labellerLesson(tree));
    practise(labellings, passes(PASSES.labeller), (lesson) => this.labeller.step(lesson), partOf(run, 0.85, 1));
  }

  /** The quick update after a decision. */
  learn(tree: Tree): void {
    for (const piece of piecesOf(tree.scene, tree.decided).filter(hasArc)) {
      const lesson = this.draftLesson(piece);
      for (let step = 0; step < STEPS_AT_ONCE; step++) this.draft.step(lesson, RATES.draft);
    }
    if (!tree.decided.relations.some(Boolean)) return;
    this.labeller.admit([tree.decided]);
    const lesson = this.labellerLesson(tree);
    for (let step = 0; step < STEPS_AT_ONCE; step++) this.labeller.step(lesson);
  }

  /** `rejected` lists arcs to avoid, each as a word and a head. */
  parse({ scene, decided, tagProbabilities }: Tree, rejected: readonly (readonly [number, number])[] = []): Parse {
    const forest = new Forest(scene.tokens.length);
    decided.heads.forEach((head, word) => forest.offer(word, head));
    const rows: { start: number; arcs: Float64Array }[] = [];
    for (const piece of piecesOf(scene, decided)) {
      const [{ start }, n] = [piece, piece.scene.tokens.length];
      const avoided = rejected
        .filter((arc) => arc.every((word) => word >= start && word < start + n))
        .map(([word, head]) => (word - start) * n + head - start);
      const arcs = this.arcsOf(piece, avoided);
      const gains = constrained(arcs, piece.decided.heads, 2 * FORBIDDEN * n);
      for (const at of avoided) gains[at] -= FORBIDDEN;
      bestTree(gains, n).forEach((head, word) => {
        forest.offer(start + word, start + head);
        rows.push({ start, arcs: arcs.subarray(word * n, (word + 1) * n) });
      });
    }
    const discount = (word: number): number => 1 - LOST_WITH_TAG * (1 - (tagProbabilities?.[word] ?? 1));
    return {
      heads: forest.completed(),
      probability(word, head) {
        const given = rows[word].arcs[head - rows[word].start] ?? 0;
        return decided.heads[word] === UNDECIDED ? given * discount(word) * discount(head) : given;
      },
    };
  }

  private arcsOf({ scene, decided }: Piece, avoided: readonly number[]): Float64Array {
    const draftScores = this.draft.score(draftItems(scene));
    for (const at of avoided) draftScores[at] -= AGAINST_DECISION;
    const scores = this.revision.score(revisionItems(scene, draftScores, decided.heads));
    for (const at of avoided) scores[at] -= AGAINST_DECISION;
    const arcs = constrained(scores, decided.heads, AGAINST_DECISION);
    spanningMarginals(arcs, scene.tokens.length);
    return arcs;
  }

  /**
   * The revision must learn from drafts as faulty as those of new sentences. So each fold is drafted by a learner that
   * has not seen it, and the mean of those learners is kept. Returns the scores of those drafts.
   */
  private trainDraft(pieces: readonly Piece[], passes: number, run: Run): Float64Array[] {
    const lessons = pieces.map((piece, at) => {
      run.report((0.3 * at) / pieces.length);
      return this.draftLesson(piece);
    });
    const start = this.draft.toWeights();
    const drafters = Array.from({ length: FOLDS }, (_, fold) => {
      const drafter = new Learner(start);
      const part = partOf(partOf(run, 0.3, 1), fold / FOLDS, (fold + 1) / FOLDS);
      const others = lessons.filter((_, at) => at % FOLDS !== fold);
      practise(others, passes, (lesson) => drafter.step(lesson, RATES.draft), part);
      return drafter;
    });
    this.draft = meanOf(drafters);
    return lessons.map((lesson, at) => drafters[at % FOLDS].scoreLesson(lesson));
  }

  private draftLesson({ scene, decided }: Piece): Lesson {
    const loss = treeLoss(projectiveMarginals, decided.heads, projectiveParts(decided.heads));
    return this.draft.lessonOf({ items: draftItems(scene), loss });
  }

  private revisionLesson({ scene, decided }: Piece, draftScores: Float64Array): Lesson {
    const loss = treeLoss(spanningMarginals, decided.heads, partsOfTree(decided.heads));
    return this.revision.lessonOf({ items: revisionItems(scene, draftScores), loss });
  }

  private labellerLesson(tree: Tree): Lesson {
    const { heads, relations } = tree.decided;
    return this.labeller.lessonOf(tree.scene, heads.includes(UNDECIDED) ? this.parse(tree).heads : heads, relations);
  }
}
