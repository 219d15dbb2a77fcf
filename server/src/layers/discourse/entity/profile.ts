/** What the tags, features and tree say about a mention. */
import { entityOf } from "../../../corpus/mentions.ts";
import { commentOf, type Sentence } from "../../../corpus/sentence.ts";
import type { Tree } from "../tree.ts";
import type { Span } from "./spans.ts";

/** A participant is a pronoun of the first or second person, and a pointer a demonstrative or other pronoun. */
export type Kind = "name" | "noun" | "participant" | "pronoun" | "pointer";

export interface Profile extends Span {
  readonly document: number;
  readonly sentence: number;
  /** The ID that a person gave it. */
  readonly entity: string | undefined;
  readonly kind: Kind;
  readonly tag: string;
  readonly lemma: string;
  readonly form: string;
  /** Its words, less determiners and punctuation. */
  readonly text: string;
  /** The words of a name, or else the lemma. */
  readonly names: readonly string[];
  /** The lemmas of the content words beside those. */
  readonly modifiers: readonly string[];
  /** Those of them that are names or numbers. */
  readonly specifiers: readonly string[];
  /** The lemma of its possessor, or empty. */
  readonly owner: string;
  readonly person: string;
  readonly gender: string;
  readonly number: string;
  readonly determiner: "definite" | "indefinite" | "possessed" | "quantified" | "bare";
  readonly relation: string;
  readonly governor: number;
  readonly isPossessive: boolean;
  readonly isReflexive: boolean;
  /** The head of a phrase that the syntax equates it with, or -1. */
  readonly equal: number;
  /** The number of the quotation that it stands in, or 0. */
  readonly quotation: number;
  readonly speaker: string | undefined;
  /** The first word, and those just before and after. */
  readonly edges: readonly string[];
}

const CONTENT_TAGS = ["NOUN", "PROPN", "ADJ", "NUM", "VERB"];
const SPECIFIC_TAGS = ["PROPN", "NUM"];
const LONGEST_READ = 30;

/** `isCompound` says that it is more than its head's phrase: a coordination, or a clause with a copula. */
function kindOf(tree: Tree, head: number, isCompound: boolean): Kind {
  const tag = tree.tag(head);
  if (tag === "ADV" && tree.feature(head, "PronType") === "Dem") return "pointer";
  if (isCompound || (tag !== "PRON" && tag !== "DET")) return tag === "PROPN" ? "name" : "noun";
  if (/1|2/.test(tree.feature(head, "Person"))) return "participant";
  return /^$|Prs|Emp/.test(tree.feature(head, "PronType")) ? "pronoun" : "pointer";
}

function possessorOf(tree: Tree, head: number): number | undefined {
  return tree.children[head].find((child) => tree.value(child, "deprel").endsWith(":poss"));
}

function determinerOf(tree: Tree, head: number): Profile["determiner"] {
  const determiners = tree.dependents(head, "det");
  const features = [head, ...determiners].map((word) => tree.value(word, "feats")).join("|");
  if (/Definite=Def|PronType=Dem/.test(features)) return "definite";
  if (features.includes("Definite=Ind")) return "indefinite";
  if (possessorOf(tree, head) !== undefined) return "possessed";
  return /PronType=(Ind|Tot|Neg)/.test(features) || tree.dependent(head, "nummod") !== undefined
    ? "quantified"
    : "bare";
}

/** The subject of the verb that reports the clause of this word. */
function reporterOf(tree: Tree, word: number): number | undefined {
  for (let clause = word; clause >= 0; clause = tree.heads[clause]) {
    const verb = tree.relations[clause] === "ccomp" ? tree.heads[clause] : (tree.dependent(clause, "parataxis") ?? -1);
    const subject = verb < 0 ? undefined : tree.dependent(verb, "nsubj");
    if (subject !== undefined && tree.feature(subject, "Person") !== "1")
      if (tree.heads[verb] < 0 || tree.relations[verb] === "parataxis") return subject;
  }
  return undefined;
}

/** What a phrase is said to be, if it is the predicate of a copula. */
function subjectOfPredicate(tree: Tree, head: number): number | undefined {
  const [relation, above] = [tree.relations[head], tree.heads[head]];
  const isNegated = tree.children[head].some((child) => tree.feature(child, "Polarity") === "Neg");
  if (tree.dependent(head, "cop") === undefined || isNegated || tree.dependent(head, "case") !== undefined)
    return undefined;
  const subject = tree.dependent(head, "nsubj", "csubj");
  if (subject === undefined) return relation === "conj" && above >= 0 ? tree.dependent(above, "nsubj") : above;
  return relation === "acl" && tree.feature(subject, "PronType").includes("Rel") ? above : subject;
}

function equalOf(tree: Tree, head: number, isClause: boolean): number | undefined {
  const [relation, above] = [tree.relations[head], tree.heads[head]];
  const beside = (...relations: string[]): number | undefined =>
    above < 0 ? undefined : tree.dependent(above, ...relations);
  if (relation === "appos") return above;
  if (relation === "xcomp") return beside("obj") ?? beside("nsubj");
  const placeholder = relation === "csubj" || relation === "ccomp" ? beside("expl") : undefined;
  return placeholder ?? (isClause ? undefined : subjectOfPredicate(tree, head));
}

type Setting = Pick<Profile, "document" | "sentence" | "quotation" | "speaker">;

function profileOf(tree: Tree, span: Span, setting: Setting): Profile {
  const { first, last, head, probability, given } = span;
  const isInside = (word: number): boolean => word >= first && word <= last;
  const words = Array.from({ length: Math.min(last - first + 1, LONGEST_READ) }, (_, at) => first + at);
  const isCoordinated = tree.dependents(head, "conj").some(isInside);
  const isClause = tree.dependents(head, "cop").some(isInside);
  const kind = kindOf(tree, head, isCoordinated || isClause);
  const nameParts = kind === "name" ? tree.dependents(head, "flat").filter(isInside) : [];
  const isTelling = (word: number): boolean =>
    word === head || (!["det", "punct"].includes(tree.relations[word]) && tree.tag(word) !== "PART");
  const person = kind === "participant" ? tree.feature(head, "Person") : "3";
  const number = isCoordinated ? "Plur" : tree.feature(head, "Number");
  const isReported = person === "1" && number !== "Plur" && setting.quotation > 0;
  const modifiers = words.filter(
    (word) => word !== head && !nameParts.includes(word) && CONTENT_TAGS.includes(tree.tag(word)),
  );
  const possessor = possessorOf(tree, head);
  // A possessive that agrees with its noun shows its owner's features apart.
  const ofOwner = (name: string): string => (kind === "noun" ? "" : tree.feature(head, `${name}[psor]`));
  return {
    first,
    last,
    head,
    probability,
    given,
    ...setting,
    entity: given && entityOf(given),
    kind,
    tag: tree.tag(head),
    lemma: tree.lemma(head),
    form: tree.form(head),
    text: words
      .filter(isTelling)
      .map((word) => tree.form(word))
      .join(" "),
    names: [head, ...nameParts].map((word) => tree.lemma(word)),
    modifiers: modifiers.map((word) => tree.lemma(word)),
    specifiers: modifiers.filter((word) => SPECIFIC_TAGS.includes(tree.tag(word))).map((word) => tree.lemma(word)),
    owner: possessor === undefined ? "" : tree.lemma(possessor),
    person,
    gender: ofOwner("Gender") || tree.feature(head, "Gender"),
    number: ofOwner("Number") || number,
    determiner: determinerOf(tree, head),
    relation: tree.relations[head],
    governor: tree.heads[head],
    isPossessive: tree.feature(head, "Poss") === "Yes" || tree.value(head, "deprel").endsWith(":poss"),
    isReflexive: tree.feature(head, "Reflex") === "Yes",
    equal: (isReported ? reporterOf(tree, head) : equalOf(tree, head, isClause)) ?? -1,
    edges: [first, first - 1, last + 1].map((word) => (word in tree.words ? tree.form(word) : "")),
  };
}

/** All the corpus's mentions, in text order. */
export function profilesOf(
  sentences: readonly Sentence[],
  trees: readonly Tree[],
  documents: Int32Array,
  spans: readonly (readonly Span[])[],
): Profile[] {
  let [quotations, isQuoted] = [0, false];
  return sentences.flatMap((sentence, at) => {
    if (documents[at] !== documents[at - 1]) isQuoted = false;
    const quotationAt = sentence.words.map(({ form }, word) => {
      if (/^["“”„«»「」]$/.test(form)) {
        isQuoted = word === 0 || (word < sentence.words.length - 1 && !isQuoted);
        if (isQuoted) quotations++;
      }
      return isQuoted ? quotations : 0;
    });
    const setting = { document: documents[at], sentence: at, speaker: commentOf(sentence, "speaker") };
    return spans[at].map((span) => profileOf(trees[at], span, { ...setting, quotation: quotationAt[span.head] }));
  });
}
