/** English tags and lemmas from wink-nlp, brought into line with Universal Dependencies. */
import model from "wink-eng-lite-web-model";
import winkNLP, { type ItsFunction } from "wink-nlp";
import { isUdTag, wordSet, type Analysis, type UdTag } from "./universal.ts";

const nlp = winkNLP(model, ["pos"]);

const STARTS_WITH_CAPITAL = /^\p{Lu}/u;
const DEMONSTRATIVES = wordSet("this that these those");
const SUBJECTS = wordSet("i you he she it we they there");
const CLAUSE_OPENERS = wordSet("before after since until as once");
const NOMINAL_OPENERS: readonly (UdTag | undefined)[] = ["NOUN", "PROPN", "ADJ", "NUM", "DET", "PRON", "SYM"];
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

/** wink-nlp calls most capitalised words names. Read in lower case, "Great" and "Iraqi" show what they are. */
function withoutFalseNames(spellings: readonly string[], analyses: readonly Analysis[]): Analysis[] {
  const lowered = analyseByWink(spellings.map((spelling) => spelling.toLowerCase()));
  return analyses.map((analysis, at) => {
    const isCapitalised = STARTS_WITH_CAPITAL.test(spellings[at]);
    if (at > 0 && isCapitalised && analysis.tag === "NOUN") return { ...analysis, tag: "PROPN" };
    if (analysis.tag !== "PROPN" || !isCapitalised) return analysis;
    const opensAlone = at === 0 && analyses[1]?.tag !== "PROPN" && isCommonWord(spellings[at]);
    return (lowered[at].tag === "ADJ" && isCommonWord(spellings[at])) || opensAlone ? lowered[at] : analysis;
  });
}

function isCommonWord(spelling: string): boolean {
  const word = spelling.toLowerCase();
  const alone = nlp.readDoc(word);
  return !alone.isOOV(word) && alone.tokens().out(nlp.its.pos)[0] !== "PROPN";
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
  if (tag === "ADP" && CLAUSE_OPENERS.has(word) && SUBJECTS.has(words[at + 1])) return "SCONJ";
  if (word === "to" && tag === "PART" && next !== "NOUN" && NOMINAL_OPENERS.includes(next)) return "ADP";
  return FIXED_TAGS.get(word) ?? tag;
}

function helpsVerb(words: readonly string[], analyses: readonly Analysis[], at: number): boolean {
  let next = at + 1;
  while (analyses[next]?.tag === "ADV" || SUBJECTS.has(words[next])) next++;
  const after = analyses.at(next);
  return after?.tag === "VERB" || after?.tag === "AUX" || after?.lemma === "not" || /ed$/.test(words[next] ?? "");
}

export function analyseEnglish(forms: readonly string[]): Analysis[] {
  const spellings = forms.map((form) => form.replaceAll("’", "'"));
  const words = spellings.map((spelling) => spelling.toLowerCase());
  const analyses = withoutFalseNames(spellings, analyseByWink(spellings));
  return analyses.map(({ lemma }, at) => ({ lemma, tag: udTag(words, analyses, at) }));
}
