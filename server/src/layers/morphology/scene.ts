/** A sentence as the morphological layers see it: its words without their dress, and its translation. */
import { hashText } from "../../corpus/hash.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold, isPunctuation } from "../../corpus/spelling.ts";
import { sentenceTokens } from "../../corpus/text.ts";
import { memoised } from "../../models/glossing/memo.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import { UD_TAGS, type UdTag } from "../../models/tagging/universal.ts";
import { corpusText, translationTokens, type CorpusText } from "../corpus-text.ts";
import { translationTags, type TaggedTranslation } from "../tagging/translation-tags.ts";
import type { Evidence, Task } from "../task.ts";
import { alignment, roughAlignment, type SideAlignment } from "../translation/alignment.ts";
import { morphLexicon } from "./morph-lexicon.ts";
import { wordList, type WordList } from "./word-list.ts";
import { isCapitalised, lowered, peel, type Written } from "./writing.ts";

/** The evidence that has arrived so far. */
export interface Clues {
  readonly text?: CorpusText;
  readonly words?: WordList;
  readonly segmenter?: Segmenter;
  /** For the corpus's main language of translation. */
  readonly tagged?: TaggedTranslation;
  readonly aligned?: SideAlignment;
}

export const CLUE_TASKS: readonly Task[] = [
  corpusText,
  wordList,
  morphLexicon,
  translationTags,
  roughAlignment,
  alignment,
];

export function cluesFrom(evidence: Evidence): Clues {
  return {
    text: evidence.use(corpusText),
    words: evidence.use(wordList),
    segmenter: evidence.use(morphLexicon),
    tagged: evidence.use(translationTags)?.[0],
    aligned: (evidence.use(alignment) ?? evidence.use(roughAlignment))?.[0],
  };
}

export interface SceneWord extends Written {
  /** The core without its capital. */
  readonly text: string;
  readonly hash: number;
  readonly isCapitalised: boolean;
  readonly isPunctuation: boolean;
  /** Whether nothing but punctuation comes before it. */
  readonly isFirst: boolean;
  /** A hash of the punctuation that follows it, attached or not. Zero if a word follows directly. */
  readonly pause: number;
}

export interface TranslatedWord {
  readonly written: string;
  readonly form: string;
  readonly lemma: string;
  readonly hash: number;
  readonly tag: UdTag | undefined;
  /** Its type among the lemmas of `glossText`, or -1. */
  readonly type: number;
}

export interface Scene {
  readonly sentence: Sentence;
  /** Its position in the evidence, or -1. */
  readonly index: number;
  readonly words: readonly SceneWord[];
  readonly translation: readonly TranslatedWord[];
  /** The chance that a word and a token of the translation correspond. */
  link(word: number, token: number): number;
}

/** Only so much of a translation is searched for each word. */
const LONGEST_TRANSLATION = 150;

/** Unless `peels`, punctuation at the ends of a word counts as part of it. */
export function sceneOf(sentence: Sentence, clues: Clues, peels = true): Scene {
  const index = clues.text?.indexOf(sentence) ?? -1;
  const link = (word: number, token: number): number => linkChance(clues, index, word, token);
  return {
    sentence,
    index,
    words: sceneWords(sentence, peels),
    translation: translatedWords(sentence, index, clues),
    link,
  };
}

function linkChance({ text, aligned }: Clues, index: number, word: number, token: number): number {
  if (!text || !aligned || index < 0) return 0;
  const { starts, targets, probabilities } = aligned.links;
  const [row, target] = [text.words.starts[index] + word, text.translations[0].words.starts[index] + token];
  for (let at = starts[row]; at < starts[row + 1]; at++) if (targets[at] === target) return probabilities[at];
  return 0;
}

function spelt({ lead, core, trail }: Written, form: string): Omit<SceneWord, "isFirst" | "pause"> {
  const text = lowered(core);
  return {
    lead,
    core,
    trail,
    text,
    hash: hashText(text),
    isCapitalised: isCapitalised(core),
    isPunctuation: isPunctuation(form),
  };
}

const peeledWord = memoised((form) => spelt(peel(form), form));
const wholeWord = memoised((form) => spelt({ lead: "", core: form.normalize("NFC"), trail: "" }, form));
const folded = memoised(fold);

function sceneWords({ words }: Sentence, peels: boolean): SceneWord[] {
  const spellings = words.map(({ form }) => (peels ? peeledWord(form) : wholeWord(form)));
  const first = spellings.findIndex((word) => !word.isPunctuation);
  // Spelt out, since objects made by spreading are slow to make and to read.
  return spellings.map(({ lead, core, trail, text, hash, isCapitalised, isPunctuation }, at) => {
    const next = spellings[at + 1];
    const mark = trail || (next === undefined ? "." : next.isPunctuation ? words[at + 1].form : "");
    const pause = mark ? hashText(mark[0]) : 0;
    return { lead, core, trail, text, hash, isCapitalised, isPunctuation, isFirst: at <= first, pause };
  });
}

function translatedWords(sentence: Sentence, index: number, { text, tagged }: Clues): TranslatedWord[] {
  const side = text?.translations[0];
  if (!side) return [];
  const lemmas = tagged?.lemmas ?? side.words;
  const types = index < 0 ? undefined : sentenceTokens(lemmas, index);
  return translationTokens(sentence, side.language)
    .slice(0, LONGEST_TRANSLATION)
    .map(({ form: written }, at) => {
      const type = types?.[at] ?? -1;
      const lemma = lemmas.types[type] ?? folded(written);
      const tag = tagged && types && UD_TAGS[tagged.tags[side.words.starts[index] + at]];
      return { written, form: folded(written), lemma, hash: hashText(lemma), tag, type };
    });
}

const LEAST_LINK = 0.2;

const linksOfScene = new WeakMap<Scene, (readonly number[])[]>();

/** The tokens that a word is linked to, the likeliest first. */
export function linkedTokens(scene: Scene, word: number): readonly number[] {
  if (!linksOfScene.has(scene)) linksOfScene.set(scene, []);
  return (linksOfScene.get(scene)![word] ??= [...scene.translation.keys()]
    .filter((token) => scene.link(word, token) >= LEAST_LINK)
    .sort((a, b) => scene.link(word, b) - scene.link(word, a)));
}

/** -1 if there is none. A word that stands for a phrase stands first of all for its noun or verb. */
export function linkedToken(scene: Scene, word: number): number {
  const tokens = linkedTokens(scene, word);
  return tokens.find((token) => isContentWord(scene.translation[token])) ?? tokens[0] ?? -1;
}

const CONTENT_TAGS = new Set(["NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM"]);

export function isContentWord({ tag }: TranslatedWord): boolean {
  return CONTENT_TAGS.has(tag ?? "");
}

const REACH = 8;

/** What a translation says with inflection and small words, where the corpus's language may use an affix. */
export function aroundToken(translation: readonly TranslatedWord[], at: number): number[] {
  const { tag, form, lemma } = translation[at];
  const before = translation.slice(Math.max(at - REACH, 0), at);
  const last = (...tags: UdTag[]): TranslatedWord | undefined => before.findLast(({ tag }) => tags.includes(tag!));
  const subject = last("PRON", "NOUN", "PROPN");
  const later = translation.slice(at + 1);
  const stop = later.findIndex(({ form }) => /^[.:!?]$/.test(form));
  const inflection = ({ form, lemma, tag }: TranslatedWord): string => `${tag} ${form === lemma ? "" : form.slice(-1)}`;
  return [
    tag,
    inflection(translation[at]),
    form === lemma ? "" : form.slice(-2),
    before.at(-1)?.form,
    before.at(-2)?.form,
    later[0]?.form,
    subject && (subject.tag === "PRON" ? subject.form : inflection(subject)),
    last("ADP", "SCONJ", "CCONJ", "PUNCT", "PART")?.form,
    `${tag} ${later.slice(0, stop < 0 ? undefined : stop).some(({ tag }) => tag === "VERB")}`,
  ].map((text) => hashText(text ?? ""));
}
