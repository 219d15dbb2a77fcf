/** The labels that the Universal Dependencies guidelines define for all languages. */
import { UD_TAGS } from "../../models/tagging/universal.ts";

const list = (items: string): readonly string[] => items.trim().split(/\s+/);

export const UNIVERSAL_RELATIONS = list(`
  acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed flat
  goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative xcomp`);

const COMMON_SUBTYPES = list(`
  acl:relcl advcl:relcl advmod:emph advmod:lmod aux:pass cc:preconj compound:lvc compound:prt compound:redup compound:svc
  csubj:outer csubj:pass det:poss expl:impers expl:pass expl:pv flat:foreign flat:name nmod:poss nmod:tmod nsubj:outer
  nsubj:pass nummod:gov obl:agent obl:arg obl:lmod obl:tmod`);

const FEATURES: Readonly<Record<string, string>> = {
  Abbr: "Yes",
  Animacy: "Anim Hum Inan Nhum",
  Aspect: "Hab Imp Iter Perf Prog Prosp",
  Case: `Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine Ins Lat Loc Nom Par Per
    Sbe Sbl Spl Sub Sup Tem Ter Tra Voc`,
  Clusivity: "Ex In",
  Definite: "Com Cons Def Ind Spec",
  Degree: "Abs Aug Cmp Dim Equ Pos Sup",
  Deixis: "Abv Bel Even Med Nvis Prox Remt",
  DeixisRef: "1 2",
  Evident: "Fh Nfh",
  ExtPos: "ADJ ADP ADV AUX CCONJ DET INTJ PRON PROPN SCONJ",
  Foreign: "Yes",
  Gender: "Com Fem Masc Neut",
  Mood: "Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub",
  NounClass:
    [...Array(23).keys()].map((at) => `Bantu${at + 1}`).join(" ") +
    [...Array(12).keys()].map((at) => ` Wol${at + 1}`).join(""),
  Number: "Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri",
  NumType: "Card Dist Frac Mult Ord Range Sets",
  Person: "0 1 2 3 4",
  Polarity: "Neg Pos",
  Polite: "Elev Form Humb Infm",
  Poss: "Yes",
  PronType: "Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot",
  Reflex: "Yes",
  Tense: "Fut Imp Past Pqp Pres",
  Typo: "Yes",
  VerbForm: "Conv Fin Gdv Ger Inf Part Sup Vnoun",
  Voice: "Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp",
};

export const UNIVERSAL_FEATURES = Object.entries(FEATURES).flatMap(([name, values]) =>
  list(values).map((value) => `${name}=${value}`),
);

/** UD orders features, and the values of one feature, alphabetically and without regard to case. */
export function inUdOrder(items: readonly string[]): string[] {
  return items.toSorted(
    (a, b) => Number(a.toLowerCase() > b.toLowerCase()) - Number(a.toLowerCase() < b.toLowerCase()),
  );
}

/** For features, each way of adding one to those already typed in full. */
export function standardValues(field: string, typed: string): readonly string[] {
  if (field === "upos") return UD_TAGS;
  if (field === "deprel") return [...UNIVERSAL_RELATIONS, ...COMMON_SUBTYPES];
  if (field !== "feats") return [];
  const earlier = typed.split("|").slice(0, -1);
  const isUsed = (feature: string): boolean => earlier.some((item) => item.split("=")[0] === feature.split("=")[0]);
  return UNIVERSAL_FEATURES.filter((feature) => !isUsed(feature)).map((feature) => [...earlier, feature].join("|"));
}
