/**
 * A generative model of a word's morphs, read from right to left: which morpheme comes before the last one, and how
 * it is spelt there. It is counted over distinct analyses rather than tokens, since it is for words not yet seen.
 */
import { hashText, mix } from "../../corpus/hash.ts";
import { changeBetween, changeText, readChange, type Change } from "./change.ts";
import { idOf, type Morph, type Role } from "./morph.ts";
import { keysFor, type Tally } from "./tally.ts";

const KEY = keysFor("grammar", [
  "before",
  "beforeRole",
  "stemBefore",
  "stems",
  "piece",
  "realises",
  "near",
  "change",
  "changeBefore",
  "letter",
  "infixes",
  "marks",
  "edge",
]);

// What can stand before a morph, besides an affix. No affix is named so: it would have a mark.
const [A_STEM, THE_START] = ["stem", "start"];
const [A_STEM_HASH, THE_START_HASH] = [hashText(A_STEM), hashText(THE_START)];

// Before any decision.
const NEW_AFFIX = 0.2;
const UNCHANGED = 0.9;
const CHANGED_LETTER = 0.01;
const ANY_LETTER = 1 / 25;
const NO_INFIX = "";
const MOST_KEPT_SPELLINGS = 10_000;

/** Stems are also listed with a letter missing, so that a variant finds them. */
const SHORTEST_NEAR = 2;
const LONGEST_NEAR = 16;

/** Spellings that two strings share if they differ by one letter, or by two at the end. */
function nearKeys(text: string): number[] {
  const keys = [hashText(text, KEY.near)];
  if (text.length <= SHORTEST_NEAR - 1 || text.length > LONGEST_NEAR) return keys;
  for (let at = 0; at < text.length; at++) {
    const isLast = at === text.length - 1;
    if (isLast || (text.length > SHORTEST_NEAR && text[at] !== text[at + 1]))
      keys.push(hashText(text.slice(0, at) + text.slice(at + 1), KEY.near));
  }
  if (text.length >= SHORTEST_NEAR + 2) keys.push(hashText(text.slice(0, -2), KEY.near));
  return keys;
}

function roleKey(role: Role | undefined): number {
  return role ? idOf(role, "") : KEY.edge;
}

/** The contexts that a morph, or the word's end, gives to what precedes it: the most specific last. */
function contextsAfter(next: Morph | undefined): [number, number, number] {
  const isInside = next?.role === "prefix" || next?.role === "stem";
  return [
    mix(KEY.beforeRole, Number(isInside)),
    mix(KEY.beforeRole, roleKey(next?.role)),
    mix(KEY.before, next?.id ?? 0),
  ];
}

function changeContexts({ role, text }: Morph, next: Morph | undefined): number[] {
  const any = mix(KEY.change, Number(role === "stem"));
  const ending = mix(any, text.charCodeAt(text.length - 1) | 0);
  return [any, ending, mix(ending, spokenId(next))];
}

/** Tells apart the allomorphs of a morpheme. */
export function spokenId(morph: Morph | undefined): number {
  return morph ? hashText(morph.piece, morph.id) : 0;
}

export class Grammar {
  private readonly spellings = new Map<string, number>();

  constructor(private readonly tally: Tally) {}

  count(morphs: readonly Morph[], amount: 1 | -1): void {
    this.spellings.clear();
    for (const context of contextsAfter(morphs[0])) this.tally.add(context, THE_START, amount);
    morphs.forEach((morph, at) => this.countMorph(morph, morphs[at + 1], amount));
  }

  /** Makes a morpheme known, with no word to show where it goes. */
  list(morph: Morph): void {
    if (morph.role !== "stem") this.tally.add(mix(KEY.beforeRole, Number(morph.role === "prefix")), morph.name, 1);
    this.countSpelling(morph, 1);
  }

  /** The number of analysed words that have this morpheme. */
  uses({ id }: Pick<Morph, "id">): number {
    return this.tally.total(mix(KEY.piece, id));
  }

  usesAsSpelt({ id, piece }: Morph): number {
    return this.tally.count(mix(KEY.piece, id), hashText(piece));
  }

  /** The names of the morphemes that have been spelt so. */
  realisedBy(role: Role, piece: string): string[] {
    return this.tally.answers(hashText(piece, mix(KEY.realises, roleKey(role))));
  }

  /** Known stems that differ from this by a letter or so. */
  stemsNear(piece: string): string[] {
    return [...new Set(nearKeys(piece).flatMap((key) => this.tally.answers(key)))];
  }

  /** How stems have changed before this morph, the commonest first. */
  changesBefore(next: Morph | undefined): Change[] {
    return this.tally.answers(mix(KEY.changeBefore, spokenId(next))).map(readChange);
  }

  infixes(): string[] {
    return this.tally.answers(KEY.infixes).filter((infix) => infix !== NO_INFIX);
  }

  /** The boundary that this project mostly writes. */
  usualMark(): string {
    return this.tally.answers(KEY.marks)[0] ?? "-";
  }

  /** The log probability that this affix, or a stem, precedes `next`. Without a morph, that the word starts there. */
  order(morph: Morph | undefined, next: Morph | undefined): number {
    const isAffix = morph && morph.role !== "stem";
    const answer = isAffix ? hashText(morph.name) : morph ? A_STEM_HASH : THE_START_HASH;
    let probability = isAffix ? NEW_AFFIX * this.spelling(morph.text) : 1 - NEW_AFFIX;
    for (const context of contextsAfter(next)) probability = this.tally.probability(context, answer, probability);
    return Math.log(probability);
  }

  /** The log probability that the stem is this one. */
  identity(stem: Morph, next: Morph | undefined): number {
    const answer = hashText(stem.text);
    const anywhere = this.tally.probability(KEY.stems, answer, this.spelling(stem.text));
    const infix = stem.infixes?.[0].text ?? NO_INFIX;
    const infixed = this.tally.probability(KEY.infixes, hashText(infix), stem.infixes ? CHANGED_LETTER : 1);
    return Math.log(this.tally.probability(mix(KEY.stemBefore, next?.id ?? 0), answer, anywhere) * infixed);
  }

  /** The log probability that the morpheme is spelt as this piece before `next`. */
  realisation(morph: Morph, next: Morph | undefined): number {
    const change = changeBetween(morph.text, morph.piece);
    const answer = hashText(changeText(change));
    const letters = change.from.length + change.to.length;
    let probability = letters === 0 ? UNCHANGED : (1 - UNCHANGED) * CHANGED_LETTER ** ((letters + 1) / 2);
    for (const context of changeContexts(morph, next))
      probability = this.tally.probability(context, answer, probability);
    return Math.log(this.tally.probability(mix(KEY.piece, morph.id), hashText(morph.piece), probability));
  }

  private countMorph(morph: Morph, next: Morph | undefined, amount: 1 | -1): void {
    const { tally } = this;
    const change = changeBetween(morph.text, morph.piece);
    for (const context of contextsAfter(next)) tally.add(context, morph.role === "stem" ? A_STEM : morph.name, amount);
    for (const context of changeContexts(morph, next)) tally.add(context, changeText(change), amount);
    this.countSpelling(morph, amount);
    if (morph.role !== "stem") return void tally.add(KEY.marks, morph.mark, amount);
    tally.add(mix(KEY.stemBefore, next?.id ?? 0), morph.text, amount);
    tally.add(KEY.infixes, morph.infixes?.[0].text ?? NO_INFIX, amount);
    if (change.site === "end") tally.add(mix(KEY.changeBefore, spokenId(next)), changeText(change), amount);
  }

  private countSpelling({ role, text, piece, name, id }: Morph, amount: 1 | -1): void {
    const { tally } = this;
    tally.add(mix(KEY.piece, id), piece, amount);
    tally.add(hashText(piece, mix(KEY.realises, roleKey(role))), name, amount);
    if (role !== "stem" || tally.add(KEY.stems, text, amount) !== Math.max(amount, 0)) return;
    for (const key of nearKeys(text)) tally.add(key, text, amount);
    for (let at = 0; at <= text.length; at++) {
      const previous = mix(KEY.letter, text.charCodeAt(at - 1) | 0);
      for (const context of [KEY.letter, previous, mix(previous, text.charCodeAt(at - 2) | 0)])
        tally.add(context, text.charAt(at), amount);
    }
  }

  /** The probability of a new morpheme's letters, by trigrams of the known stems. */
  private spelling(text: string): number {
    let total = this.spellings.get(text);
    if (total !== undefined) return total;
    total = 1;
    for (let at = 0; at <= text.length; at++) {
      const letter = hashText(text, 0, at, Math.min(at + 1, text.length));
      const previous = mix(KEY.letter, text.charCodeAt(at - 1) | 0);
      const alone = this.tally.probability(KEY.letter, letter, ANY_LETTER);
      const paired = this.tally.probability(previous, letter, alone);
      total *= (paired + this.tally.probability(mix(previous, text.charCodeAt(at - 2) | 0), letter, paired)) / 2;
    }
    if (this.spellings.size >= MOST_KEPT_SPELLINGS) this.spellings.clear();
    this.spellings.set(text, total);
    return total;
  }
}
