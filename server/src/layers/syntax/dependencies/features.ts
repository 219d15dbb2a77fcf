/** Hashed features. Each template has its own number, and `Features` joins it with what the template looks at. */
import { mix } from "../../../corpus/hash.ts";
import type { Heads } from "../../../models/syntax/dependencies/arcs.ts";
import { Items } from "../../learner.ts";
import type { Scene, Token } from "./scene.ts";

export class Features extends Items {
  put(template: number, a: number, b = 0, c = 0): void {
    this.add(mix(mix(mix(template, a), b), c));
  }
}

/** Stands before and after the sentence, and above its root. */
export const EDGE: Token = { tag: 0, form: 0, ending: 0, kind: 0, udTag: -1, isMarker: false, projected: [] };

export function tokenAt({ tokens }: Scene, word: number): Token {
  return word >= 0 && word < tokens.length ? tokens[word] : EDGE;
}

/** A signed distance, coarser as it grows; 0 for the root. */
export function reach(word: number, head: number): number {
  const distance = Math.abs(head - word);
  return Math.sign(head - word) * (distance <= 3 ? distance : distance <= 5 ? 4 : distance <= 9 ? 5 : 6);
}

/** What features need to know of a tree. */
export class Outline {
  readonly dependents: number[][];
  /** The first and the last word below each word, itself included. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Each word's first dependent that is a marker. */
  readonly markers: Token[];

  constructor(
    { tokens }: Scene,
    readonly heads: Heads,
  ) {
    this.dependents = tokens.map(() => []);
    [this.starts, this.ends] = [Int32Array.from(heads.keys()), Int32Array.from(heads.keys())];
    heads.forEach((head, word) => {
      if (head !== word) this.dependents[head].push(word);
      for (let below = word; heads[below] !== below; below = heads[below]) {
        this.starts[heads[below]] = Math.min(this.starts[heads[below]], word);
        this.ends[heads[below]] = Math.max(this.ends[heads[below]], word);
      }
    });
    this.markers = this.dependents.map(
      (words) => words.map((at) => tokens[at]).find(({ isMarker }) => isMarker) ?? EDGE,
    );
  }
}
