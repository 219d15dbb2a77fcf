/** A word's analysis, with each morpheme tied to the letters that realise it. */
import { hashText, mix } from "../../corpus/hash.ts";
import { isZero, joinMorphemes, splitMorphemes, type Morpheme } from "../../corpus/morphemes.ts";
import { graphemes, withoutAccents } from "../../corpus/spelling.ts";
import { changeBetween, changeText, NO_CHANGE, type Change } from "./change.ts";
import { editAlignment, type EditCosts } from "../sequence/edit-distance.ts";

export type Role = "prefix" | "stem" | "suffix";
export type Side = Exclude<Role, "stem">;

export interface Morph {
  readonly role: Role;
  /** The underlying form, without any infix. */
  readonly text: string;
  /** The boundary on the side of the stem. */
  readonly mark: string;
  /** The letters of the word that it accounts for, without any infix. There may be none. */
  readonly piece: string;
  readonly infixes?: readonly Morpheme[];
  /** As a lexicon lists it: `b-`, `oq`, `-n`. All reduplicants on one side have the same name. */
  readonly name: string;
  readonly nameHash: number;
  /** A hash of the role and the name. */
  readonly id: number;
  /** A hash that also tells apart the spellings of one morpheme. */
  readonly spoken: number;
  /** From the underlying form to the piece. */
  readonly change: Change;
  readonly changeHash: number;
  readonly pieceHash: number;
}

export const REDUPLICATION = "~";
/** The mark of an infix that is listed by itself. */
export const INFIX = "<";
const ROLES: readonly Role[] = ["prefix", "stem", "suffix"];
const UNCHANGED = hashText(changeText(NO_CHANGE));

export function morph(role: Role, text: string, mark: string, piece: string, infixes?: readonly Morpheme[]): Morph {
  const listed = mark === REDUPLICATION ? "" : text;
  const name = mark === INFIX ? `<${text}>` : role === "prefix" ? listed + mark : mark + listed;
  const nameHash = hashText(name);
  const id = mix(nameHash, ROLES.indexOf(role));
  const change = changeBetween(text, piece);
  const changeHash = text === piece ? UNCHANGED : hashText(changeText(change));
  const pieceHash = piece === name ? nameHash : hashText(piece);
  const spoken = mix(id, pieceHash);
  return { role, text, mark, piece, infixes, name, nameHash, id, spoken, change, changeHash, pieceHash };
}

/** The affix with this name. */
export function affix(role: Role, name: string, piece: string): Morph {
  const text = name.replace(role === "prefix" ? /[-=~]+$/ : /^[-=~]+/, "");
  return morph(
    role,
    text,
    role === "prefix" ? name.slice(text.length) : name.slice(0, name.length - text.length),
    piece,
  );
}

export function stemOf(morphs: readonly Morph[]): Morph {
  return morphs.find(({ role }) => role === "stem")!;
}

export function writeMorphs(morphs: readonly Morph[]): string {
  let written = "";
  for (const { role, text, mark, infixes } of morphs) {
    const whole = infixes ? joinMorphemes([{ text, mark: "" }, ...infixes]) : text;
    written += role === "prefix" ? whole + mark : mark + whole;
  }
  return written;
}

interface Letter {
  readonly text: string;
  readonly base: string;
  readonly owner: number;
}

const MOST_ALIGNED_PAIRS = 100_000;
const ACCENT_COST = 0.3;
// Of two equal letters at a boundary, it is the stem's that is taken to be lost.
const STEM_LOSS_COST = 0.95;
// A vowel replaced is one change rather than two, but a shared letter outweighs it.
const REPLACEMENT_COST = 1.4;

function lettersOf(text: string, owner: number): Letter[] {
  return graphemes(text).map((letter) => ({
    text: letter,
    base: letter < "\u00c0" ? letter : withoutAccents(letter),
    owner,
  }));
}

/** The letters of `word` that each of `texts` accounts for. A letter added at a boundary goes to the affix. */
export function piecesOf(word: string, texts: readonly string[], stem: number): string[] {
  if (texts.join("") === word) return [...texts];
  if (word.length * texts.join("").length > MOST_ALIGNED_PAIRS) return texts.map((_, at) => (at === stem ? word : ""));
  const underlying = texts.flatMap((text, owner) => (isZero(text) ? [] : lettersOf(text, owner)));
  const surface = lettersOf(word, 0);
  const costs: EditCosts<Letter> = {
    substitute: (from, to) => (from.text === to.text ? 0 : from.base === to.base ? ACCENT_COST : REPLACEMENT_COST),
    insert: () => 1,
    delete: ({ owner }) => (owner === stem ? STEM_LOSS_COST : 1),
  };
  const pieces = texts.map(() => "");
  let passed = 0;
  for (const [from, to] of editAlignment(underlying, surface, costs)) {
    const before = underlying[passed - 1]?.owner ?? 0;
    const after = underlying[passed]?.owner ?? before;
    if (to >= 0) pieces[from >= 0 || after > stem ? after : before] += surface[to].text;
    if (from >= 0) passed++;
  }
  return pieces;
}

/** Reads a split of this word. `stem` counts all its morphemes, as `splitMorphemes` lists them. */
export function readMorphs(word: string, split: string, stem: number): Morph[] {
  const morphemes = splitMorphemes(split);
  const hosts: { host: Morpheme; infixes: Morpheme[] }[] = [];
  let stemHost = 0;
  morphemes.forEach((morpheme, at) => {
    if (morpheme.infixAt === undefined) hosts.push({ host: morpheme, infixes: [] });
    else hosts[hosts.length - 1].infixes.push(morpheme);
    if (at === stem) stemHost = hosts.length - 1;
  });
  const bare = hosts.reduce(
    (rest, { infixes }) => infixes.reduce((left, { text }) => left.replace(text, ""), rest),
    word,
  );
  const pieces = piecesOf(
    bare,
    hosts.map(({ host }) => host.text),
    stemHost,
  );
  return hosts.map(({ host, infixes }, at) => {
    const role = at < stemHost ? "prefix" : at === stemHost ? "stem" : "suffix";
    const mark = role === "prefix" ? hosts[at + 1].host.mark : role === "suffix" ? host.mark : "";
    return morph(role, host.text, mark, pieces[at], infixes.length > 0 ? infixes : undefined);
  });
}
