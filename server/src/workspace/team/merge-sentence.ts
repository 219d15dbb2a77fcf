/** Merges two people's changes to one sentence, word by word and layer by layer. */
import { conflictsOf, conflictsText, type Conflict } from "../../corpus/conflicts.ts";
import { decision, emptyValue } from "../../corpus/fields.ts";
import {
  commentOf,
  doneLayers,
  withComment,
  withValue,
  type Comment,
  type Sentence,
  type Word,
} from "../../corpus/sentence.ts";
import { AUTOMATIC_KEY, fieldOfItem } from "../../formats/conllu/misc.ts";
import { LAYERS } from "../../layers/layers.ts";
import { DRAFT } from "../../models/syntax/brackets/notation.ts";
import { formsOf, pairWords } from "./matching.ts";

/** Their codes only make sense together, so two people's changes to one sentence cannot be mixed. */
export const SPAN_FIELDS = [...LAYERS.filter(({ refersTo }) => refersTo === "spans").map(({ name }) => name), DRAFT];
/** They name other words, and mean something else once the tokens change. */
const POINTING_FIELDS = [...LAYERS.filter(({ refersTo }) => refersTo).map(({ name }) => name), DRAFT, "deps"];
const LIST_FIELDS = ["rejected", "checked", "conflict"];

/** The two versions must be kept whole, for a person to choose between. */
export class Unmergeable extends Error {}

const CLASH = Symbol();

function threeWay<Value>(base: Value, ours: Value, theirs: Value): Value | typeof CLASH {
  const [old, mine, other] = [base, ours, theirs].map((value) => JSON.stringify(value));
  return mine === other || other === old ? ours : mine === old ? theirs : CLASH;
}

function orFail<Value>(merged: Value | typeof CLASH, what: string): Value {
  if (merged === CLASH) throw new Unmergeable(`both sides changed ${what}`);
  return merged;
}

function mergeSets(base: readonly string[], ours: readonly string[], theirs: readonly string[]): string[] {
  return [...new Set([...ours, ...theirs])].filter(
    (item) => !base.includes(item) || (ours.includes(item) && theirs.includes(item)),
  );
}

/** Merges lists of keyed items, such as comments. Our order stands, and our own objects where we can. */
function mergeKeyed<Item>(sides: readonly (readonly Item[])[], keyOf: (item: Item) => string): Item[] {
  const [base, ours, theirs] = sides.map((items) => {
    const repeats = (at: number): number =>
      items.slice(0, at).filter((earlier) => keyOf(earlier) === keyOf(items[at])).length;
    return new Map(items.map((item, at) => [`${keyOf(item)}\t${repeats(at)}`, item]));
  });
  const keys = [...new Set([...ours.keys(), ...theirs.keys()])];
  return keys.flatMap(
    (key) => orFail(threeWay(base.get(key), ours.get(key), theirs.get(key)), `"${key.split("\t")[0]}"`) ?? [],
  );
}

function mergeComments([base, ours, theirs]: readonly (Sentence | undefined)[]): Sentence {
  const others = (sentence?: Sentence): Comment[] => sentence?.comments.filter(({ key }) => key !== "done") ?? [];
  const done = mergeSets(base ? doneLayers(base) : [], doneLayers(ours!), doneLayers(theirs!));
  const comments = mergeKeyed([base, ours, theirs].map(others), ({ key }) => key);
  const place = ours!.comments.findIndex(({ key }) => key === "done");
  if (place >= 0) comments.splice(place, 0, ours!.comments[place]);
  return withComment({ ...ours!, comments }, "done", done.join(" ") || undefined);
}

/** A word in its sentence; absent where a version has no such word. */
type Slot = { readonly sentence: Sentence; readonly at: number } | undefined;

const wordIn = (slot: Slot): Word | undefined => slot?.sentence.words[slot.at];
const decisionIn = (slot: Slot, field: string): string | undefined => slot && decision(slot.sentence, slot.at, field);

function fieldsIn(slots: readonly Slot[]): string[] {
  const named = slots.flatMap((slot) =>
    slot ? [...Object.keys({ ...wordIn(slot)!.values, ...wordIn(slot)!.automatic }), ...doneLayers(slot.sentence)] : [],
  );
  return [...new Set(named)];
}

function mergeMisc(slots: readonly Slot[]): readonly string[] | undefined {
  const isOwn = (item: string): boolean => fieldOfItem(item) === undefined && !item.startsWith(`${AUTOMATIC_KEY}=`);
  const sides = slots.map((slot) => wordIn(slot)?.misc?.filter(isOwn) ?? []);
  const merged = mergeKeyed(sides, (item) => item.split("=")[0]);
  return String(merged) === String(sides[1]) ? wordIn(slots[1])!.misc : merged;
}

function mergeField(slots: readonly Slot[], field: string, isTangled: boolean): string | undefined | typeof CLASH {
  const [base, ours, theirs] = slots.map((slot) => decisionIn(slot, field));
  if (LIST_FIELDS.includes(field))
    return mergeSets(base?.split(",") ?? [], ours?.split(",") ?? [], theirs?.split(",") ?? []).join(",") || undefined;
  const merged = isTangled && ours !== theirs ? CLASH : threeWay(base, ours, theirs);
  return merged === CLASH && field === "note" ? [ours, theirs].filter(Boolean).join(" / ") : merged;
}

/** `slots` are the base's word, ours and theirs. A conflict gets our value, and a mark that holds both. */
function mergeWord(slots: readonly Slot[], tangled: readonly string[], done: readonly string[]): Word {
  const ours = wordIn(slots[1])!;
  const values: Record<string, string | undefined> = {};
  const automatic: Record<string, string | undefined> = {};
  const conflicts: Conflict[] = [];
  for (const field of fieldsIn(slots)) {
    const merged = mergeField(slots, field, tangled.includes(field));
    if (merged === CLASH)
      conflicts.push({ field, values: slots.slice(1).map((slot) => decisionIn(slot, field) ?? "") });
    const value = merged === CLASH ? decisionIn(slots[1], field) : merged;
    const isImplied = done.includes(field) && value === emptyValue(ours, field) && ours.values[field] === undefined;
    const [old, mine, other] = slots.map((slot) => wordIn(slot)?.automatic?.[field]);
    const guess = mine === old ? other : mine;
    if (value !== undefined && !isImplied) values[field] = value;
    else if (value === undefined && guess !== undefined) automatic[field] = guess;
  }
  if (conflicts.length > 0) values.conflict = conflictsText([...conflictsOf({ form: "", values }), ...conflicts]);
  return { form: ours.form, values, automatic, misc: mergeMisc(slots) };
}

function tokensOf(sentence: Sentence | undefined): string | undefined {
  return (
    sentence &&
    JSON.stringify([formsOf(sentence), sentence.multiwords?.map(({ first, last, token }) => [first, last, token.form])])
  );
}

function changed(base: Sentence | undefined, side: Sentence, field: string): boolean {
  const column = (sentence?: Sentence): string =>
    String(sentence?.words.map((_, at) => decision(sentence, at, field) ?? "") ?? "").replace(/^,+$/, "");
  return column(base) !== column(side);
}

/** The words that lie on a cycle of heads, and the roots if there are several. */
function misattached({ words }: Sentence): number[] {
  const heads = words.map(({ values }) => Number(values.head) - 1);
  const isOnCycle = (word: number): boolean => {
    for (let steps = 0, at = heads[word]; at >= 0 && steps < heads.length; steps++, at = heads[at])
      if (at === word) return true;
    return false;
  };
  const hasManyRoots = heads.indexOf(-1) !== heads.lastIndexOf(-1);
  return [...heads.keys()].filter((word) => isOnCycle(word) || (hasManyRoots && heads[word] === -1));
}

/** Two good trees can merge into a bad one. Then each arc that differs is a conflict. */
function withTreeKept(merged: Sentence, ours: Sentence, theirs: Sentence): Sentence {
  if (misattached(merged).length === 0 || misattached(ours).length > 0 || misattached(theirs).length > 0) return merged;
  return ours.words.reduce((sentence, { values: { head } }, at) => {
    const values = [head ?? "", theirs.words[at].values.head ?? ""];
    if (sentence.words[at].values.head === head) return sentence;
    const conflicts = conflictsText([...conflictsOf(sentence.words[at]), { field: "head", values }]);
    return withValue(withValue(sentence, at, "head", head), at, "conflict", conflicts);
  }, merged);
}

/** No model may learn our side of a dispute that it will be asked about. Spans stay, since half of one is no value. */
function withDisputesEmptied(merged: Sentence): Sentence {
  return merged.words.reduce(
    (sentence, word, at) =>
      conflictsOf(word)
        .filter(({ field }) => !SPAN_FIELDS.includes(field))
        .reduce((emptied, { field }) => withValue(emptied, at, field, undefined), sentence),
    merged,
  );
}

/** One side changed the tokens. The other's decisions follow their words, if they can. */
function mergeOntoNewTokens(base: Sentence, recut: Sentence, other: Sentence, isRecutOurs: boolean): Sentence {
  if (POINTING_FIELDS.some((field) => changed(base, other, field)))
    throw new Unmergeable("one side made arcs or spans against tokens that the other changed");
  const places = pairWords(recut, base);
  const isLost = (word: Word, at: number): boolean =>
    !places.includes(at) &&
    JSON.stringify([word.values, word.misc]) !== JSON.stringify([base.words[at].values, base.words[at].misc]);
  if (other.words.some(isLost) || String(doneLayers(other)) !== String(doneLayers(base)))
    throw new Unmergeable("one side annotated words that the other changed");
  const [oldExtras, extras] = [base, other].map(({ multiwords, emptyNodes }) =>
    JSON.stringify([multiwords, emptyNodes]),
  );
  if (oldExtras !== extras) throw new Unmergeable("both sides changed the tokens");
  const onNewTokens = (sentence: Sentence): Sentence => ({
    ...recut,
    comments: sentence.comments,
    words: recut.words.map((word, at) => {
      const old = sentence.words[places[at]] as Word | undefined;
      const pointing = POINTING_FIELDS.filter((field) => field in { ...word.values, ...old?.values }).map((field) => [
        field,
        word.values[field],
      ]);
      return old ? { ...old, values: { ...old.values, ...Object.fromEntries(pointing) } } : word;
    }),
  });
  const [ours, theirs] = isRecutOurs ? [recut, onNewTokens(other)] : [onNewTokens(other), recut];
  return mergeSentence(onNewTokens(base), ours, theirs);
}

/** With no base, a value on one side alone is taken, and two that differ are a conflict. */
export function mergeSentence(base: Sentence | undefined, ours: Sentence, theirs: Sentence): Sentence {
  if (tokensOf(ours) !== tokensOf(theirs)) {
    if (tokensOf(theirs) === tokensOf(base)) return mergeOntoNewTokens(base!, ours, theirs, true);
    if (tokensOf(ours) === tokensOf(base)) return mergeOntoNewTokens(base!, theirs, ours, false);
    throw new Unmergeable("the two sides have different tokens");
  }
  const shell = mergeComments([base, ours, theirs]);
  const places = base ? pairWords(ours, base) : [];
  const tangled = (tokensOf(base) === tokensOf(ours) ? SPAN_FIELDS : POINTING_FIELDS).filter(
    (field) => changed(base, ours, field) && changed(base, theirs, field),
  );
  const words = ours.words.map((word, at) => {
    if (JSON.stringify(word) === JSON.stringify(theirs.words[at])) return word;
    const slots = [
      places[at] >= 0 ? { sentence: base!, at: places[at] } : undefined,
      { sentence: ours, at },
      { sentence: theirs, at },
    ];
    return mergeWord(slots, tangled, doneLayers(shell));
  });
  const multiwords = orFail(threeWay(base?.multiwords, ours.multiwords, theirs.multiwords), "a multiword token");
  const emptyNodes = orFail(threeWay(base?.emptyNodes, ours.emptyNodes, theirs.emptyNodes), "an empty node");
  return withDisputesEmptied(withTreeKept({ ...shell, words, multiwords, emptyNodes }, ours, theirs));
}

/** For a sentence that cannot be merged. If only comments clash, each version gets the work of both on the words. */
export function rivalVersions(base: Sentence | undefined, ours: Sentence, theirs: Sentence): Sentence[] {
  const withCommentsOf = (side: Sentence, other: Sentence): Sentence =>
    withComment({ ...other, comments: side.comments }, "done", commentOf(other, "done"));
  try {
    return [ours, theirs].map((side) => mergeSentence(base, withCommentsOf(side, ours), withCommentsOf(side, theirs)));
  } catch (error) {
    if (error instanceof Unmergeable) return [ours, theirs];
    throw error;
  }
}
