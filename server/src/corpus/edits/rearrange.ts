/** The one step that every token edit is made of. */
import { decision, FIELDS_THAT_MAY_BE_EMPTY } from "../fields.ts";
import {
  commentOf,
  doneLayers,
  hasSpaceAfter,
  spelledText,
  withComment,
  withEntry,
  type EmptyNode,
  type Multiword,
  type Sentence,
  type Word,
} from "../sentence.ts";
import { renumbered, type Moved, type NewId, type Renumber } from "./references.ts";
import { withSpansCarried, type Became } from "./spans.ts";
import { hasEnhancedGraph, withoutLostHeads, withSoundEdges } from "./tree.ts";

/** A word of the edited sentence. */
export interface Slot {
  /** Its references still count the old words. */
  readonly word: Word;
  /** The old words that it stands for: none for an inserted word, several after a merge. */
  readonly from: readonly number[];
  /** Set on the pieces of a split word that references to the whole do not go to. */
  readonly isOffshoot?: boolean;
}

export function slotsOf({ words }: Sentence): Slot[] {
  return words.map((word, at) => ({ word, from: [at] }));
}

export function withSpaceAfter(word: Word, hasSpace: boolean): Word {
  if (hasSpaceAfter(word) === hasSpace) return word;
  const others = word.misc?.filter((item) => !/^Spaces?After=/.test(item)) ?? [];
  return { ...word, misc: hasSpace ? others : ["SpaceAfter=No", ...others] };
}

/** Spells out the empty values that `# done` implies, so that it does not come to speak for new words. */
export function withoutDone(sentence: Sentence): Sentence {
  const fields = doneLayers(sentence).filter((field) => FIELDS_THAT_MAY_BE_EMPTY.includes(field));
  const words = sentence.words.map((word, at) => ({
    ...word,
    values: fields.reduce((values, field) => withEntry(values, field, decision(sentence, at, field)), word.values),
  }));
  return withComment({ ...sentence, words }, "done", undefined);
}

export function withTextUpdated(sentence: Sentence, before: Sentence): Sentence {
  const text = spelledText(sentence);
  const isStale = commentOf(sentence, "text") !== undefined && text !== spelledText(before);
  return isStale ? withComment(sentence, "text", text) : sentence;
}

export function emptyNodeIds(nodes: readonly Pick<EmptyNode, "after">[]): string[] {
  return nodes.map(({ after }, at) => `${after}.${at - nodes.findIndex((node) => node.after === after) + 1}`);
}

function movedMultiword({ first, last, token }: Multiword, became: Became): Multiword[] {
  const words = Array.from({ length: last - first + 1 }, (_, at) => became(first + at)).flat();
  return new Set(words).size > 1 ? [{ first: words[0], last: words.at(-1)!, token }] : [];
}

function isSame(a: Word, b: Word | undefined): boolean {
  const content = ({ form, values, automatic = {}, misc = [] }: Word): string =>
    JSON.stringify([form, Object.entries(values).sort(), Object.entries(automatic).sort(), misc]);
  return b !== undefined && content(a) === content(b);
}

/**
 * Puts these words in place of the sentence's, and keeps all that refers to words right. `keepsNode` says which
 * empty nodes stay, by the number of old words before them.
 */
export function rearranged(
  sentence: Sentence,
  slots: readonly Slot[],
  renumber: Renumber,
  keepsNode: (after: number) => boolean = () => true,
): Sentence {
  const heirs = sentence.words.map((): number[] => []);
  slots.forEach(({ from }, at) => from.forEach((old) => heirs[old].push(at)));
  const became: Became = (word) => heirs[word] ?? [];
  const moved: Moved = (word) => became(word).find((at) => !slots[at].isOffshoot) ?? -1;

  const oldNodes = sentence.emptyNodes ?? [];
  const nodes = oldNodes
    .filter(({ after }) => keepsNode(after))
    .map((old) => ({ old, after: slots.findLastIndex(({ from }) => from.some((word) => word < old.after)) + 1 }));
  const [oldIds, newIds] = [emptyNodeIds(oldNodes), emptyNodeIds(nodes)];
  const newId: NewId = (id) => {
    if (id.includes(".")) return newIds[nodes.findIndex(({ old }) => oldIds[oldNodes.indexOf(old)] === id)];
    if (!/^[1-9]\d*$/.test(id)) return id;
    return moved(Number(id) - 1) < 0 ? undefined : String(moved(Number(id) - 1) + 1);
  };

  const inOldPlaces = sentence.words.map((word, old) => slots[moved(old)]?.word ?? word);
  const adopted = withoutLostHeads(inOldPlaces, (word) => moved(word) >= 0, moved);
  const isEnhanced = hasEnhancedGraph(sentence.words);
  const words = slots.map(({ word, from, isOffshoot }, at) => {
    const placed = renumbered(from.length === 0 || isOffshoot ? word : adopted[from[0]], moved, newId, renumber);
    return isEnhanced ? withSoundEdges(placed, at) : placed;
  });
  const edited: Sentence = {
    comments: sentence.comments,
    // A word that did not change stays the same object, and so keeps its bytes in the file.
    words: withSpansCarried(sentence.words, words, became).map((word, at) =>
      isSame(word, slots[at].word) ? slots[at].word : word,
    ),
    multiwords: sentence.multiwords?.flatMap((multiword) => movedMultiword(multiword, became)),
    emptyNodes: nodes.map(({ old, after }) => ({ after, node: renumbered(old.node, moved, newId, renumber) })),
  };
  return withTextUpdated(edited, sentence);
}
