/** Finds the decisions that are most likely to be wrong. */
import { decision } from "../../corpus/fields.ts";
import type { Passage } from "../../formats/block.ts";
import type { Layer, Suggestion } from "../../layers/layer.ts";
import type { Advice } from "../advice.ts";
import type { Corpus } from "../corpus.ts";
import { eachHeldOut, foldsFor } from "../study/held-out.ts";
import { isOpenIn, type Finding } from "./finding.ts";
import { inconsistencies } from "./inconsistencies.ts";

/** Stands for the probability of a value that the model did not even list. */
const UNLISTED = 1e-4;
/** Odds of about 400 to 1. */
const SURE_WEIGHT = 6;

export function isSure({ weight }: Finding): boolean {
  return weight >= SURE_WEIGHT;
}

function oddsAgainst(value: string, { choices }: Suggestion): number {
  const own = choices.find((choice) => choice.value === value)?.probability;
  // A list that leaves much unexplained says little against a value that it lacks.
  const unlisted = (1 - choices.reduce((total, { probability }) => total + probability, 0)) / 2;
  return Math.log(choices[0].probability / Math.max(own ?? Math.max(unlisted, UNLISTED), UNLISTED ** 2));
}

function doubtsIn(advice: Advice, name: string, layer: Layer): Finding[] {
  return advice.unprompted(layer).flatMap((first) => {
    const { word } = first;
    const value = decision(advice.understood, word, layer.name);
    if (value === undefined || first.choices[0].value === value) return [];
    // The first look ignored the neighbours' decisions, which may vouch for this one.
    const second = advice.opinion(layer, word) ?? first;
    const [{ value: fix, probability }] = second.choices;
    if (fix === value) return [];
    const reasons = [
      `a model that has not seen this sentence gives ${fix} ${Math.min(Math.round(100 * probability), 99)}%`,
      ...(second.reasons?.() ?? []),
    ];
    return {
      name,
      passage: advice.passage,
      word,
      layer: layer.name,
      value,
      fix,
      weight: oddsAgainst(value, second),
      reasons,
    };
  });
}

function combined(findings: readonly Finding[]): Finding[] {
  const byPassage = new Map<Passage, Map<string, Finding>>();
  for (const finding of findings.toSorted((a, b) => b.weight - a.weight)) {
    const here = byPassage.get(finding.passage) ?? byPassage.set(finding.passage, new Map()).get(finding.passage)!;
    const key = `${finding.word} ${finding.layer}`;
    const known = here.get(key);
    here.set(
      key,
      known
        ? { ...known, weight: known.weight + finding.weight, reasons: [...known.reasons, ...finding.reasons] }
        : finding,
    );
  }
  return [...byPassage.values()].flatMap((here) => [...here.values()]);
}

/** Worst first. */
export async function review(corpus: Corpus, layers: readonly Layer[]): Promise<Finding[]> {
  const sources = [...corpus.files].flatMap(([name, { passages }]) => passages.map((passage) => ({ name, passage })));
  const counted = new Set((await corpus.snapshot()).entries.map(({ passage }) => passage));
  const distinct = sources.filter(({ passage }) => counted.has(passage));
  let findings: Finding[] = [];
  // A value that a layer records in its own way cannot be set beside the text of a choice.
  const comparable = layers.filter(({ name, apply }) => !apply || name === "head" || name === "deprel");
  await eachHeldOut(corpus, { layers: comparable, folds: await foldsFor(corpus) }, (advice, name) => {
    for (const layer of comparable) findings.push(...doubtsIn(advice, name, layer));
  });
  for (const layer of comparable)
    findings = findings.concat(await inconsistencies(distinct, layer.name, layer.renumber !== undefined));
  const isOpen = (finding: Finding): boolean => isOpenIn(finding.passage.sentence!, finding);
  return combined(findings.filter(isOpen)).sort((a, b) => b.weight - a.weight);
}
