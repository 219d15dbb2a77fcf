/** A word's other layers, which vouch for a rare but deliberate value and speak against a slip. */
import type { Values } from "../../corpus/sentence.ts";
import type { Layer } from "../../layers/layer.ts";
import { sum } from "../../models/math/vectors.ts";
import { Counts } from "./counts.ts";

const FIELDS = ["upos", "xpos", "feats", "deprel", "mpos"];
/** A slip may have been carried into the other layers, so they never settle the matter. */
const STRONGEST = 4;

export class Witnesses {
  private readonly fields: readonly string[];
  private readonly overall = new Counts();
  private readonly byValue = new Counts();

  /** What the layer's model reads has had its say already. */
  constructor({ model: { sees = [], learnsFrom = [] }, refersTo }: Layer) {
    this.fields = refersTo ? [] : FIELDS.filter((field) => ![...sees, ...learnsFrom].includes(field));
  }

  note(word: Values, value: string): void {
    for (const field of this.fields) {
      if (word[field] === undefined) continue;
      this.overall.add(field, word[field]);
      this.byValue.add(`${field} ${value}`, word[field]);
    }
  }

  /** The log odds for `fix` against the `value` that was noted. The fields say much the same, so it is their mean. */
  oddsFor(word: Values, fix: string, value: string): number {
    const odds = this.fields.flatMap((field) => {
      const given = word[field];
      if (given === undefined) return [];
      const chance = (context: string, own: number): number =>
        (this.byValue.count(context, given) - own + this.overall.share(field, given)) /
        (this.byValue.total(context) - own + 1);
      const ratio = Math.log(chance(`${field} ${fix}`, 0) / chance(`${field} ${value}`, 1));
      return Math.max(-STRONGEST, Math.min(ratio, STRONGEST));
    });
    return odds.length > 0 ? sum(odds) / odds.length : 0;
  }
}
