import { mean } from "../kit.ts";

export const TRANSLATED = ["de_pud", "es_pud", "id_pud", "fi_pud", "tr_pud", "zh_pud"];
export const UNTRANSLATED = ["wo_wtb", "bm_crb", "nhi_itml", "ug_udt"];

export function treebank(name: string): string {
  return `treebanks/${name}-ud-test.conllu`;
}

/** The mean, and then the figure for each file. */
export function each(figures: readonly number[]): string {
  const parts = figures.length > 1 ? ` (${figures.map((figure) => figure.toFixed(1)).join(" ")})` : "";
  return `${mean(figures).toFixed(2)}${parts}`;
}
