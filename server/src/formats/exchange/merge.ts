/** Joins what was done to one sentence here and in a linked file, given the state that both started from. */
import { filledValue, withEntry, type Comment, type Sentence, type Word } from "../../corpus/sentence.ts";
import { ownTierIn } from "../interlinear/read.ts";
import { MORPHEME_FIELDS } from "../interlinear/style.ts";
import { withFreshEntries } from "./morphs.ts";
import { formsOf, origins } from "./sentences.ts";

export type Side = "ours" | "theirs";

export interface Versions<Item> {
  readonly base: Item;
  readonly ours: Item;
  readonly theirs: Item;
}

/** These name words by their place, or mark out runs of them, in ways that a merge cannot mend. */
const POSITIONAL_FIELDS = ["deps", "roles", "entity", "mwe"];
const NO_WORD: Word = { form: "", values: {} };

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function fieldsOf(...words: readonly Word[]): string[] {
  return [...new Set(words.flatMap(({ values, automatic }) => Object.keys({ ...values, ...automatic })))];
}

/** A linked file lists a morpheme that has no value yet, where a value here may just stop short. */
function withoutGaps(value: string | undefined): string | undefined {
  return value?.replace(/([-=~]\*{3})+$/, "");
}

function isSameWord(a: Word, b: Word): boolean {
  const tiers = ({ misc = [] }: Word): unknown[] => misc.filter(ownTierIn).map(withoutGaps).sort();
  const isSameValue = (field: string): boolean =>
    withoutGaps(a.values[field]) === withoutGaps(b.values[field]) && a.automatic?.[field] === b.automatic?.[field];
  return a.form === b.form && fieldsOf(a, b).every(isSameValue) && same(tiers(a), tiers(b));
}

export function hasSameWords(a: Sentence, b: Sentence): boolean {
  return a.words.length === b.words.length && a.words.every((word, at) => isSameWord(word, b.words[at]));
}

export function hasSameComments(a: Sentence, b: Sentence): boolean {
  const lines = ({ comments }: Sentence): string[] => comments.map(({ key, value }) => `${key}=${value}`).sort();
  return same(lines(a), lines(b));
}

export class Merger {
  /** What both sides changed in different ways. */
  readonly conflicts: string[] = [];

  /** `winner` is the side whose version stands in a conflict. */
  constructor(private readonly winner: Side) {}

  sentence({ base, ours, theirs }: Versions<Sentence>): Sentence {
    const [baseForms, ourForms, theirForms] = [base, ours, theirs].map(formsOf);
    const frame = same(baseForms, theirForms) || same(ourForms, theirForms) ? ours : theirs;
    const [inBase, inOurs, inTheirs] = [baseForms, ourForms, theirForms].map((forms) => origins(forms, formsOf(frame)));
    const isRenumbered =
      frame === theirs && (inOurs.length !== ourForms.length || inOurs.some((origin, at) => origin !== at));
    const ourInBase = origins(baseForms, ourForms);
    const losesWork = ours.words.some((word, at) => {
      const isEdited = fieldsOf(word).some(
        (field) => word.values[field] !== undefined && word.values[field] !== base.words[ourInBase[at]]?.values[field],
      );
      return (isEdited && !inOurs.includes(at)) || POSITIONAL_FIELDS.some((field) => word.values[field] !== undefined);
    });
    const isTangled = isRenumbered && (losesWork || ours.multiwords?.length || ours.emptyNodes?.length);
    if (frame === theirs && (isTangled || !same(baseForms, ourForms))) {
      this.conflicts.push(`its words are "${ourForms.join(" ")}" here and "${theirForms.join(" ")}" there`);
      return { ours, theirs }[this.winner];
    }
    const words = frame.words.map(({ form }, at) => {
      const versions = {
        base: base.words[inBase[at]] ?? NO_WORD,
        ours: ours.words[inOurs[at]] ?? NO_WORD,
        theirs: theirs.words[inTheirs[at]] ?? NO_WORD,
      };
      const { head } = versions.ours.values;
      if (isRenumbered && head && head !== "0" && versions.theirs.values.head === undefined) {
        const moved = inOurs.indexOf(Number(head) - 1);
        versions.ours = {
          ...versions.ours,
          values: withEntry(versions.ours.values, "head", moved < 0 ? undefined : String(moved + 1)),
        };
      }
      return this.word(form, { ...versions, ours: withFreshEntries(versions.ours, versions.base) });
    });
    return {
      ...ours,
      words,
      comments: this.comments({ base: base.comments, ours: ours.comments, theirs: theirs.comments }),
    };
  }

  /** The side whose value stands. A value outweighs its removal. */
  private choose({ base, ours, theirs }: Versions<string | undefined>, subject: string): Side {
    if (theirs === base || theirs === ours) return "ours";
    if (ours === base || ours === undefined) return "theirs";
    if (theirs === undefined) return "ours";
    this.conflicts.push(`${subject} is "${ours}" here and "${theirs}" there`);
    return this.winner;
  }

  private word(form: string, versions: Versions<Word>): Word {
    const { base, ours, theirs } = versions;
    const each = (read: (word: Word) => string | undefined): Versions<string | undefined> => ({
      base: read(base),
      ours: read(ours),
      theirs: read(theirs),
    });
    const sides = new Map<string, Side>();
    for (const field of fieldsOf(ours, theirs)) {
      const decided = each((word) => word.values[field]);
      // Guesses matter only where nobody has decided, and never conflict.
      const isGuessed = decided.ours === undefined && decided.theirs === undefined;
      sides.set(
        field,
        isGuessed
          ? theirs.automatic?.[field] === base.automatic?.[field]
            ? "ours"
            : "theirs"
          : this.choose(decided, `${field} of "${form}"`),
      );
    }
    // Glosses belong to the split that they were made for.
    const split = filledValue(versions[sides.get("mseg") ?? "ours"], "mseg");
    const isStranded = (field: string): boolean => {
      const source = versions[sides.get(field) ?? "ours"];
      return (
        (filledValue(source, "mseg") ?? split) !== split &&
        source.values[field] !== undefined &&
        source.values[field] !== base.values[field]
      );
    };
    if (MORPHEME_FIELDS.some(isStranded)) {
      this.conflicts.push(
        `"${form}" is split as "${filledValue(ours, "mseg")}" here and "${filledValue(theirs, "mseg")}" there`,
      );
      for (const field of MORPHEME_FIELDS) sides.set(field, this.winner);
    }
    let merged: Word = { form, values: {}, misc: this.misc(form, versions) };
    for (const [field, side] of sides) {
      const { values, automatic } = versions[side];
      merged = {
        ...merged,
        values: withEntry(merged.values, field, values[field]),
        automatic: withEntry(merged.automatic, field, automatic?.[field]),
      };
    }
    return isSameWord(merged, ours) && same(merged.misc, ours.misc ?? []) ? ours : merged;
  }

  private misc(form: string, { base, ours, theirs }: Versions<Word>): string[] {
    const lists = { base: base.misc ?? [], ours: ours.misc ?? [], theirs: theirs.misc ?? [] };
    const isShared = (item: string): boolean => ownTierIn(item) !== undefined || item.startsWith("SpaceAfter=");
    const keyOf = (item: string): string | undefined => (isShared(item) ? item.split("=")[0] : undefined);
    return this.keyedItems(lists, keyOf, (item) => item, ` of "${form}"`);
  }

  private comments(lists: Versions<readonly Comment[]>): Comment[] {
    return this.keyedItems(
      lists,
      ({ key }) => key,
      ({ value }) => value ?? "",
      "",
    );
  }

  /** Our items, with those of each key replaced in place where their side wins. Items with no key stay ours. */
  private keyedItems<Item>(
    lists: Versions<readonly Item[]>,
    keyOf: (item: Item) => string | undefined,
    textOf: (item: Item) => string,
    owner: string,
  ): Item[] {
    let items = [...lists.ours];
    for (const key of new Set([...lists.base, ...lists.theirs].flatMap((item) => keyOf(item) ?? []))) {
      const having = (list: readonly Item[]): Item[] => list.filter((item) => keyOf(item) === key);
      const [base, ours, theirs] = [lists.base, lists.ours, lists.theirs].map((list) =>
        having(list).length > 0 ? having(list).map(textOf).join(" / ") : undefined,
      );
      if (this.choose({ base, ours, theirs }, key + owner) === "ours") continue;
      const at = items.findIndex((item) => keyOf(item) === key);
      items = items
        .filter((item) => keyOf(item) !== key)
        .toSpliced(at < 0 ? items.length : at, 0, ...having(lists.theirs));
    }
    return items;
  }
}
