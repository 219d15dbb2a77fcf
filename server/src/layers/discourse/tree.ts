/** A sentence's tags and dependencies, in the terms of Universal Dependencies. */
import { headOf } from "../../corpus/edits/tree.ts";
import { filledValue, type Word } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";

const LONGEST_SPELLED = 5;

export class Tree {
  /** -1 for the root, and for a word with no head. */
  readonly heads: readonly number[];
  /** Without their subtypes. */
  readonly relations: readonly string[];
  readonly children: readonly number[][];

  constructor(readonly words: readonly Word[]) {
    const heads = words.map((_, word) => headOf(words, word) ?? -1);
    cutCycles(heads);
    this.heads = heads;
    this.relations = words.map((_, word) => this.value(word, "deprel").split(":")[0]);
    this.children = words.map(() => []);
    heads.forEach((head, word) => this.children[head]?.push(word));
  }

  value(word: number, field: string): string {
    return filledValue(this.words[word], field) ?? "";
  }

  tag(word: number): string {
    return this.value(word, "upos");
  }

  form(word: number): string {
    return fold(this.words[word].form);
  }

  lemma(word: number): string {
    return fold(this.value(word, "lemma")) || this.form(word);
  }

  /** Empty if the word lacks it. */
  feature(word: number, name: string): string {
    const features = `|${this.value(word, "feats")}|`;
    const start = features.indexOf(`|${name}=`);
    return start < 0 ? "" : features.slice(start + name.length + 2, features.indexOf("|", start + 1));
  }

  dependents(word: number, ...relations: string[]): number[] {
    return this.children[word].filter((child) => relations.includes(this.relations[child]));
  }

  dependent(word: number, ...relations: string[]): number | undefined {
    return this.children[word].find((child) => relations.includes(this.relations[child]));
  }

  /** The word and all below it, in no order. */
  subtree(word: number): number[] {
    const found = [word];
    for (const each of found) found.push(...this.children[each]);
    return found;
  }
}

/** A tree that is being edited may hold a cycle, and every walk must end. */
function cutCycles(heads: number[]): void {
  const reachedFrom = heads.map(() => -1);
  for (const start of heads.keys()) {
    let word = start;
    for (; word >= 0 && reachedFrom[word] < 0; word = heads[word]) reachedFrom[word] = start;
    if (word >= 0 && reachedFrom[word] === start) heads[word] = -1;
  }
}

export function spell(words: readonly Word[], first: number, last: number): string {
  const forms = words.slice(first, last + 1).map(({ form }) => form);
  return (forms.length > LONGEST_SPELLED ? [...forms.slice(0, LONGEST_SPELLED - 1), "…"] : forms).join(" ");
}
