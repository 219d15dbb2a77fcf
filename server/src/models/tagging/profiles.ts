/** How each word is used in the raw text, and what that alone says about its part of speech in any language. */
import { isPunctuation } from "../../corpus/spelling.ts";
import { sentenceCount, typeCounts, type Text } from "../../corpus/text.ts";
import { addScaled } from "../math/vectors.ts";
import { toDistribution } from "./kinds.ts";

export interface Profiles {
  readonly tokenCount: number;
  readonly meanLength: number;
  /** By type: all uses, those with a capital that the position does not explain, and those without a capital. */
  readonly counts: Int32Array;
  readonly capitalised: Int32Array;
  readonly lowered: Int32Array;
}

/** What a capital says: nothing, or that a word seen with none is part of a name, a name, or perhaps a name. */
const [NO_CAPITAL, CAPITAL_HERE, CAPITAL_AT_START] = [0, 1, 3];
export const CAPITAL_ALWAYS = 2;

const CHANCE_OF_NAME = [0, 0.5, 0.95, 0.25];

export function hasCapital(form: string): boolean {
  return /^[\p{Lu}\p{Lt}]/u.test(form);
}

/** Whether a capital is expected after this token, given whether one was expected at it. */
export function leadsToStart(form: string, isAtStart: boolean): boolean {
  return isAtStart ? isPunctuation(form) : /^[.!?:"“„«]+$/.test(form);
}

export function profilesOf(words: Text, forms: Text): Profiles {
  const [capitalised, lowered] = [new Int32Array(words.types.length), new Int32Array(words.types.length)];
  const isCapitalised = forms.types.map(hasCapital);
  const [opens, keepsOpen] = [false, true].map((isAtStart) => forms.types.map((form) => leadsToStart(form, isAtStart)));
  let letters = 0;
  for (let s = 0; s < sentenceCount(words); s++) {
    for (let at = words.starts[s], isAtStart = true; at < words.starts[s + 1]; at++) {
      const [type, form] = [words.tokens[at], forms.tokens[at]];
      if (!isCapitalised[form]) lowered[type]++;
      else if (!isAtStart) capitalised[type]++;
      isAtStart = (isAtStart ? keepsOpen : opens)[form];
      letters += words.types[type].length;
    }
  }
  const tokenCount = words.tokens.length;
  return { tokenCount, meanLength: letters / tokenCount || 1, counts: typeCounts(words), capitalised, lowered };
}

/** `type` is -1 for a word that the profiles do not have. */
export function casingOf(profiles: Profiles, form: string, type: number, isAtStart: boolean): number {
  if (!hasCapital(form)) return NO_CAPITAL;
  const [capitalised = 0, lowered = 0] = [profiles.capitalised[type], profiles.lowered[type]];
  if (!isAtStart) return lowered > 0 ? CAPITAL_HERE : CAPITAL_ALWAYS;
  if (lowered > capitalised) return NO_CAPITAL;
  return capitalised > 0 ? CAPITAL_ALWAYS : CAPITAL_AT_START;
}

const CONTENT_WORD = toDistribution(
  { NOUN: 45, VERB: 33, ADJ: 9, ADV: 5, PROPN: 2, PRON: 1.5, NUM: 1.2, DET: 0.8, ADP: 0.8, AUX: 0.8, SCONJ: 0.3 },
  0.1,
);
const FUNCTION_WORD = toDistribution(
  { ADP: 20, PRON: 17, DET: 15, AUX: 12, CCONJ: 8, PART: 6, ADV: 6, SCONJ: 5, VERB: 5, NOUN: 4, NUM: 1 },
  0.2,
);
const NAME = toDistribution({ PROPN: 75, NOUN: 17, ADJ: 5, X: 1 }, 0.2);
const NUMBER = toDistribution({ NUM: 90, ADJ: 3, NOUN: 3, PROPN: 2 }, 0.2);
const MARK = toDistribution({ PUNCT: 100 }, 0.05);
const SYMBOL = toDistribution({ SYM: 70, PUNCT: 20, NOUN: 5, CCONJ: 5 }, 0.2);

/** A word this frequent, and this short beside the mean, is as likely a function word as not. */
const BORDER_FREQUENCY = 0.002;
const BORDER_LENGTH = 0.7;
const LENGTH_SLOPE = 1.5;
/** In a text much shorter than this, no word counts as frequent. */
const SHORT_TEXT = 2000;

function chanceOfFunctionWord({ tokenCount, meanLength }: Profiles, form: string, count: number): number {
  const frequency = (count - 0.7) / (tokenCount + SHORT_TEXT);
  const odds = frequency / BORDER_FREQUENCY / (form.length / meanLength / BORDER_LENGTH) ** LENGTH_SLOPE;
  return odds / (1 + odds);
}

/** The chance of each UD tag. Frequent, short words tend to be function words, and capitalised ones names. */
export function priorTags(profiles: Profiles, form: string, count: number, casing: number): Float32Array {
  if (isPunctuation(form)) return /[\p{Sc}%+&°]/u.test(form) ? SYMBOL : MARK;
  if (/^\p{N}/u.test(form)) return NUMBER;
  const [name, functionWord] = [CHANCE_OF_NAME[casing], chanceOfFunctionWord(profiles, form, count)];
  const prior = NAME.map((share) => name * share);
  addScaled(prior, FUNCTION_WORD, (1 - name) * functionWord);
  addScaled(prior, CONTENT_WORD, (1 - name) * (1 - functionWord));
  return prior;
}
