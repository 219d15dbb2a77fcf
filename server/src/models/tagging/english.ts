/** English tags and lemmas from wink-nlp, brought into line with Universal Dependencies. */
import model from "wink-eng-lite-web-model";
import winkNLP, { type ItsFunction } from "wink-nlp";
import type { Analysis, Kind } from "./kinds.ts";
import { isUdTag, wordSet, type UdTag } from "./universal.ts";

const nlp = winkNLP(model, ["pos"]);

const STARTS_WITH_CAPITAL = /^\p{Lu}/u;
const DEMONSTRATIVES = wordSet("this that these those");
const SUBJECTS = wordSet("i you he she it we they there");
const CLAUSE_OPENERS = wordSet("before after since until as once");
const DEGREE_WORDS = wordSet("more most less least much");
const NOMINAL_OPENERS: readonly (UdTag | undefined)[] = ["NOUN", "PROPN", "ADJ", "NUM", "DET", "PRON", "SYM"];
const CALENDAR = wordSet(
  "january february march april may june july august september october november december " +
    "monday tuesday wednesday thursday friday saturday sunday",
);
const WORD_KINDS: readonly (readonly [Kind, ReadonlySet<string>])[] = [
  ["negation", wordSet("not")],
  ["possessive", wordSet("my your his its our their")],
  ["quantifier", wordSet("many much more most few several other such same less")],
  ["linkingAdverb", wordSet("when whenever")],
];
const FIXED_TAGS = new Map<string, UdTag>([
  ["whether", "SCONJ"],
  ["while", "SCONJ"],
  ["although", "SCONJ"],
  ["%", "SYM"],
  ["&", "CCONJ"],
]);

/** Where wink-nlp splits a token further ("dog's"), the first piece speaks for it. */
function analyseByWink(spellings: readonly string[]): Analysis[] {
  const pieces = nlp.readDoc(spellings.join(" ")).tokens();
  const [texts, tags, lemmas] = [nlp.its.value, nlp.its.pos, nlp.its.lemma].map(
    (property) => pieces.out(property as ItsFunction<string>) as string[],
  );
  let [piece, pieceStart, formStart] = [0, 0, 0];
  return spellings.map((spelling) => {
    while (piece < texts.length - 1 && pieceStart + texts[piece].length <= formStart)
      pieceStart += texts[piece++].length;
    formStart += spelling.length;
    const tag = tags[piece];
    return { tag: isUdTag(tag) ? tag : "X", lemma: lemmas[piece] ?? spelling };
  });
}

const commonTags = new Map<string, string>();

/** The tag of a word alone and in lower case; PROPN if it is a name or unknown. */
function commonTag(word: string): string {
  let tag = commonTags.get(word);
  if (tag === undefined) {
    const alone = nlp.readDoc(word);
    commonTags.set(word, (tag = alone.isOOV(word) ? "PROPN" : alone.tokens().out(nlp.its.pos)[0]));
  }
  return tag;
}

/** wink-nlp calls most capitalised words names. Read in lower case, "Great" and "Iraqi" show what they are. */
function asCapitalised(word: string, analyses: readonly Analysis[], at: number): Analysis {
  const { tag, lemma } = analyses[at];
  if (CALENDAR.has(word) && (at > 0 || word !== "may")) return { tag: "PROPN", lemma, kind: "calendar" };
  if (at > 0 && tag === "ADJ") return { tag, lemma, kind: "properAdjective" };
  if (tag !== "PROPN" && (tag !== "NOUN" || at === 0)) return analyses[at];
  const common = commonTag(word);
  if (common === "PROPN" || !isUdTag(common)) return { tag: "PROPN", lemma };
  if (at === 0 && analyses[1]?.tag !== "PROPN") return analyseByWink([word])[0];
  return common === "ADJ"
    ? { tag: "ADJ", lemma, kind: "properAdjective" }
    : { tag: "PROPN", lemma, kind: "nounInName" };
}

/** The tag that UD gives a function word here, where wink-nlp follows another convention. */
function udTag(words: readonly string[], analyses: readonly Analysis[], at: number): UdTag {
  const { tag, lemma } = analyses[at];
  const [word, next] = [words[at], analyses.at(at + 1)?.tag];
  if (tag === "AUX" && (lemma === "have" || lemma === "do")) return helpsVerb(words, analyses, at) ? "AUX" : "VERB";
  if (tag === "AUX" && lemma === "be" && words[at - 1] === "there") return "VERB";
  if (word === "there") return next === "AUX" || analyses[at - 1]?.lemma === "be" ? "PRON" : "ADV";
  if (word === "that" && tag === "SCONJ" && (next === "VERB" || next === "AUX")) return "PRON";
  if (tag === "DET" && DEMONSTRATIVES.has(word) && (next === "AUX" || next === "ADP" || next === "PUNCT"))
    return "PRON";
  if (tag === "ADP" && next === "VERB" && words[at + 1].endsWith("ing")) return "SCONJ";
  if (tag === "ADP" && CLAUSE_OPENERS.has(word) && startsClause(analyses, at + 1)) return "SCONJ";
  if (DEGREE_WORDS.has(word) && (next === "ADJ" || next === "ADV")) return "ADV";
  if (word === "to" && tag === "PART" && next !== "NOUN" && NOMINAL_OPENERS.includes(next)) return "ADP";
  return FIXED_TAGS.get(word) ?? tag;
}

/** Whether a subject and then a verb follow. */
function startsClause(analyses: readonly Analysis[], at: number): boolean {
  let next = at;
  while (NOMINAL_OPENERS.includes(analyses[next]?.tag)) next++;
  return next > at && analyses[next - 1].tag !== "DET" && ["VERB", "AUX"].includes(analyses[next]?.tag);
}

function helpsVerb(words: readonly string[], analyses: readonly Analysis[], at: number): boolean {
  let next = at + 1;
  while (analyses[next]?.tag === "ADV" || SUBJECTS.has(words[next])) next++;
  const after = analyses.at(next);
  return after?.tag === "VERB" || after?.tag === "AUX" || after?.lemma === "not" || /ed$/.test(words[next] ?? "");
}

function kindOf(word: string, tag: UdTag, before: Analysis | undefined, after: Analysis | undefined): Kind | undefined {
  if (word === "to" && tag === "PART") return "infinitiveMark";
  if (word.endsWith("n't")) return "negation";
  if (tag === "NOUN" && after?.tag === "NOUN") return "modifyingNoun";
  if (tag === "VERB" && /(ed|ing)$/.test(word) && (before?.tag === "DET" || before?.tag === "ADJ")) return "participle";
  if (tag === "ADV" && DEGREE_WORDS.has(word)) return undefined;
  return WORD_KINDS.find(([, words]) => words.has(word))?.[0];
}

export function analyseEnglish(forms: readonly string[]): Analysis[] {
  const spellings = forms.map((form) => form.replaceAll("’", "'"));
  const words = spellings.map((spelling) => spelling.toLowerCase());
  const analyses = analyseByWink(spellings).map((analysis, at, all) =>
    STARTS_WITH_CAPITAL.test(spellings[at]) ? asCapitalised(words[at], all, at) : analysis,
  );
  return analyses.map(({ lemma, kind }, at) => {
    const tag = udTag(words, analyses, at);
    return { tag, lemma, kind: kind ?? kindOf(words[at], tag, analyses[at - 1], analyses[at + 1]) };
  });
}
