/** Spanish and French tags and lemmas from es-compromise and fr-compromise, mapped to Universal Dependencies. */
import { isPunctuation } from "../../corpus/spelling.ts";
import type { Analyser, Analysis } from "./kinds.ts";
import { wordSet, type UdTag } from "./universal.ts";

interface Term {
  readonly root?: string;
  readonly tags: readonly string[];
  readonly offset: { readonly start: number; readonly length: number };
}

type Compromise = (text: string) => {
  compute(method: string): unknown;
  json(options: { offset: boolean }): readonly { readonly terms: readonly Term[] }[];
};

type FunctionWords = Partial<Record<UdTag, string>>;

/** The libraries' tags nest, so the most particular come first. */
const UD_OF_COMPROMISE: readonly (readonly [string, UdTag])[] = [
  ["Negative", "ADV"],
  ["Determiner", "DET"],
  ["Pronoun", "PRON"],
  ["QuestionWord", "PRON"],
  ["Possessive", "DET"],
  ["Preposition", "ADP"],
  ["Conjunction", "SCONJ"],
  ["Copula", "AUX"],
  ["Auxiliary", "AUX"],
  ["Modal", "AUX"],
  ["Verb", "VERB"],
  ["Adverb", "ADV"],
  ["Ordinal", "ADJ"],
  ["Value", "NUM"],
  ["Adjective", "ADJ"],
  ["Expression", "INTJ"],
];

/** The libraries have no class for subordinators, and often misplace clitics and elided words. */
const SPANISH: FunctionWords = {
  CCONJ: "y e o u pero ni sino",
  SCONJ: "que si porque aunque cuando mientras como",
  PRON: "se me te le les nos yo él ella ellos ellas esto eso algo nada nadie quien cual qué lo",
  DET: "su sus mi mis tu tus un una este esta estos estas ese esa otro otra otros otras cada todo toda todos todas",
  ADP: "al del según durante tras hacia entre",
  ADV: "no más muy también ya así aquí ahí allí ahora pues donde sólo entonces",
  AUX: "ha han he has hemos había habían es son era eran fue fueron ser sido",
};
const FRENCH: FunctionWords = {
  CCONJ: "et ou mais ni car",
  SCONJ: "que si quand lorsque puisque comme",
  PRON: "se me te lui y qui dont on il ils elle elles je tu nous vous cela ça",
  DET: "son sa ses mon ma mes ton ta tes leurs notre votre cette ces cet chaque un une",
  ADP: "au aux du à",
  ADV: "ne pas plus très aussi",
  AUX: "a ont ai avait avaient est sont était étaient été être",
};

const INFINITIVE = /(r|re|rse|rl[aeo]s?|ant)$/;
const POSSESSION = /^t(ien|en|uv)/;
const CLITIC_ARTICLES = wordSet("la las los le les");

function udTagOf(term: Term | undefined, form: string, at: number): UdTag {
  if (isPunctuation(form)) return "PUNCT";
  if (/^\d/.test(form)) return "NUM";
  if (at > 0 && /^\p{Lu}/u.test(form) && !term?.tags.includes("Determiner")) return "PROPN";
  const found = UD_OF_COMPROMISE.find(([name]) => term?.tags.includes(name));
  return found?.[1] ?? (term?.tags.includes("ProperNoun") ? "PROPN" : "NOUN");
}

/** Mends the libraries' commonest slips, given the mended words before this one. */
function inContext(analyses: readonly Analysis[], word: string, at: number): Analysis {
  const { tag, lemma } = analyses[at];
  const [before, after] = [analyses[at - 1]?.tag, analyses[at + 1]?.tag];
  const wantsNoun = before === "DET" || before === "NUM" || (before === "ADP" && !INFINITIVE.test(word));
  const isClitic = CLITIC_ARTICLES.has(analyses[at - 1]?.lemma) && analyses[at - 2]?.tag === "PRON";
  if (tag === "VERB" && wantsNoun && !isClitic) return { tag: "NOUN", lemma: word };
  if (tag === "ADJ" && wantsNoun && after !== "NOUN") return { tag: "NOUN", lemma };
  if (word === "que" && (before === "NOUN" || before === "DET" || before === "PRON")) return { tag: "PRON", lemma };
  if (tag === "AUX" && POSSESSION.test(word)) return { tag: "VERB", lemma };
  return analyses[at];
}

function analyserFor(compromise: Compromise, functionWords: FunctionWords): Analyser {
  const fixedTags = new Map(
    Object.entries(functionWords).flatMap(([tag, words]) => words.split(" ").map((word) => [word, tag as UdTag])),
  );
  return (forms) => {
    // In "l'homme" and "qu'il" the word that carries the meaning comes last.
    const heads = forms.map((form) => form.replace(/^\p{L}{1,6}['’](?=\p{L})/u, ""));
    const document = compromise(heads.join(" "));
    document.compute("root");
    const terms = document.json({ offset: true }).flatMap((sentence) => sentence.terms);
    const termAt = new Map(terms.filter(({ offset }) => offset.length > 0).map((term) => [term.offset.start, term]));
    let start = 0;
    const analyses = heads.map((head, at): Analysis => {
      const [term, word] = [termAt.get(start), head.toLowerCase()];
      start += head.length + 1;
      return { tag: fixedTags.get(word) ?? udTagOf(term, head, at), lemma: term?.root ?? word };
    });
    heads.forEach((head, at) => (analyses[at] = inContext(analyses, head.toLowerCase(), at)));
    return analyses;
  };
}

// The casts keep the libraries' own type files, which do not compile, out of the type check.
export async function spanishAnalyser(): Promise<Analyser> {
  return analyserFor((await import("es-compromise" as string)).default, SPANISH);
}

export async function frenchAnalyser(): Promise<Analyser> {
  return analyserFor((await import("fr-compromise" as string)).default, FRENCH);
}
