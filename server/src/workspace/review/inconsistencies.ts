/** Likely errors that counting alone can find. */
import { hashText } from "../../corpus/hash.ts";
import type { Word } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Layer } from "../../layers/layer.ts";
import { editDistance } from "../../models/sequence/edit-distance.ts";
import { eachInSlices } from "../slices.ts";
import { setting, times, type Finding, type Source } from "./finding.ts";
import { labelsIn } from "./labels.ts";

const CLOSED_LAYERS = ["upos", "xpos", "deprel", "feats", "mgloss", "mpos", "gloss"];
const COMMON = 5;
const PIECES = /([-=~<>])/;

interface Use extends Source {
  readonly word: number;
  readonly value: string;
}

/** Uses, by what they are uses of and then by the variant that they have. */
class Variants {
  readonly groups = new Map<string, Map<string, Use[]>>();

  add(group: string, variant: string, use: Use): void {
    const variants = this.groups.get(group) ?? this.groups.set(group, new Map()).get(group)!;
    if (!variants.get(variant)?.push(use)) variants.set(variant, [use]);
  }

  /** Each variant beside the commonest other one that is `related` to it, where that is no rarer. */
  *rivals(
    related: (a: string, b: string, count: number) => boolean,
  ): Generator<{ group: string; rare: string; uses: Use[]; usual: string; count: number }> {
    for (const [group, variants] of this.groups) {
      const ranked = variants.size > 1 ? [...variants].sort(([, a], [, b]) => b.length - a.length) : [];
      for (const [rank, [rare, uses]] of ranked.entries()) {
        const rival = ranked.find(([usual], other) => other < rank && related(rare, usual, uses.length));
        if (rival) yield { group, rare, uses, usual: rival[0], count: rival[1].length };
      }
    }
  }
}

/** They differ by case, by punctuation or, unless both are short, by one slip that is not a change of number. */
function looksLike(a: string, b: string, shortest: number): boolean {
  const [x, y] = [a, b].map((text) => fold(text).replace(/[\s._]/g, ""));
  if (x === y) return true;
  if (Math.max(x.length, y.length) < shortest || Math.abs(x.length - y.length) > 1 || /\d/.test(x + y)) return false;
  const distance = editDistance(x, y);
  return distance === 1 || (distance === 2 && [...x].sort().join() === [...y].sort().join());
}

function eachUse(
  sources: readonly Source[],
  layer: string,
  visit: (use: Use, words: readonly Word[]) => void,
): Promise<unknown> {
  return eachInSlices(sources, ({ name, passage }) => {
    const { words } = passage.sentence!;
    words.forEach(({ values }, word) => {
      const value = values[layer];
      if (value !== undefined) visit({ name, passage, word, value }, words);
    });
  });
}

function contextOf(words: readonly Word[], word: number): string {
  return fold(`${words[word - 1]?.form ?? ""} ${words[word].form} ${words[word + 1]?.form ?? ""}`.trim());
}

/** Most contexts have one value, so a first pass finds the few whose uses are worth keeping. */
async function variantsByContext(sources: readonly Source[], layer: string): Promise<Variants> {
  const [firstValues, varying] = [new Map<number, string>(), new Set<number>()];
  await eachUse(sources, layer, ({ word, value }, words) => {
    const key = hashText(contextOf(words, word));
    if (!firstValues.has(key)) firstValues.set(key, value);
    else if (firstValues.get(key) !== value) varying.add(key);
  });
  const variants = new Variants();
  await eachUse(sources, layer, (use, words) => {
    const context = contextOf(words, use.word);
    if (varying.has(hashText(context))) variants.add(context, use.value, use);
  });
  return variants;
}

async function glossesByMorpheme(sources: readonly Source[]): Promise<Variants> {
  const variants = new Variants();
  await eachUse(sources, "mgloss", (use, words) => {
    const { form, values } = words[use.word];
    const [morphs, glosses] = [values.mseg ?? form, use.value].map((text) => text.split(PIECES));
    if (morphs.length === glosses.length)
      morphs.forEach((morph, at) => at % 2 === 0 && variants.add(fold(morph), glosses[at], use));
  });
  return variants;
}

async function labelsUsed(sources: readonly Source[], layer: string): Promise<Variants> {
  const variants = new Variants();
  await eachUse(sources, layer, (use) => {
    for (const label of labelsIn(layer, use.value)) variants.add("", label, use);
  });
  return variants;
}

export async function inconsistencies(sources: readonly Source[], of: Layer): Promise<Finding[]> {
  const layer = of.name;
  const byContext = await variantsByContext(sources, layer);
  const byMorpheme = await glossesByMorpheme(layer === "mgloss" ? sources : []);
  const labels = await labelsUsed(CLOSED_LAYERS.includes(layer) ? sources : [], layer);
  const findings: Finding[] = [];
  const report = (uses: readonly Use[], weight: number, reason: string, fixOf: (value: string) => string): void => {
    for (const use of uses) {
      const [subject, fix] = [use.passage.sentence!.words[use.word].form, fixOf(use.value)];
      const corrected = setting(of, use.word, fix);
      findings.push({ ...use, layer, weight, subject, decided: use.value, fix, corrected, reasons: [reason] });
    }
  };
  for (const { group, uses, usual, count } of byContext.rivals(() => true)) {
    report(
      uses,
      Math.log((count + 1) / uses.length) / 2,
      `in “${group}” it is ${usual} ${times(count)} elsewhere`,
      () => usual,
    );
  }
  for (const { group, rare, uses, usual, count } of byMorpheme.rivals((a, b) => looksLike(a, b, 5))) {
    const fixOf = (value: string): string =>
      value
        .split(PIECES)
        .map((piece) => (piece === rare ? usual : piece))
        .join("");
    report(
      uses,
      2 + Math.log(count / uses.length),
      `“${group}” is glossed ${usual} ${times(count)}, and ${rare} ${times(uses.length)}`,
      fixOf,
    );
  }
  for (const { rare, uses, usual, count } of labels.rivals((a, b, used) => used === 1 && looksLike(a, b, 3))) {
    if (count >= COMMON)
      report(uses, Math.log(count) / 2, `${rare} is used only here, and ${usual} ${times(count)}`, (value) =>
        value.replace(rare, () => usual),
      );
  }
  return findings;
}
