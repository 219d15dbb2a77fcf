/** Finds the decisions that are most likely to be wrong. */
import type { Passage } from "../../formats/block.ts";
import type { Layer } from "../../layers/layer.ts";
import { sum } from "../../models/math/vectors.ts";
import type { Corpus } from "../corpus.ts";
import { eachHeldOut, foldsFor } from "../study/held-out.ts";
import { Doubts } from "./doubts.ts";
import { isOpenIn, type Finding } from "./finding.ts";
import { inconsistencies } from "./inconsistencies.ts";

const SURE_WEIGHT = 7;
/** However many doubts reach that weight, diagnostics must stay few enough to be read. */
const MOST_SURE = { forEachWord: 0.004, inAnyCorpus: 5 };

export function isSure({ weight, isAmongWorst = false }: Finding): boolean {
  return isAmongWorst && weight >= SURE_WEIGHT;
}

/** The evidence against one decision adds up. Of several decisions that one value holds, the worst is kept. */
function combined(findings: readonly Finding[]): Finding[] {
  const byPassage = new Map<Passage, Map<string, Finding>>();
  for (const finding of findings.toSorted((a, b) => b.weight - a.weight)) {
    const here = byPassage.get(finding.passage) ?? byPassage.set(finding.passage, new Map()).get(finding.passage)!;
    const key = `${finding.word} ${finding.layer}`;
    const known = here.get(key);
    if (!known) here.set(key, finding);
    else if (known.subject === finding.subject && known.decided === finding.decided)
      here.set(key, {
        ...known,
        weight: known.weight + finding.weight,
        reasons: [...known.reasons, ...finding.reasons],
      });
  }
  return [...byPassage.values()].flatMap((here) => [...here.values()]);
}

/** Worst first. */
export async function review(corpus: Corpus, layers: readonly Layer[]): Promise<Finding[]> {
  const sources = [...corpus.files].flatMap(([name, { passages }]) => passages.map((passage) => ({ name, passage })));
  const counted = new Set((await corpus.snapshot()).entries.map(({ passage }) => passage));
  const distinct = sources.filter(({ passage }) => counted.has(passage));
  const doubts = layers.map((layer) => new Doubts(layer));
  await eachHeldOut(corpus, { layers, folds: await foldsFor(corpus) }, (advice, name) => {
    for (const layer of doubts) layer.visit(advice, name);
  });
  let findings = doubts.flatMap((layer) => layer.findings);
  for (const layer of layers) if (!layer.refersTo) findings = findings.concat(await inconsistencies(distinct, layer));
  const isOpen = (finding: Finding): boolean => isOpenIn(finding.passage.sentence!, finding);
  const words = sum(distinct.map(({ passage }) => passage.sentence!.words.length));
  const room = Math.max(MOST_SURE.forEachWord * words, MOST_SURE.inAnyCorpus);
  return combined(findings.filter(isOpen))
    .sort((a, b) => b.weight - a.weight)
    .map((finding, rank) => ({ ...finding, isAmongWorst: rank < room }));
}
