/** Decisions with which a model that has not seen their sentence disagrees. */
import { chance } from "../../corpus/percent.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Layer, Verdict } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import { Counts } from "./counts.ts";
import { valueUnderReview, type Finding } from "./finding.ts";
import { opinionsOn } from "./opinions.ts";
import { Witnesses } from "./witnesses.ts";

const LEAST_PROBABILITY = 1e-7;
/** A slip may land on a rare value too, as a misspelling does. */
const LEAST_SHARE = 0.005;
const RARE = 10;
/** The share of decisions that a good model doubts. One that doubts more counts for less beside other layers. */
const GOOD_MODELS_DOUBTS = 0.05;
/** For each neighbour that is doubted too: a model is lost in a foreign name or a title, but slips come singly. */
const BESIDE_A_DOUBT = 0.8;

interface Doubt {
  readonly finding: Omit<Finding, "weight">;
  readonly probability: number;
  readonly kind: string;
  readonly guess: string;
  readonly doubtedNeighbours: number;
}

const kindOf = ({ kind, label }: Verdict): string => kind ?? label;

/** Collects one layer's doubts, and the counts against which to weigh them. */
export class Doubts {
  private readonly found: Doubt[] = [];
  private readonly overall = new Counts();
  private readonly bySubject = new Counts();
  private readonly byGuess = new Counts();
  private readonly witnesses: Witnesses;

  constructor(private readonly layer: Layer) {
    this.witnesses = new Witnesses(layer);
  }

  visit(advice: Advice, name: string): void {
    const { passage, sentence } = advice;
    const layer = this.layer.name;
    const opinions = opinionsOn(advice, this.layer);
    for (const { word, subject, decided, best } of opinions) {
      this.overall.add("", kindOf(decided));
      this.bySubject.add(fold(subject), kindOf(decided));
      this.byGuess.add(kindOf(best), kindOf(decided));
      this.witnesses.note(sentence.words[word].values, kindOf(decided));
    }
    const doubted = opinions.filter(({ decided, best }) => decided.label !== best.label);
    const words = new Set(doubted.map(({ word }) => word));
    for (const { word, subject, decided, best, corrected, reasons } of doubted) {
      const value = valueUnderReview(sentence, word, layer)!;
      const opinion = `a model that has not seen this sentence gives ${best.label} ${chance(best.probability)}`;
      const about = { name, passage, word, layer, value, subject, corrected };
      this.found.push({
        finding: { ...about, decided: decided.label, fix: best.label, reasons: [opinion, ...(reasons?.() ?? [])] },
        kind: kindOf(decided),
        guess: kindOf(best),
        probability: decided.probability,
        doubtedNeighbours: Number(words.has(word - 1)) + Number(words.has(word + 1)),
      });
    }
  }

  /**
   * The weight starts as the odds of a slip, which picks a value by its frequency, against a right value that the
   * model finds this unlikely. It falls if the model often confuses the two values, or the word often has this one.
   */
  get findings(): Finding[] {
    const { overall, bySubject, byGuess, witnesses } = this;
    const fallibility = Math.max(this.found.length / overall.total("") / GOOD_MODELS_DOUBTS, 1);
    return this.found.map(({ finding, kind, guess, probability, doubtedNeighbours }) => {
      const subject = fold(finding.subject);
      const familiarity = byGuess.share(guess, kind) * bySubject.share(subject, kind) * bySubject.count(subject, kind);
      const slip = Math.max(overall.share("", kind), LEAST_SHARE);
      const testimony = witnesses.oddsFor(finding.passage.sentence!.words[finding.word].values, guess, kind);
      // A model may never have met a rare value, and then its nought is no opinion.
      const least = overall.count("", kind) < RARE && probability === 0 ? 1 / overall.total("") : LEAST_PROBABILITY;
      const odds = Math.log(slip / Math.max(probability, least) / fallibility) - Math.log(familiarity) / 2;
      return { ...finding, weight: odds + testimony - BESIDE_A_DOUBT * doubtedNeighbours };
    });
  }
}
