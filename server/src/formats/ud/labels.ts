/** Level 2: the spelling of tags, features and relations. */
import { UD_TAGS } from "../../models/tagging/universal.ts";
import { inUdOrder, UNIVERSAL_FEATURES, UNIVERSAL_RELATIONS } from "./inventory.ts";
import { mainType, type Report, type Row, type Rows } from "./rows.ts";

export const TAGS: ReadonlySet<string> = new Set(UD_TAGS);
export const RELATIONS: ReadonlySet<string> = new Set(UNIVERSAL_RELATIONS);
const FEATURE_BY_LOWER_CASE = new Map(UNIVERSAL_FEATURES.map((feature) => [feature.toLowerCase(), feature]));
const FEATURE = /^[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*$/;
const RELATION = /^[a-z]+(:[a-z]+)?$/;
const ONCE_IN_MISC = /(?:^|\|)(SpaceAfter|Lang|Translit|LTranslit|Gloss|LId|LDeriv|Ref)=.*\|\1=/;
const MOST_REMEMBERED = 10_000;

// A corpus repeats a few hundred sets of features.
const soundFeatures = new Set<string>();

function checkFeatures(row: Row, report: Report): void {
  const place = [row, "feats"] as const;
  const items = row.feats.split("|");
  const malformed = items.find((item) => !FEATURE.test(item));
  if (malformed !== undefined) {
    const mended = items.filter(Boolean).map((item) => FEATURE_BY_LOWER_CASE.get(item.toLowerCase()) ?? item);
    const fix =
      mended.length > 0 && mended.every((item) => FEATURE.test(item)) ? inUdOrder(mended).join("|") : undefined;
    const tell = fix || items.some((item) => FEATURE.test(item)) ? report.invalid : report.unfinished;
    return tell.call(
      report,
      place,
      "invalid-feature",
      `"${malformed}" is not a feature. Write it as Name=Value, each starting with a capital.`,
      fix,
    );
  }
  const features = items.map((item) => item.split("="));
  const tidied = features.map(([name, values]) => `${name}=${inUdOrder([...new Set(values.split(","))]).join(",")}`);
  const fix = inUdOrder([...new Set(tidied)]).join("|");
  const repeated = features.find(([name], at) => features.findIndex(([other]) => other === name) < at)?.[0];
  if (repeated) {
    report.invalid(
      place,
      "repeated-feature",
      `${repeated} is given twice. Several values go together, as in Case=Acc,Dat.`,
      new Set(items).size < items.length ? fix : undefined,
    );
  } else if (tidied.join("|").length < row.feats.length)
    report.invalid(place, "repeated-feature-value", "A feature has the same value twice.", fix);
  else if (tidied.join("|") !== row.feats)
    report.invalid(place, "unsorted-feature-values", "A feature's values go in alphabetical order.", fix);
  else if (fix !== row.feats) report.invalid(place, "unsorted-features", "Features go in alphabetical order.", fix);
  else if (soundFeatures.size < MOST_REMEMBERED) soundFeatures.add(row.feats);
}

/** A label outside UD's set is taken for a slip only if it differs in case alone, and its neighbours are UD's. */
function checkTag(row: Row, { words }: Rows, report: Report): void {
  if (row.upos === "_") {
    if (row.kind === "word" && report.requires("upos"))
      report.invalid([row, "upos"], "unknown-upos", "This word has no tag.");
    return;
  }
  const fix = TAGS.has(row.upos.toUpperCase()) ? row.upos.toUpperCase() : undefined;
  const tell = fix && words.some(({ upos }) => TAGS.has(upos)) ? report.invalid : report.unfinished;
  tell.call(report, [row, "upos"], "unknown-upos", `"${row.upos}" is not one of UD's 17 tags.`, fix);
}

function checkRelation(row: Row, { words }: Rows, report: Report): void {
  const place = [row, "deprel"] as const;
  const lower = row.deprel.toLowerCase();
  if (row.deprel === "_") {
    if (report.requires("deprel")) report.invalid(place, "invalid-deprel", "This word has no relation.");
  } else if (!RELATION.test(row.deprel)) {
    const fix = RELATION.test(lower) && RELATIONS.has(mainType(lower)) ? lower : undefined;
    const tell = fix && words.some(({ deprel }) => RELATIONS.has(deprel)) ? report.invalid : report.unfinished;
    tell.call(
      report,
      place,
      "invalid-deprel",
      `"${row.deprel}" is not a relation. Write it in small letters, as nmod or nmod:poss.`,
      fix,
    );
  } else if (!RELATIONS.has(mainType(row.deprel)))
    report.unfinished(place, "unknown-udeprel", `"${mainType(row.deprel)}" is not one of UD's 37 relations.`);
}

function checkUnused(row: Row, columns: readonly string[], code: string, what: string, report: Report): void {
  for (const column of columns) {
    const cell = row.cells[report.columns.indexOf(column)]?.trim() || "_";
    if (cell !== "_" && !(column === "feats" && cell === "Typo=Yes"))
      report.invalid([row, column], code, `${what} has no ${column.toUpperCase()} of its own.`, "_");
  }
}

export function checkLabels(sentence: Rows, report: Report): void {
  for (const row of sentence.rows) {
    const repeated = row.misc.includes("|") ? ONCE_IN_MISC.exec(row.misc)?.[1] : undefined;
    if (repeated) report.invalid([row, "misc"], "repeated-misc", `${repeated} is given twice.`);
    if (row.kind === "multiword") {
      checkUnused(
        row,
        ["lemma", "upos", "xpos", "feats", "head", "deprel", "deps"],
        "mwt-nonempty-field",
        "A multiword token",
        report,
      );
      continue;
    }
    if (!TAGS.has(row.upos)) checkTag(row, sentence, report);
    if (row.feats !== "_" && !soundFeatures.has(row.feats)) checkFeatures(row, report);
    if (row.kind === "empty")
      checkUnused(row, ["head", "deprel"], "empty-node-nonempty-field", "An empty node", report);
    else if (!RELATIONS.has(row.deprel)) checkRelation(row, sentence, report);
  }
}
