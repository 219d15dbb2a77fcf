/** Counts of links, from which a sentence's own can be taken out while it is aligned again. */
import { typeCounts, type Text } from "../../corpus/text.ts";
import { LONGEST_SENTENCE, type Grid } from "./bitext.ts";
import type { Pairs } from "./pairs.ts";

/** The counts of one side's types. */
export class Totals {
  readonly tokens: Int32Array;
  readonly links: Float64Array;
  /** One over each type's share of the other tokens. */
  readonly rarities: Float64Array;
  readonly counts: Int32Array;

  constructor(text: Text) {
    this.tokens = text.tokens;
    this.counts = typeCounts(text);
    this.links = new Float64Array(text.types.length);
    this.rarities = Float64Array.from(this.counts, (count) => text.tokens.length / Math.max(count - 1, 0.5));
  }
}

/** The links between words under one spelling. */
export class Level {
  readonly source: Totals;
  readonly target: Totals;
  private readonly counts: Float32Array;
  private readonly columnScales = new Float64Array(LONGEST_SENTENCE);
  private readonly columnRarities = new Float64Array(LONGEST_SENTENCE);
  private readonly gathered = new Float32Array(LONGEST_SENTENCE ** 2);

  /** `concentration` is the number of links that a word needs to outweigh the coarser levels. */
  constructor(
    readonly pairs: Pairs,
    private readonly concentration: number,
  ) {
    this.source = new Totals(pairs.source);
    this.target = new Totals(pairs.target);
    this.counts = new Float32Array(pairs.targets.length);
  }

  add(cell: number, sourceToken: number, targetToken: number, amount: number): void {
    const { source, target } = this;
    this.counts[this.pairs.ofCell[cell]] += amount;
    source.links[source.tokens[sourceToken]] += amount;
    target.links[target.tokens[targetToken]] += amount;
  }

  /**
   * The lattices hold how many times likelier a word is given the other than alone. This replaces the coarser level's
   * estimate by the mean of a Dirichlet posterior that has it as its base.
   */
  refine(
    { firstCell, firstSource, firstTarget, rows, columns }: Grid,
    forward: Float64Array,
    reverse: Float64Array,
  ): void {
    const { source, target, counts, concentration, columnScales, columnRarities, gathered } = this;
    const { ofCell } = this.pairs;
    for (let cell = 0; cell < rows * columns; cell++) gathered[cell] = counts[ofCell[firstCell + cell]];
    for (let j = 0; j < columns; j++) {
      const type = target.tokens[firstTarget + j];
      columnScales[j] = 1 / (target.links[type] + concentration);
      columnRarities[j] = target.rarities[type];
    }
    for (let i = 0, cell = 0; i < rows; i++) {
      const type = source.tokens[firstSource + i];
      const rarity = source.rarities[type];
      const scale = 1 / (source.links[type] + concentration);
      for (let j = 0, turned = i; j < columns; j++, cell++, turned += rows) {
        // Rounding can leave a count just under zero.
        const count = Math.abs(gathered[cell]);
        forward[cell] = (count * rarity + concentration * forward[cell]) * columnScales[j];
        reverse[turned] = (count * columnRarities[j] + concentration * reverse[turned]) * scale;
      }
    }
  }
}

/** Added to both the links seen and the links expected by chance. */
const AFFINITY_SMOOTHING = 3;

/** How much more often than by chance a trait of source tokens is linked to a class of target tokens. */
export class Affinity {
  private readonly source: Totals;
  private readonly target: Totals;
  private readonly counts: Float64Array;
  private total = 1;

  constructor(traits: Text, classes: Text) {
    this.source = new Totals(traits);
    this.target = new Totals(classes);
    this.counts = new Float64Array(traits.types.length * classes.types.length);
  }

  add(sourceToken: number, targetToken: number, amount: number): void {
    const { source, target } = this;
    this.counts[source.tokens[sourceToken] * target.links.length + target.tokens[targetToken]] += amount;
    source.links[source.tokens[sourceToken]] += amount;
    target.links[target.tokens[targetToken]] += amount;
    this.total += amount;
  }

  multiply({ firstSource, firstTarget, rows, columns }: Grid, factors: Float64Array): void {
    const { source, counts } = this;
    const { tokens, links } = this.target;
    for (let i = 0, cell = 0; i < rows; i++) {
      const trait = source.tokens[firstSource + i];
      const share = source.links[trait] / this.total;
      for (let j = 0, row = trait * links.length; j < columns; j++, cell++) {
        const kind = tokens[firstTarget + j];
        factors[cell] *= (counts[row + kind] + AFFINITY_SMOOTHING) / (share * links[kind] + AFFINITY_SMOOTHING);
      }
    }
  }
}
