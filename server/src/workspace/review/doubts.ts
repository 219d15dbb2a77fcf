/** Decisions with which a model that has not seen their sentence disagrees. */
import { chance } from "../../corpus/percent.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Layer } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import { valueUnderReview, type Finding } from "./finding.ts";
import { opinionsOn } from "./opinions.ts";

const LEAST_PROBABILITY = 1e-7;
/** A slip may land on a rare value too, as a misspelling does. */
const LEAST_SHARE = 0.005;

/** How often each value is decided in each context. */
class Counts {
  private readonly contexts = new Map<string, { total: number; readonly values: Map<string, number> }>();

  add(context: string, value: string): void {
    const counts =
      this.contexts.get(context) ?? this.contexts.set(context, { total: 0, values: new Map() }).get(context)!;
    counts.total++;
    counts.values.set(value, (counts.values.get(value) ?? 0) + 1);
  }

  count(context: string, value: string): number {
    return this.contexts.get(context)!.values.get(value) ?? 0;
  }

  share(context: string, value: string): number {
    return this.count(context, value) / this.contexts.get(context)!.total;
  }
}

interface Doubt {
  readonly finding: Omit<Finding, "weight">;
  readonly probability: number;
  readonly kind: string;
  readonly guess: string;
}

/** Collects one layer's doubts, and the counts against which to weigh them. */
export class Doubts {
  private readonly found: Doubt[] = [];
  private readonly overall = new Counts();
  private readonly bySubject = new Counts();
  private readonly byGuess = new Counts();

  constructor(private readonly layer: Layer) {}

  visit(advice: Advice, name: string): void {
    const { passage, sentence } = advice;
    const layer = this.layer.name;
    for (const { word, subject, decided, best, corrected, reasons } of opinionsOn(advice, this.layer)) {
      const [kind, guess] = [decided.kind ?? decided.label, best.kind ?? best.label];
      this.overall.add("", kind);
      this.bySubject.add(fold(subject), kind);
      this.byGuess.add(guess, kind);
      if (best.label === decided.label) continue;
      const fix = best.label;
      const finding = {
        ...{ name, passage, word, layer, subject, decided: decided.label, fix, corrected },
        value: valueUnderReview(sentence, word, layer)!,
        reasons: [
          `a model that has not seen this sentence gives ${fix} ${chance(best.probability)}`,
          ...(reasons?.() ?? []),
        ],
      };
      this.found.push({ finding, kind, guess, probability: Math.max(decided.probability, LEAST_PROBABILITY) });
    }
  }

  /**
   * The weight starts as the odds of a slip, which picks a value by its frequency, against a right value that the
   * model finds this unlikely. It falls if the model often confuses the two values, or the word often has this one.
   */
  get findings(): Finding[] {
    const { overall, bySubject, byGuess } = this;
    return this.found.map(({ finding, kind, guess, probability }) => {
      const subject = fold(finding.subject);
      const familiarity = byGuess.share(guess, kind) * bySubject.share(subject, kind) * bySubject.count(subject, kind);
      const slip = Math.max(overall.share("", kind), LEAST_SHARE);
      return { ...finding, weight: Math.log(slip / probability) - Math.log(familiarity) / 2 };
    });
  }
}
