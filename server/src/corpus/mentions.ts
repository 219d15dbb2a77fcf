/** CorefUD's brackets: `(e3-person-2` opens a mention of the entity e3, and `e3)` closes it. */
import { filledValue, withDone, withValue, type Sentence, type Word } from "./sentence.ts";

export interface Mention {
  /** What follows the opening bracket, parted at its hyphens: the entity, its type, the head's position… */
  readonly parts: readonly string[];
  readonly first: number;
  readonly last: number;
}

export const TYPE_PART = 1;
export const HEAD_PART = 2;
/** Names the parts of an opening bracket. A file may declare others after the first two. */
export const ENTITY_DECLARATION = { key: "global.Entity", value: "eid-etype-head-other" };
/** An ID that starts with this belongs to a mention whose entity is still to be found. */
const UNKNOWN = "?";
const BRACKET = /\(([^()]+)(\))?|([^()]+)\)/g;
/** Ends the ID of each piece of a discontinuous mention. */
const PIECE = /\[\d+\/\d+\]$/;

export interface Brackets {
  /** In the order in which they open. */
  readonly mentions: readonly Mention[];
  readonly strays: readonly { readonly word: number; readonly text: string }[];
}

export function pairBrackets(values: readonly (string | undefined)[]): Brackets {
  const opened: { parts: string[]; first: number; last: number }[] = [];
  const strays: { word: number; text: string }[] = [];
  for (const [word, value] of values.entries()) {
    if (value === undefined || value === "_") continue;
    for (const [text, opening, closesAtOnce, closing] of value.matchAll(BRACKET)) {
      if (opening) opened.push({ parts: opening.split("-"), first: word, last: closesAtOnce ? word : -1 });
      else {
        const open = opened.findLast(({ parts, last }) => last < 0 && parts[0] === closing);
        if (open) open.last = word;
        else strays.push({ word, text });
      }
    }
    const rest = value.replace(BRACKET, "");
    if (rest) strays.push({ word, text: rest });
  }
  for (const { parts, first, last } of opened) if (last < 0) strays.push({ word: first, text: `(${parts[0]}` });
  return { mentions: opened.filter(({ last }) => last >= 0), strays };
}

/** Undefined if the brackets do not pair up within the sentence. */
export function mentionsOf(words: readonly Word[]): readonly Mention[] | undefined {
  const { mentions, strays } = pairBrackets(words.map((word) => filledValue(word, "entity")));
  return strays.length === 0 ? mentions : undefined;
}

export function inTextOrder(a: Omit<Mention, "parts">, b: Omit<Mention, "parts">): number {
  return a.first - b.first || b.last - a.last;
}

/** The value of one word, for mentions in text order. */
export function bracketsAt(mentions: readonly Mention[], word: number): string | undefined {
  const starting = mentions.filter(({ first }) => first === word);
  const opened = starting.map(({ parts, last }) => `(${parts.join("-")}${last === word ? ")" : ""}`).join("");
  const ending = mentions.filter(({ first, last }) => first < word && last === word).reverse();
  const closed = ending.map(({ parts }) => `${parts[0]})`).join("");
  return (starting.some(({ last }) => last > word) ? closed + opened : opened + closed) || undefined;
}

/** Undefined while it is still to be found. */
export function entityOf({ parts }: Mention): string | undefined {
  return parts[0].startsWith(UNKNOWN) ? undefined : parts[0].replace(PIECE, "");
}

export function withEntity(mention: Mention, entity: string): Mention {
  return { ...mention, parts: mention.parts.with(0, entity + (PIECE.exec(mention.parts[0])?.[0] ?? "")) };
}

/** Takes some mentions out and puts others in. Only the words that bear their brackets become decisions. */
export function withMentionsChanged(
  sentence: Sentence,
  change: (mentions: readonly Mention[]) => readonly Mention[],
): Sentence {
  const before = mentionsOf(sentence.words);
  if (!before) return sentence;
  const after = change(before).toSorted(inTextOrder);
  const differing = [...before.filter((old) => !after.includes(old)), ...after.filter((one) => !before.includes(one))];
  return differing
    .flatMap(({ first, last }) => [first, last])
    .reduce((changed, word) => withValue(changed, word, "entity", bracketsAt(after, word)), sentence);
}

/** Keeps a sentence's mentions, as all that it has, and forgets their entities. */
export function withEntitiesForgotten(sentence: Sentence): Sentence {
  const forget = (mention: Mention, at: number): Mention =>
    PIECE.test(mention.parts[0]) ? mention : withEntity(mention, `${UNKNOWN}${at + 1}`);
  return withDone(
    withMentionsChanged(sentence, (mentions) => mentions.map(forget)),
    "entity",
  );
}
