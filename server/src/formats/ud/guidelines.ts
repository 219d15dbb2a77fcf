/** Level 3: what the guidelines say of all languages. https://universaldependencies.org/u/dep/ */
import { TAGS, RELATIONS } from "./labels.ts";
import { checkPunctuation } from "./punctuation.ts";
import { hasItem, mainType, type Node, type Report, type Row, type Rows } from "./rows.ts";
import { NO_HEAD, type Edge } from "./structure.ts";

const set = (items: string): ReadonlySet<string> => new Set(items.split(" "));
const allBut = (items: string): ReadonlySet<string> => new Set([...TAGS].filter((tag) => !set(items).has(tag)));

/** The tags that a word in each relation may have. */
const TAGS_OF_RELATION = new Map([
  ["det", set("DET PRON")],
  ["nummod", set("NUM NOUN SYM")],
  ["advmod", set("ADV ADJ CCONJ DET PART SYM")],
  ["expl", set("PRON DET PART")],
  ["aux", set("AUX")],
  ["cop", set("AUX PRON DET SYM")],
  ["case", allBut("PROPN ADJ PRON DET NUM AUX")],
  ["mark", allBut("NOUN PROPN ADJ PRON DET NUM AUX INTJ")],
  ["cc", allBut("NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ")],
  ["punct", set("PUNCT")],
  ["fixed", allBut("PROPN")],
]);

const UNDER_ANY_FUNCTION_WORD = "goeswith fixed reparandum conj cc punct";
/** Function words have no dependents but these. */
const DEPENDENTS_OF_RELATION = new Map<string, readonly [code: string, allowed: ReadonlySet<string>]>([
  ["mark", ["leaf-mark-case", set(`${UNDER_ANY_FUNCTION_WORD} advmod obl`)]],
  ["case", ["leaf-mark-case", set(`${UNDER_ANY_FUNCTION_WORD} advmod obl`)]],
  ["clf", ["leaf-clf", set(`${UNDER_ANY_FUNCTION_WORD} advmod obl`)]],
  ["det", ["leaf-det", set(`${UNDER_ANY_FUNCTION_WORD} advmod obl det case clf flat compound discourse parataxis`)]],
  ["aux", ["leaf-aux-cop", set(UNDER_ANY_FUNCTION_WORD)]],
  ["cop", ["leaf-aux-cop", set(UNDER_ANY_FUNCTION_WORD)]],
  ["cc", ["leaf-cc", set("goeswith fixed reparandum conj punct")]],
  ["fixed", ["leaf-fixed", set("goeswith reparandum conj punct")]],
  ["goeswith", ["leaf-goeswith", new Set()]],
  ["punct", ["leaf-punct", set("punct")]],
]);

const HEAD_COMES_FIRST = set("conj fixed flat goeswith appos");
const NOMINAL_TAGS = set("NOUN PROPN PRON");
const NOMINAL_RELATIONS = set("nsubj obj iobj obl vocative dislocated expl nmod");
const UNDER_POSSESSIVES = set("appos acl nmod");
const ABOVE_ORPHANS = set("conj parataxis root csubj ccomp advcl acl reparandum");

function dependents({ children }: Node, relation: string): Node[] {
  return children.filter((child) => child.relation === relation);
}

function checkTag(node: Node, report: Report): void {
  const { row, relation } = node;
  // The first word of a fixed expression stands for the whole, whose tag is ExtPos.
  const tag = (row.feats.includes("ExtPos=") && /ExtPos=(\w+)/.exec(row.feats)?.[1]) || row.upos;
  const allowed = TAGS_OF_RELATION.get(relation);
  if (
    allowed &&
    TAGS.has(tag) &&
    !allowed.has(tag) &&
    !(relation === "advmod" && dependents(node, "goeswith").length > 0)
  ) {
    const advice = allowed.size < TAGS.size / 2 ? `is ${[...allowed].join(" or ")}, not` : "cannot be";
    report.invalid([row, "deprel"], `rel-upos-${relation}`, `A word attached as ${relation} ${advice} ${tag}.`);
  }
  if (tag === "PUNCT" && RELATIONS.has(relation) && relation !== "punct" && relation !== "root") {
    report.invalid([row, "deprel"], "upos-rel-punct", `Punctuation is attached as punct, not as ${relation}.`);
  }
}

function checkRoot(row: Row, column: string, head: string, relation: string, report: Report): void {
  const prefix = column === "deps" ? "enhanced-" : "";
  if (head === "0" && relation !== "root" && RELATIONS.has(relation)) {
    report.invalid(
      [row, column],
      `${prefix}0-is-not-root`,
      "A word whose head is 0 has the relation root.",
      prefix ? undefined : "root",
    );
  } else if (head !== "0" && head !== "_" && relation === "root")
    report.invalid([row, column], `${prefix}root-is-not-0`, "The relation root goes with the head 0.");
}

function checkAttachment({ row, id, relation }: Node, parent: Node, report: Report): void {
  const place = [row, "deprel"] as const;
  if (HEAD_COMES_FIRST.has(relation) && parent.id > id) {
    report.invalid(
      [row, "head"],
      `right-to-left-${relation}`,
      `The first word is the head in ${relation}, but this word's head comes after it.`,
    );
  }
  if (relation === "obl" && NOMINAL_TAGS.has(parent.row.upos) && NOMINAL_RELATIONS.has(parent.relation)) {
    report.invalid(
      place,
      "obl-should-be-nmod",
      `"${parent.row.form}" is a nominal and no predicate, so its modifier is nmod, not obl.`,
    );
  }
  if (relation === "orphan" && !ABOVE_ORPHANS.has(parent.relation))
    report.advise(
      place,
      "orphan-parent",
      `An orphan's head is usually a conjunct or a clause, not ${parent.relation}.`,
    );
  const [code, allowed] = DEPENDENTS_OF_RELATION.get(parent.relation) ?? [];
  if (!code || allowed!.has(relation) || !RELATIONS.has(relation)) return;
  const isNegation = relation === "advmod" && parent.relation !== "punct" && hasItem(row.feats, "Polarity=Neg");
  const modifiesPossessor =
    parent.relation === "det" && UNDER_POSSESSIVES.has(relation) && hasItem(parent.row.feats, "Poss=Yes");
  if (!isNegation && !modifiesPossessor) {
    report.invalid(
      [parent.row, "deprel"],
      code,
      `A word attached as ${parent.relation} takes no ${relation}, but word ${id} depends on it. Attach that to this word's head.`,
    );
  }
}

function checkArguments({ row, children }: Node, report: Report): void {
  const isSubject = ({ relation, row: { deprel, misc } }: Node): boolean =>
    (relation === "nsubj" || relation === "csubj") && !deprel.endsWith(":outer") && !hasItem(misc, "Subject=Outer");
  const ids = (nodes: readonly Node[]): string => nodes.map(({ id }) => id).join(" and ");
  const [subjects, objects] = [children.filter(isSubject), children.filter(({ relation }) => relation === "obj")];
  if (subjects.length > 1)
    report.invalid(
      [row, "form"],
      "too-many-subjects",
      `Words ${ids(subjects)} are both its subject. The subject of an outer clause is nsubj:outer.`,
    );
  if (objects.length > 1)
    report.invalid([row, "form"], "too-many-objects", `Words ${ids(objects)} are both its object. One may be iobj.`);
}

function checkFixed(node: Node, parts: readonly Node[], nodes: readonly Node[], report: Report): void {
  const place = [node.row, "form"] as const;
  if (!hasItem(node.row.feats, "ExtPos="))
    report.advise(place, "fixed-without-extpos", "The first word of a fixed expression should have ExtPos.");
  if (
    nodes
      .slice(node.id, parts[parts.length - 1].id)
      .some((inner) => inner.relation !== "punct" && !parts.includes(inner))
  ) {
    report.advise(place, "fixed-gap", "Other words stand inside this fixed expression.");
  }
}

function checkBrokenWord(node: Node, parts: readonly Node[], hasFeatures: boolean, report: Report): void {
  const place = [node.row, "form"] as const;
  if (parts.some(({ id }, at) => id !== node.id + at + 1))
    return report.invalid(place, "goeswith-gap", "The parts that go with this word must come straight after it.");
  if ([node, ...parts.slice(0, -1)].some(({ row }) => hasItem(row.misc, "SpaceAfter=No"))) {
    report.invalid(
      place,
      "goeswith-nospace",
      "The parts of a word joined by goeswith have spaces between them. Without one, make them a single word.",
    );
  }
  if (hasFeatures && !hasItem(node.row.feats, "Typo=Yes"))
    report.unfinished([node.row, "feats"], "goeswith-missing-typo", "A word that is written in parts has Typo=Yes.");
  for (const { row } of parts) {
    if ((row.cells[report.columns.indexOf("lemma")] ?? "_") !== "_")
      report.invalid([row, "lemma"], "goeswith-lemma", "Only the first part of a word has its lemma.", "_");
    if (row.upos !== "X" && TAGS.has(row.upos))
      report.invalid([row, "upos"], "goeswith-upos", "The later parts of a word are tagged X.", "X");
    if (row.feats !== "_")
      report.invalid([row, "feats"], "goeswith-feats", "Only the first part of a word has its features.", "_");
  }
}

function checkExpectedFeatures({ row }: Node, report: Report): void {
  const place = [row, "feats"] as const;
  if ((row.upos === "PRON" || row.upos === "DET") && !hasItem(row.feats, "PronType="))
    report.advise(place, "pron-det-without-prontype", `A ${row.upos} should have PronType.`);
  if (hasItem(row.feats, "VerbForm=Fin") && !hasItem(row.feats, "Mood="))
    report.advise(place, "verbform-fin-without-mood", "A finite verb should have Mood.");
}

/** `hasFeatures` tells whether the treebank annotates features at all. */
export function checkGuidelines(
  { words }: Rows,
  heads: Int32Array,
  edges: readonly Edge[],
  hasFeatures: boolean,
  report: Report,
): void {
  const nodes = words.map((row, at): Node => ({
    row,
    id: at + 1,
    relation: mainType(row.deprel),
    parent: undefined,
    children: [],
  }));
  for (const node of nodes) if (heads[node.id] > 0) (node.parent = nodes[heads[node.id] - 1]).children.push(node);
  for (const node of nodes) {
    checkRoot(node.row, "deprel", node.row.head, node.relation, report);
    checkTag(node, report);
    if (hasFeatures && report.isStrict) checkExpectedFeatures(node, report);
    if (node.parent) checkAttachment(node, node.parent, report);
    if (node.children.length === 0) continue;
    if (node.children.length > 1) checkArguments(node, report);
    const [fixed, parts] = [dependents(node, "fixed"), dependents(node, "goeswith")];
    if (fixed.length > 0) checkFixed(node, fixed, nodes, report);
    if (parts.length > 0) checkBrokenWord(node, parts, hasFeatures, report);
  }
  for (const { row, head, relation } of edges) checkRoot(row, "deps", head, mainType(relation), report);
  if (heads.lastIndexOf(NO_HEAD) === 0) checkPunctuation(nodes, report);
}
