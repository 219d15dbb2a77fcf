/**
 * A generative model of a word's morphs, read from right to left: which morpheme comes before the last one, and how
 * it is spelt there. It is counted over distinct analyses rather than tokens, since it is for words not yet seen.
 */

import { hashText, mix } from "../../corpus/hash.ts";
import { changeText, readChange, type Change } from "./change.ts";
import { Memo, NumberMemo } from "./memo.ts";
import { affix, INFIX, morph, REDUPLICATION, type Morph, type Role, type Side } from "./morph.ts";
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

// What can stand before a morph, besides an affix. No affix is named so: it would have a mark.
const [A_STEM, THE_START] = ["stem", "start"];
const [A_STEM_HASH, THE_START_HASH] = [hashText(A_STEM), hashText(THE_START)];
const NO_INFIX = "";

// Probabilities before any decision.
const NEW_AFFIX = 0.2;
const UNCHANGED = 0.9;
const CHANGED_LETTER = 0.01;

const AFFIX = /^[\p{L}\p{M}'’]+$/u;
const LONGEST_NEW_AFFIX = 6;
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

// The contexts that a morph, or the word's end, gives to what precedes it: the most specific last.
const sideOf = (next?: Morph): number => sideKey(next !== undefined && next.role !== "suffix");
const roleOf = (next?: Morph): number => mix(KEY.role, roleKey(next?.role));
const keyBefore = (next?: Morph): number => mix(KEY.before, next?.id ?? 0);
const contextsBefore = (next?: Morph): number[] => [sideOf(next), roleOf(next), keyBefore(next)];

const roleKey = (role?: Role): number => (role === "prefix" ? 1 : role === "stem" ? 2 : role === "suffix" ? 3 : 0);
const sideKey = (isBeforeStem: boolean): number => mix(KEY.side, Number(isBeforeStem));
const speltKey = (role: Role, piece: string): number => hashText(piece, mix(KEY.spelt, roleKey(role)));

// And those of a morph's change.
const anyChangeOf = ({ role }: Morph): number => mix(KEY.change, Number(role === "stem"));
const endingOf = (morph: Morph): number =>
  mix(anyChangeOf(morph), morph.text === "" ? 0 : morph.text.charCodeAt(morph.text.length - 1));
const changeContexts = (morph: Morph, next?: Morph): number[] => [
  anyChangeOf(morph),
  endingOf(morph),
  mix(endingOf(morph), next?.spoken ?? 0),
];

/** What some letters may be as an affix. */
export interface Readings {
  readonly known: readonly Morph[];
  /** One that no analysis has had. */
  readonly fresh: Morph | undefined;
}

interface Habits {
  readonly changes: Readonly<Record<Side, readonly Change[]>>;
  readonly mark: string;
  readonly infixes: readonly string[];
}

export class Grammar {
  private readonly spelling: Spelling;
  /** Answers that hold until the counts change. */
  private readonly scores = new NumberMemo();
  private readonly stemChanges = new Memo<number, readonly Change[]>();
  /** These hold for longer: until an affix has a new spelling, or the commonest changes or marks are others. */
  private readonly readings = new Memo<number, Readings>();
  private habits: Habits | undefined;
  private lastHabits = "";

  constructor(private readonly tally: Tally) {
    this.spelling = new Spelling(tally);
  }

  count(morphs: readonly Morph[], amount: 1 | -1): void {
    for (const context of contextsBefore(morphs[0])) this.tally.add(context, THE_START, amount);
    morphs.forEach((morph, at) => this.countMorph(morph, morphs[at + 1], amount));
  }

  /** Makes a morpheme known, with no word to show where it goes. */
  list(morph: Morph): void {
    this.habits = undefined;
    if (morph.mark === INFIX) return void this.tally.add(KEY.infixes, morph.text, 1);
    if (morph.role !== "stem") this.tally.add(sideKey(morph.role === "prefix"), morph.name, 1);
    this.countSpelling(morph, 1);
  }

  /** The number of analysed words that have this morpheme. */
  uses({ id }: Pick<Morph, "id">): number {
    return this.tally.total(mix(KEY.piece, id));
  }

  usesAsSpelt({ id, pieceHash }: Morph): number {
    return this.tally.count(mix(KEY.piece, id), pieceHash);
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

  /** For the letters of a word from `start` to `end`. */
  affixesAt(side: Side, word: string, start: number, end: number): Readings {
    const habits = this.currentHabits();
    const key = hashText(word, roleKey(side), start, end);
    return this.readings.peek(key) ?? this.readings.set(key, this.read(side, word.slice(start, end), habits));
  }

  /** How stems have changed before this morph, the commonest first. */
  changesBefore(next: Morph | undefined): readonly Change[] {
    return this.stemChanges.get(mix(KEY.changeBefore, next?.spoken ?? 0), (key) =>
      this.tally.answers(key).map(readChange),
    );
  }

  infixes(): readonly string[] {
    return this.currentHabits().infixes;
  }

  /** The boundary that this project mostly writes. */
  usualMark(): string {
    return this.currentHabits().mark;
  }

  /** The log probability that this affix, or a stem, precedes `next`. Without a morph, that the word starts there. */
  order(morph: Morph | undefined, next: Morph | undefined): number {
    const { tally, scores } = this;
    const isAffix = morph !== undefined && morph.role !== "stem";
    const answer = isAffix ? morph.nameHash : morph ? A_STEM_HASH : THE_START_HASH;
    const key = mix(keyBefore(next), isAffix ? morph.spoken : answer);
    const known = scores.get(key);
    if (known) return known;
    const base = isAffix ? NEW_AFFIX * this.spelling.probability(morph.text) : 1 - NEW_AFFIX;
    const byRole = tally.probability(roleOf(next), answer, tally.probability(sideOf(next), answer, base));
    return scores.set(key, Math.log(tally.probability(keyBefore(next), answer, byRole)));
  }

  /** The log probability that the stem is this one. */
  identity(stem: Morph, next: Morph | undefined): number {
    const { tally, scores } = this;
    const key = mix(KEY.stems, stem.nameHash);
    const anywhere =
      scores.get(key) ||
      scores.set(key, tally.probability(KEY.stems, stem.nameHash, this.spelling.probability(stem.text)));
    const infix = stem.infixes?.[0].text ?? NO_INFIX;
    const infixed = tally.probability(KEY.infixes, hashText(infix), stem.infixes ? CHANGED_LETTER : 1);
    return Math.log(tally.probability(mix(KEY.stemBefore, next?.id ?? 0), stem.nameHash, anywhere) * infixed);
  }

  /** The log probability that the morpheme is spelt as this piece before `next`. */
  realisation(morph: Morph, next: Morph | undefined): number {
    const { tally, scores } = this;
    const { change, changeHash } = morph;
    const key = mix(mix(KEY.spelt, morph.spoken), next?.spoken ?? 0);
    const known = scores.get(key);
    if (known) return known;
    const letters = change.from.length + change.to.length;
    const base = letters === 0 ? UNCHANGED : (1 - UNCHANGED) * CHANGED_LETTER ** ((letters + 1) / 2);
    const ending = endingOf(morph);
    const byEnding = tally.probability(ending, changeHash, tally.probability(anyChangeOf(morph), changeHash, base));
    const here = tally.probability(mix(ending, next?.spoken ?? 0), changeHash, byEnding);
    return scores.set(key, Math.log(tally.probability(mix(KEY.piece, morph.id), morph.pieceHash, here)));
  }

  private currentHabits(): Habits {
    if (this.habits) return this.habits;
    const { tally } = this;
    const [prefix, suffix] = (["prefix", "suffix"] as const).map((side) =>
      tally
        .answers(mix(KEY.affixChanges, roleKey(side)))
        .slice(0, MOST_AFFIX_CHANGES)
        .sort(),
    );
    const mark = tally.answers(KEY.marks)[0] ?? "-";
    const summary = [prefix, suffix, mark].join("\n");
    if (summary !== this.lastHabits) this.readings.clear();
    this.lastHabits = summary;
    const infixes = tally.answers(KEY.infixes).filter((infix) => infix !== NO_INFIX);
    return (this.habits = {
      changes: { prefix: prefix.map(readChange), suffix: suffix.map(readChange) },
      mark,
      infixes,
    });
  }

  /** The known affixes are those that have been spelt so, or would be if they changed as others have. */
  private read(side: Side, piece: string, { changes, mark }: Habits): Readings {
    const names = this.tally.answers(speltKey(side, piece)).filter((name) => name !== REDUPLICATION);
    const admit = (text: string): void => {
      for (const name of this.tally.answers(speltKey(side, text)))
        if (text !== "" && name.includes(text) && !names.includes(name)) names.push(name);
    };
    for (const { from, to } of piece === "" ? [] : changes[side]) {
      if (piece.startsWith(to)) admit(from + piece.slice(to.length));
      if (piece.endsWith(to)) admit(piece.slice(0, piece.length - to.length) + from);
    }
    const fresh = piece.length <= LONGEST_NEW_AFFIX && AFFIX.test(piece) ? morph(side, piece, mark, piece) : undefined;
    return {
      known: names.map((name) => affix(side, name, piece)),
      fresh: fresh && this.uses(fresh) === 0 ? fresh : undefined,
    };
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
      tally.add(mix(KEY.affixChanges, roleKey(role)), changeText(change), amount);
  }

  private countSpelling({ role, text, piece, name, id }: Morph, amount: 1 | -1): void {
    const { tally } = this;
    this.scores.clear();
    this.stemChanges.clear();
    this.habits = undefined;
    tally.add(mix(KEY.piece, id), piece, amount);
    if (tally.add(speltKey(role, piece), name, amount) && role !== "stem") this.readings.clear();
    if (role !== "stem" || !tally.add(KEY.stems, text, amount)) return;
    for (const key of nearKeys(text)) tally.add(key, text, amount);
    this.spelling.count(text, amount);
  }
}
