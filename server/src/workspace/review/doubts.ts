/** Decisions with which a model that has not seen their sentence disagrees. */
import { decision } from "../../corpus/fields.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Layer, Suggestion } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import type { Finding } from "./finding.ts";

const LEAST_PROBABILITY = 1e-7;
/** A slip may land on a rare value too, as a misspelling does. */
const LEAST_SHARE = 0.005;
/** For a value that a model does not list: what the list leaves unexplained is shared among this many. */
const UNLISTED_VALUES = 20;

function probabilityIn({ choices, probabilityOf }: Suggestion, value: string): number {
  const unlisted = (1 - choices.reduce((total, { probability }) => total + probability, 0)) / UNLISTED_VALUES;
  return Math.max(
    probabilityOf?.(value) ?? choices.find((choice) => choice.value === value)?.probability ?? unlisted,
    LEAST_PROBABILITY,
  );
}

/** Collects one layer's doubts, and the counts against which to weigh them. */
export class Doubts {
  private readonly found: (Omit<Finding, "weight"> & { readonly probability: number; readonly form: string })[] = [];
  private readonly counts = new Map<string, number>();

  constructor(private readonly layer: Layer) {}

  visit(advice: Advice, name: string): void {
    const { layer } = this;
    for (const first of advice.unprompted(layer)) {
      const { word } = first;
      const value = decision(advice.understood, word, layer.name);
      if (value === undefined) continue;
      // The first look ignored the neighbours' decisions, which may vouch for this one.
      const opinion = first.choices[0].value === value ? first : (advice.opinion(layer, word) ?? first);
      const [{ value: fix, probability }] = opinion.choices;
      const form = fold(advice.sentence.words[word].form);
      for (const context of ["", `form ${form}`, `guess ${fix}`]) {
        for (const key of [context, `${context}\t${value}`]) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
      }
      if (fix === value) continue;
      const reasons = [
        `a model that has not seen this sentence gives ${fix} ${Math.min(Math.round(100 * probability), 99)}%`,
        ...(opinion.reasons?.() ?? []),
      ];
      this.found.push({
        name,
        passage: advice.passage,
        word,
        layer: layer.name,
        value,
        fix,
        reasons,
        form,
        probability: probabilityIn(opinion, value),
      });
    }
  }

  /**
   * The weight starts as the odds of a slip, which picks a value by its frequency, against a right value that the
   * model finds this unlikely. It falls if the model often confuses the two values, or the word often has this one.
   */
  get findings(): Finding[] {
    return this.found.map(({ form, probability, ...finding }) => {
      const count = (context: string): number => this.counts.get(`${context}\t${finding.value}`)!;
      const share = (context: string): number => count(context) / this.counts.get(context)!;
      const familiarity = share(`guess ${finding.fix}`) * share(`form ${form}`) * count(`form ${form}`);
      return {
        ...finding,
        weight: Math.log(Math.max(share(""), LEAST_SHARE) / probability) - Math.log(familiarity) / 2,
      };
    });
  }
}
