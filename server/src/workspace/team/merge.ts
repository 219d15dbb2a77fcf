/** Merges two versions of a file. A sentence that only one side changed keeps that side's bytes. */
import { rivalryOf, SIDES, withRivalry } from "../../corpus/conflicts.ts";
import { hashText } from "../../corpus/hash.ts";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Block } from "../../formats/block.ts";
import { Document } from "../../formats/document.ts";
import type { Dialect, FormatOptions } from "../../formats/format.ts";
import { formatOf } from "../../formats/formats.ts";
import { applyEdits, BYTE_ORDER_MARK, lineEndOf, splitLines } from "../../formats/lines.ts";
import { betweenMarkers, type Versions } from "./markers.ts";
import { pairVersions, partingOf } from "./matching.ts";
import { mergeSentence, rivalVersions, Unmergeable } from "./merge-sentence.ts";

export interface Merged {
  readonly text: string;
  /** How many sentences need a person. */
  readonly conflicts: number;
  /** How many of them are between git's markers, since the format has no place for a mark or they cannot be read. */
  readonly betweenMarkers: number;
  /** For two files alone: where their texts part, if they do. */
  readonly parting?: string;
}

/** One sentence in the three versions. */
interface Triple {
  base?: Block;
  ours?: Block;
  theirs?: Block;
}

function contentOf(block: Block | undefined): string | undefined {
  const text = block?.text.replace(BYTE_ORDER_MARK, "").trimEnd();
  return text?.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function triplesOf(base: readonly Block[], ours: readonly Block[], theirs: readonly Block[]): Triple[] {
  const fromBase = base.map((block): Triple => ({ base: block }));
  const [ourOrder, theirOrder] = (["ours", "theirs"] as const).map((side) => {
    const blocks = side === "ours" ? ours : theirs;
    return pairVersions(blocks, base, contentOf).map(
      (pair, at) => Object.assign(fromBase[pair] ?? {}, { [side]: blocks[at] }) as Triple,
    );
  });
  // Both sides may have added the same sentence.
  const [ourNew, theirNew] = [ourOrder, theirOrder].map((order) => order.filter((triple) => !triple.base));
  const twins = pairVersions(
    theirNew.map((triple) => triple.theirs!),
    ourNew.map((triple) => triple.ours!),
    contentOf,
  );
  const twinOf = new Map(
    theirNew.flatMap((triple, at) => (twins[at] < 0 ? [] : [[triple, Object.assign(ourNew[twins[at]], triple)]])),
  );
  const orders = [ourOrder, theirOrder.map((triple) => twinOf.get(triple) ?? triple)];

  // The side that moved sentences sets the order, and what only the other has follows what it followed there.
  const hasMoves = (order: readonly Triple[]): boolean =>
    order.flatMap((triple) => triple.base?.line ?? []).some((line, at, lines) => line < lines[at - 1]);
  const [leading, following] = hasMoves(theirOrder) && !hasMoves(ourOrder) ? orders.reverse() : orders;
  const after = new Map<Triple | undefined, Triple[]>([undefined, ...leading].map((triple) => [triple, []]));
  let anchor: Triple | undefined;
  for (const triple of following) {
    if (after.has(triple)) anchor = triple;
    else after.get(anchor)!.push(triple);
  }
  return [...after].flatMap(([triple, rest]) => (triple ? [triple, ...rest] : rest));
}

/** Whether the next text, put straight after this one, would be read as a new sentence. */
function endsBefore(text: string, next: string, dialect: Dialect): boolean {
  if (!/[\r\n]$/.test(text.slice(-1))) return false;
  if ([text, next].some((one) => one.startsWith("<<<<<<<"))) return true;
  return dialect.startsBlock(/^.*/.exec(next)![0], text.endsWith("\n\n") ? "" : splitLines(text).at(-1)!);
}

function merge(base: Document | undefined, ours: Document, theirs: Document): Merged {
  if (ours.dialect.id !== theirs.dialect.id && ours.format.name === "conllu")
    throw new InputError("the two versions have different columns");
  const lineEnd = lineEndOf(ours.blocks[0].text) ?? "\n";
  const rewritten = (block: Block, sentence: Sentence): string =>
    applyEdits(block.text, block.editsFor([sentence], lineEnd), block.line);
  const count = { conflicts: 0, betweenMarkers: 0 };

  function asMarkers(triple: Triple): string[] {
    count.betweenMarkers++;
    const [old, mine, other] = [triple.base, triple.ours, triple.theirs].map((block) =>
      block ? `${contentOf(block)}\n${/\n\s*\n$/.test(block.text) ? "\n" : ""}` : "",
    );
    return [betweenMarkers({ base: base && old, ours: mine, theirs: other })];
  }

  /** `marked` gives the texts in our own notation. */
  function asConflict(triple: Triple, marked: () => string[]): string[] {
    count.conflicts++;
    const isReadable = [triple.ours, triple.theirs].every((block) => !block || block.sentence);
    return isReadable && ours.dialect.holds("conflict") ? marked() : asMarkers(triple);
  }

  function asRivals(triple: Triple, cause: string): string[] {
    const id = (hashText(`${contentOf(triple.ours)} ${contentOf(triple.theirs)}`) >>> 0).toString(36);
    const blocks = [triple.ours, triple.theirs];
    const [mine, other] = blocks.map((block) => block?.sentence);
    const versions = mine && other ? rivalVersions(triple.base?.sentence, mine, other) : [mine, other];
    const marked = (version: Sentence | undefined, at: number): string[] =>
      version
        ? [rewritten(blocks[at]!, withRivalry(version, rivalryOf(version) ?? { id, side: SIDES[at], cause }))]
        : [];
    return asConflict(triple, () => versions.flatMap(marked));
  }

  function textsOf(triple: Triple): string[] {
    const [old, mine, other] = [triple.base, triple.ours, triple.theirs].map(contentOf);
    if (mine === other || other === old) return triple.ours ? [triple.ours.text] : [];
    if (mine === old) return triple.theirs ? [triple.theirs.text] : [];
    if (!triple.ours?.sentence || !triple.theirs?.sentence)
      return asRivals(triple, "the other side deleted this sentence");
    try {
      const merged = mergeSentence(triple.base?.sentence, triple.ours.sentence, triple.theirs.sentence);
      const texts = (): string[] => [rewritten(triple.ours!, merged)];
      return merged.words.some(({ values }) => values.conflict !== undefined) ? asConflict(triple, texts) : texts();
    } catch (error) {
      if (error instanceof Unmergeable) return asRivals(triple, error.message);
      throw error;
    }
  }

  const [oldBlocks, ourBlocks, theirBlocks] = [base, ours, theirs].map(
    (document) => document?.blocks.filter(contentOf) ?? [],
  );
  const texts = triplesOf(oldBlocks, ourBlocks, theirBlocks).flatMap(textsOf);
  const joined = texts.map((given, at) => {
    const text = given.replace(BYTE_ORDER_MARK, "");
    // What ended a file may now be followed by another sentence.
    const whole =
      at < texts.length - 1 && !endsBefore(text, texts[at + 1], ours.dialect)
        ? `${text.replace(/[\r\n]+$/, "")}\n\n`
        : text;
    return whole === text && lineEndOf(text) === lineEnd ? text : whole.replace(/\r\n?|\n/g, lineEnd);
  });
  return {
    text: (ours.blocks[0].text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "") + joined.join(""),
    ...count,
  };
}

function opener(name: string, { ours, theirs }: Versions, options: FormatOptions): (text: string) => Document {
  const format = formatOf(name, ours) ?? formatOf(name, theirs);
  if (!format) throw new InputError("this is not a corpus file", name);
  return (text) => new Document(format, text, options);
}

export function mergeTexts(name: string, versions: Versions, options: FormatOptions): Merged {
  const { base, ours, theirs } = versions;
  const open = opener(name, versions, options);
  return merge(base === undefined ? undefined : open(base), open(ours), open(theirs));
}

/** Two annotations with no common ancestor. */
export function combineTexts(
  [ours, theirs]: readonly { readonly name: string; readonly text: string }[],
  options: FormatOptions,
): Merged {
  const open = opener(ours.name, { ours: ours.text, theirs: theirs.text }, options);
  const documents = [open(ours.text), open(theirs.text)];
  const [first, second] = [ours, theirs].map(({ name }, at) => ({ name, passages: documents[at].passages }));
  return { ...merge(undefined, documents[0], documents[1]), parting: partingOf(first, second) };
}
