/**
 * A generative model of a word's morphs, read from right to left: which morpheme comes before the last one, and how
 * it is spelt there. It is counted over distinct analyses rather than tokens, since it is for words not yet seen.
 */

import { hashText, mix } from "../../corpus/hash.ts";
import { changeText, readChange, type Change } from "./change.ts";
import { Memo, memoised } from "./memo.ts";
import { affix, INFIX, morph, REDUPLICATION, type Morph, type Role } from "./morph.ts";
import { Spelling } from "./spelling.ts";
import { keysFor, type Tally } from "./tally.ts";

const KEY = keysFor("grammar", [
  "before",
  "side",
  "role",
  "stemBefore",
  "stems",
  "piece",
  "spelt",
  "near",
  "change",
  "changeBefore",
  "affixChanges",
  "infixes",
  "marks",
]);
const ROLE_KEYS = keysFor("role", ["prefix", "stem", "suffix", "end"]);

// What can stand before a morph, besides an affix. No affix is named so: it would have a mark.
const [A_STEM, THE_START] = ["stem", "start"];
const [A_STEM_HASH, THE_START_HASH] = [hashText(A_STEM), hashText(THE_START)];
const NO_INFIX = "";

// Probabilities before any decision.
const NEW_AFFIX = 0.2;
const UNCHANGED = 0.9;
const CHANGED_LETTER = 0.01;

const MOST_AFFIX_CHANGES = 8;
const SHORTEST_NEAR = 2;
const LONGEST_NEAR = 16;

/** The hash of a text without the letters from `start` to `end`. */
function keyWithout(text: string, start: number, end: number): number {
  let key = KEY.near;
  for (let at = 0; at < text.length; at++) if (at < start || at >= end) key = mix(key, text.charCodeAt(at));
  return key;
}

/** Spellings that two strings share if they differ by one letter, or by two at the end. */
function nearKeys(text: string): number[] {
  const keys = [keyWithout(text, 0, 0)];
  if (text.length < SHORTEST_NEAR || text.length > LONGEST_NEAR) return keys;
  for (let at = 0; at < text.length; at++) {
    const isLast = at === text.length - 1;
    if (isLast || (text.length > SHORTEST_NEAR && text[at] !== text[at + 1])) keys.push(keyWithout(text, at, at + 1));
  }
  if (text.length >= SHORTEST_NEAR + 2) keys.push(keyWithout(text, text.length - 2, text.length));
  return keys;
}

/** The contexts that a morph, or the word's end, gives to what precedes it: the most specific last. */
function contextsBefore(next: Morph | undefined): number[] {
  const role = next?.role ?? "end";
  return [
    sideKey(role === "prefix" || role === "stem"),
    mix(KEY.role, ROLE_KEYS[role]),
    mix(KEY.before, next?.id ?? 0),
  ];
}

const couldBeAffix = memoised((piece) => /^[\p{L}\p{M}'’]+$/u.test(piece));
const sideKey = (isBeforeStem: boolean): number => mix(KEY.side, Number(isBeforeStem));
const speltKey = (role: Role, piece: string): number => hashText(piece, mix(KEY.spelt, ROLE_KEYS[role]));

function changeContexts({ role, text }: Morph, next: Morph | undefined): number[] {
  const any = mix(KEY.change, Number(role === "stem"));
  const ending = mix(any, text.charCodeAt(text.length - 1) | 0);
  return [any, ending, mix(ending, next?.spoken ?? 0)];
}

export class Grammar {
  private readonly spelling: Spelling;
  /** Answers that hold until the counts change. */
  private readonly remembered = new Memo<number, object>();

  constructor(private readonly tally: Tally) {
    this.spelling = new Spelling(tally);
  }

  count(morphs: readonly Morph[], amount: 1 | -1): void {
    for (const context of contextsBefore(morphs[0])) this.tally.add(context, THE_START, amount);
    morphs.forEach((morph, at) => this.countMorph(morph, morphs[at + 1], amount));
  }

  /** Makes a morpheme known, with no word to show where it goes. */
  list(morph: Morph): void {
    if (morph.mark === INFIX) return void this.tally.add(KEY.infixes, morph.text, 1);
    if (morph.role !== "stem") this.tally.add(sideKey(morph.role === "prefix"), morph.name, 1);
    this.countSpelling(morph, 1);
  }

  /** The number of analysed words that have this morpheme. */
  uses({ id }: Pick<Morph, "id">): number {
    return this.tally.total(mix(KEY.piece, id));
  }

  usesAsSpelt({ id, piece }: Morph): number {
    return this.tally.count(mix(KEY.piece, id), hashText(piece));
  }

  /** Every known morpheme. */
  morphemes(): Morph[] {
    const affixes = (role: Role): Morph[] =>
      this.tally
        .answers(sideKey(role === "prefix"))
        .filter((name) => name !== A_STEM && name !== THE_START)
        .map((name) => affix(role, name, ""));
    return [
      ...this.tally.answers(KEY.stems).map((text) => morph("stem", text, "", text)),
      ...affixes("prefix"),
      ...affixes("suffix"),
    ];
  }

  /** The changes that morphemes undergo, with the number of words that show each. */
  alternations(): { isOfStem: boolean; change: Change; count: number }[] {
    return [true, false]
      .flatMap((isOfStem) => {
        const key = mix(KEY.change, Number(isOfStem));
        return this.tally
          .answers(key)
          .map((text) => ({ isOfStem, change: readChange(text), count: this.tally.count(key, hashText(text)) }));
      })
      .filter(({ change }) => change.site !== "none");
  }

  /** The ways in which a morpheme has been spelt, the commonest first. */
  spellings({ id }: Morph): readonly string[] {
    return this.tally.answers(mix(KEY.piece, id));
  }

  stemsSpelt(piece: string): readonly string[] {
    return this.tally.answers(speltKey("stem", piece));
  }

  /** Known stems that differ from this by a letter or so. */
  stemsNear(piece: string): string[] {
    const near: string[] = [];
    for (const key of nearKeys(piece))
      for (const stem of this.tally.answers(key)) if (!near.includes(stem)) near.push(stem);
    return near;
  }

  /** The affixes that have been spelt so, or would be if they changed as others have. */
  affixesSpelt(role: Role, piece: string): readonly Morph[] {
    return this.remember(speltKey(role, piece), () => {
      const texts = this.changes(mix(KEY.affixChanges, ROLE_KEYS[role]))
        .slice(0, MOST_AFFIX_CHANGES)
        .flatMap(({ from, to }) => [
          ...(piece.startsWith(to) ? [from + piece.slice(to.length)] : []),
          ...(piece.endsWith(to) ? [piece.slice(0, piece.length - to.length) + from] : []),
        ]);
      const changed =
        piece === ""
          ? []
          : texts.flatMap((text) =>
              this.tally.answers(speltKey(role, text)).filter((name) => name.includes(text) && text !== ""),
            );
      const names = new Set([...this.tally.answers(speltKey(role, piece)), ...changed]);
      names.delete(REDUPLICATION);
      return Array.from(names, (name) => affix(role, name, piece));
    });
  }

  /** These letters as an affix that no analysis has had, if they could be one. */
  newAffix(role: Role, piece: string): Morph | undefined {
    const fresh = couldBeAffix(piece) ? morph(role, piece, this.usualMark(), piece) : undefined;
    return fresh && this.uses(fresh) === 0 ? fresh : undefined;
  }

  /** How stems have changed before this morph, the commonest first. */
  changesBefore(next: Morph | undefined): readonly Change[] {
    return this.changes(mix(KEY.changeBefore, next?.spoken ?? 0));
  }

  infixes(): readonly string[] {
    return this.remember(KEY.infixes, () => this.tally.answers(KEY.infixes).filter((infix) => infix !== NO_INFIX));
  }

  /** The boundary that this project mostly writes. */
  usualMark(): string {
    return this.remember(KEY.marks, () => this.tally.answers(KEY.marks))[0] ?? "-";
  }

  /** The log probability that this affix, or a stem, precedes `next`. Without a morph, that the word starts there. */
  order(morph: Morph | undefined, next: Morph | undefined): number {
    const isAffix = morph && morph.role !== "stem";
    const answer = isAffix ? morph.nameHash : morph ? A_STEM_HASH : THE_START_HASH;
    let probability = isAffix ? NEW_AFFIX * this.spelling.probability(morph.text) : 1 - NEW_AFFIX;
    for (const context of contextsBefore(next)) probability = this.tally.probability(context, answer, probability);
    return Math.log(probability);
  }

  /** The log probability that the stem is this one. */
  identity(stem: Morph, next: Morph | undefined): number {
    const anywhere = this.tally.probability(KEY.stems, stem.nameHash, this.spelling.probability(stem.text));
    const infix = stem.infixes?.[0].text ?? NO_INFIX;
    const infixed = this.tally.probability(KEY.infixes, hashText(infix), stem.infixes ? CHANGED_LETTER : 1);
    return Math.log(this.tally.probability(mix(KEY.stemBefore, next?.id ?? 0), stem.nameHash, anywhere) * infixed);
  }

  /** The log probability that the morpheme is spelt as this piece before `next`. */
  realisation(morph: Morph, next: Morph | undefined): number {
    const letters = morph.change.from.length + morph.change.to.length;
    let probability = letters === 0 ? UNCHANGED : (1 - UNCHANGED) * CHANGED_LETTER ** ((letters + 1) / 2);
    for (const context of changeContexts(morph, next))
      probability = this.tally.probability(context, morph.changeHash, probability);
    return Math.log(this.tally.probability(mix(KEY.piece, morph.id), hashText(morph.piece), probability));
  }

  private changes(key: number): readonly Change[] {
    return this.remember(key, () => this.tally.answers(key).map(readChange));
  }

  private remember<Answer extends object>(key: number, find: () => Answer): Answer {
    return this.remembered.get(key, find) as Answer;
  }

  private countMorph(morph: Morph, next: Morph | undefined, amount: 1 | -1): void {
    const { tally } = this;
    const { role, change } = morph;
    for (const context of contextsBefore(next)) tally.add(context, role === "stem" ? A_STEM : morph.name, amount);
    for (const context of changeContexts(morph, next)) tally.add(context, changeText(change), amount);
    this.countSpelling(morph, amount);
    if (role === "stem") {
      tally.add(mix(KEY.stemBefore, next?.id ?? 0), morph.text, amount);
      tally.add(KEY.infixes, morph.infixes?.[0].text ?? NO_INFIX, amount);
      if (change.site === "end") tally.add(mix(KEY.changeBefore, next?.spoken ?? 0), changeText(change), amount);
      return;
    }
    if (morph.mark !== REDUPLICATION) tally.add(KEY.marks, morph.mark, amount);
    if (change.to !== "" && change.site !== "inside")
      tally.add(mix(KEY.affixChanges, ROLE_KEYS[role]), changeText(change), amount);
  }

  private countSpelling({ role, text, piece, name, id }: Morph, amount: 1 | -1): void {
    const { tally } = this;
    this.remembered.clear();
    tally.add(mix(KEY.piece, id), piece, amount);
    tally.add(speltKey(role, piece), name, amount);
    if (role !== "stem" || !tally.addsOrRemoves(KEY.stems, text, amount)) return;
    for (const key of nearKeys(text)) tally.add(key, text, amount);
    this.spelling.count(text, amount);
  }
}
