/** Names the relations of a tree. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { Vocabulary } from "../../../corpus/text.ts";
import { softmax } from "../../../models/math/vectors.ts";
import type { Heads } from "../../../models/syntax/dependencies/arcs.ts";
import { PREFERRED_RELATIONS, preferredRelation } from "../../../models/syntax/dependencies/preferences.ts";
import type { Choice } from "../../layer.ts";
import { choiceLoss, Learner, type Lesson, type Weights } from "../../learner.ts";
import { Features, Outline, reach, tokenAt } from "./features.ts";
import type { Decided, Scene } from "./scene.ts";

export interface LabellerData {
  readonly relations: readonly string[];
  readonly ofRoot: string;
  readonly weights: Weights;
}

const [USUAL, PROJECTED] = ["usual", "projected"].map((name) => hashText(name));
const INITIAL_TRUST = { usual: 3.5, projected: 6 };
const MOST_RELATIONS = 150;

/** In a sentence with a thousand dependents of one head, the rest say nothing more. */
const MOST_RELATIVES = 12;
const RATE = 0.25;

function addRelatives(features: Features, { tokens, isLexical }: Scene, outline: Outline, word: number): void {
  const head = outline.heads[word];
  const role = mix(tokens[word].tag, outline.markers[word].tag);
  for (const below of outline.dependents[word].slice(0, MOST_RELATIVES)) {
    features.put(220, tokens[below].tag);
    features.put(221, tokens[word].tag, tokens[below].tag, Math.sign(below - word));
    if (isLexical) features.put(222, tokens[below].kind);
  }
  for (const sibling of outline.dependents[head].slice(0, MOST_RELATIVES)) {
    if (sibling === word) continue;
    const place = mix(Math.sign(sibling - word), Math.sign(head - word));
    features.put(223, role, mix(tokens[sibling].tag, outline.markers[sibling].tag), place);
    if (isLexical) features.put(224, role, tokens[sibling].kind);
  }
}

function addWord(features: Features, scene: Scene, outline: Outline, word: number, usual: string): void {
  const { heads, markers, starts } = outline;
  const head = heads[word];
  const [own, above, side] = [scene.tokens[word], scene.tokens[head], Math.sign(head - word)];
  const pair = mix(mix(own.tag, above.tag), side);
  features.put(200, own.tag);
  features.put(201, above.tag, side);
  features.put(202, pair);
  features.put(203, pair, reach(word, head));
  features.put(204, pair, markers[word].tag);
  features.put(205, hashText(usual));
  features.put(206, hashText(usual), own.tag, side);
  features.put(207, own.tag, tokenAt(scene, word - 1).tag);
  features.put(208, own.tag, tokenAt(scene, word + 1).tag);
  features.put(209, pair, tokenAt(scene, starts[word] - 1).tag);
  features.put(210, pair, Number(heads[head] === head));
  addRelatives(features, scene, outline, word);
  if (!scene.isLexical) return;
  features.put(211, own.form);
  features.put(212, own.form, own.tag);
  features.put(213, own.kind, above.tag, side);
  features.put(214, own.ending);
  features.put(215, above.form, hashText(usual));
  features.put(216, above.ending, own.tag, side);
  features.put(217, markers[word].kind, above.tag);
}

export class Labeller {
  private readonly relations: Vocabulary;
  private ofRoot: string;
  private learner: Learner;

  constructor(data?: LabellerData) {
    this.relations = new Vocabulary(data?.relations ?? PREFERRED_RELATIONS);
    this.ofRoot = data?.ofRoot ?? "root";
    this.learner = new Learner(data?.weights ?? { width: this.relations.size });
    if (data) return;
    this.learner.setPrior(USUAL, INITIAL_TRUST.usual);
    this.learner.setPrior(PROJECTED, INITIAL_TRUST.projected);
  }

  get names(): string[] {
    return [this.ofRoot, ...this.relations.items];
  }

  toData(): LabellerData {
    return { relations: this.relations.items, ofRoot: this.ofRoot, weights: this.learner.toWeights() };
  }

  /** Makes room for the relations that these decisions use. Lessons made before it are of no more use. */
  admit(all: readonly Decided[]): void {
    for (const { heads, relations } of all) {
      relations.forEach((relation, word) => {
        if (relation === undefined) return;
        if (heads[word] === word) this.ofRoot = relation.toLowerCase() === "root" ? relation : this.ofRoot;
        else if (relation.toLowerCase() !== "root" && this.relations.size < MOST_RELATIONS)
          this.relations.add(relation);
      });
    }
    if (this.relations.size > this.learner.width) this.learner = this.learner.widened(this.relations.size);
  }

  lessonOf(scene: Scene, heads: Heads, relations: Decided["relations"]): Lesson {
    const { width } = this.learner;
    const right = relations.map((name, word) => (name && heads[word] !== word ? this.relations.idOf(name) : -1));
    const loss = (scores: Float64Array): number =>
      right.reduce((total, relation, word) => {
        const row = scores.subarray(word * width, (word + 1) * width);
        if (relation >= 0) return total + choiceLoss(row, [relation]);
        row.fill(0);
        return total;
      }, 0);
    return this.learner.lessonOf({ items: this.itemsOf(scene, heads), loss });
  }

  step(lesson: Lesson): void {
    this.learner.step(lesson, RATE);
  }

  /** For each word, the relations that it could have to its head in this tree, best first. */
  choices(scene: Scene, heads: Heads): Choice[][] {
    const { width } = this.learner;
    const scores = this.learner.score(this.itemsOf(scene, heads));
    return Array.from(heads, (head, word) => {
      if (head === word) return [{ value: this.ofRoot, probability: 1 }];
      softmax(scores, word * width, (word + 1) * width);
      return this.relations.items
        .map((value, relation) => ({ value, probability: scores[word * width + relation] }))
        .sort((a, b) => b.probability - a.probability);
    });
  }

  private itemsOf(scene: Scene, heads: Heads): Features {
    const { width } = this.learner;
    const [features, outline] = [new Features(), new Outline(scene, heads)];
    const [usual, projected] = [new Float32Array(heads.length * width), new Float32Array(heads.length * width)];
    heads.forEach((head, word) => {
      if (head !== word) {
        const relation = preferredRelation(scene.udTags, scene.order, word, head, outline.dependents);
        usual[word * width + this.relations.idOf(relation)] = 1;
        for (const arc of scene.tokens[word].projected) {
          const known = this.relations.idOf(arc.relation);
          if (arc.head === head && known >= 0) projected[word * width + known] += arc.probability;
        }
        addWord(features, scene, outline, word, relation);
      }
      features.endItem();
    });
    features.addOpinion(USUAL, usual);
    features.addOpinion(PROJECTED, projected);
    return features;
  }
}
