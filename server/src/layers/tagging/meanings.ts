/** What the labels of the evidence have come to mean in the project's own tags. */
import { mix } from "../../corpus/hash.ts";
import type { Vocabulary } from "../../corpus/text.ts";
import { normalize } from "../../models/math/vectors.ts";
import type { TagCounts } from "../../models/tagging/counts.ts";
import { UNDECIDED } from "../chain-learner.ts";

/** Evidence that names tags, which need not be the project's. */
export interface Source {
  readonly key: number;
  readonly labels: readonly string[];
  /** Its weight before there are labels. */
  readonly trust: number;
}

/** A source's label is taken at its word as firmly as if this many decisions had confirmed it. */
const SAME_NAME_COUNT = 30;
const ANY_NAME_COUNT = 0.5;
const LEAST_PROBABILITY = 0.025;
/** Punctuation is known by sight, so its hints are sure from the start. */
const LEAST_FOR_A_MARK = 0.005;
const NEGLIGIBLE_PROBABILITY = 0.004;

export class Meanings {
  private readonly tables = new Map<Source, Float32Array>();
  private chances = new Float64Array(0);

  constructor(
    private readonly tags: Vocabulary,
    private readonly counts: TagCounts,
  ) {}

  /** Counts the source's labels beside the decided tags of one sentence. */
  note({ key, labels }: Source, probabilities: Float32Array, states: readonly number[], amount: number): void {
    this.tables.clear();
    states.forEach((tag, word) => {
      for (let label = 0, at = word * labels.length; tag !== UNDECIDED && label < labels.length; label++, at++)
        if (probabilities[at] > NEGLIGIBLE_PROBABILITY)
          this.counts.add(mix(key, label), tag, amount * probabilities[at]);
    });
  }

  /** The chance of each tag, from the source's row for a word. None is near zero. The next call overwrites it. */
  chancesOf(source: Source, probabilities: Float32Array, word: number, isMark: boolean): Float64Array {
    const [width, labels, table] = [this.tags.size, source.labels.length, this.tableOf(source)];
    if (this.chances.length !== width) this.chances = new Float64Array(width);
    const { chances } = this;
    for (let tag = 0; tag < width; tag++) chances[tag] = isMark ? LEAST_FOR_A_MARK : LEAST_PROBABILITY;
    for (let label = 0; label < labels; label++) {
      const probability = probabilities[word * labels + label];
      if (probability > NEGLIGIBLE_PROBABILITY)
        for (let tag = 0; tag < width; tag++) chances[tag] += probability * table[label * width + tag];
    }
    return chances;
  }

  /** A row of tags for each label. */
  private tableOf(source: Source): Float32Array {
    const known = this.tables.get(source);
    if (known) return known;
    const width = this.tags.size;
    const table = new Float32Array(source.labels.length * width);
    source.labels.forEach((name, label) => {
      this.tags.items.forEach((tagName, tag) => {
        const expected = (tagName === name ? SAME_NAME_COUNT : 0) + ANY_NAME_COUNT / width;
        table[label * width + tag] = expected + this.counts.count(mix(source.key, label), tag);
      });
      normalize(table, label * width, (label + 1) * width);
    });
    this.tables.set(source, table);
    return table;
  }
}
