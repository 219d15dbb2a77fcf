/** Splitting and joining sentences. */
import { wideHash } from "../hash.ts";
import { InputError } from "../problem.ts";
import { commentOf, spelledText, withComment, withWord, type Comment, type Sentence, type Word } from "../sentence.ts";
import { translationIn } from "../translations.ts";
import { emptyNodeIds, rearranged, slotsOf, withoutDone, withTextUpdated } from "./rearrange.ts";
import { renumbered, withFilled, type Renumber } from "./references.ts";
import { withLaterExpressions, withSpansCarried } from "./spans.ts";
import { attached, hasEnhancedGraph, headOf, ROOT } from "./tree.ts";
import { multiwordAt } from "./words.ts";

/** An ID that follows from the text needs no counter, and so is the same in every copy of the corpus. */
export function sentenceId(stem: string, text: string): string {
  return `${stem}-${wideHash(text.normalize("NFC")).toString(36).slice(-7)}`;
}

/** These speak of a place in the file, or of the sentence's name. */
const STAYS_AT_START = /^(?:new(?:doc|par)|global\.|meta::|parallel_id$)/;

/** `position` words go to the first sentence. Both keep the translations, until someone shortens them. */
export function splitSentence(sentence: Sentence, position: number, renumber: Renumber): [Sentence, Sentence] {
  if (position === 0) throw new InputError("A sentence already starts here.");
  if ((multiwordAt(sentence, position)?.first ?? position) < position) {
    throw new InputError("A sentence cannot start inside a multiword token.");
  }
  const slots = slotsOf(sentence);
  const first = rearranged(sentence, slots.slice(0, position), renumber, (after) => after <= position);
  const rest = rearranged(sentence, slots.slice(position), renumber, (after) => after > position);
  const second = { ...rest, comments: rest.comments.filter(({ key }) => !STAYS_AT_START.test(key)) };
  const id = commentOf(sentence, "sent_id");
  return [first, withComment(second, "sent_id", id && sentenceId(id, `${spelledText(first)}\n${spelledText(second)}`))];
}

function joinedComments(first: Sentence, second: Sentence): Comment[] {
  const own = first.comments.map((comment) => {
    const other = commentOf(second, comment.key);
    const runsOn = translationIn(comment) !== undefined || comment.key === "translit";
    return runsOn && other && other !== comment.value ? { ...comment, value: `${comment.value} ${other}` } : comment;
  });
  const isNew = (comment: Comment): boolean => {
    const same = first.comments.filter(({ key }) => key === comment.key);
    if (same.length === 0) return !STAYS_AT_START.test(comment.key);
    const isSingle = translationIn(comment) ?? /^(?:text|translit|done|.*_id|newpar.*)$/.test(comment.key);
    return !isSingle && same.every(({ value }) => value !== comment.value);
  };
  return [...own, ...second.comments.filter(isNew)];
}

/** The second sentence's root hangs from the first's, as an automatic value. */
function withOneRoot(sentence: Sentence): Sentence {
  const { words } = sentence;
  const [root, ...others] = [...words.keys()].filter((word) => headOf(words, word) === ROOT);
  return others.reduce(
    (joined, word) => withWord(joined, word, attached(words[word], root, "parataxis", hasEnhancedGraph(words))),
    sentence,
  );
}

export function joinSentences(one: Sentence, other: Sentence, renumber: Renumber): Sentence {
  if (other.comments.some(({ key }) => key.startsWith("newdoc"))) {
    throw new InputError("The next sentence starts another document.");
  }
  const isDoneAlike = commentOf(one, "done") === commentOf(other, "done");
  const [first, second] = isDoneAlike ? [one, other] : [withoutDone(one), withoutDone(other)];
  const offset = first.words.length;
  const laterNodes = (second.emptyNodes ?? []).map(({ after, node }) => ({ after: after + offset, node }));
  const oldIds = emptyNodeIds(second.emptyNodes ?? []);
  const newIds = emptyNodeIds([...(first.emptyNodes ?? []), ...laterNodes]).slice(first.emptyNodes?.length);
  const newId = (id: string): string =>
    newIds[oldIds.indexOf(id)] ?? (/^[1-9]\d*$/.test(id) ? String(Number(id) + offset) : id);
  // Links count the tokens of a translation, which grows unless both sentences share it.
  const keepsLinks = second.comments.every(
    (comment) => !translationIn(comment) || (commentOf(first, comment.key) ?? comment.value) === comment.value,
  );
  const later = (word: Word): Word => {
    const moved = renumbered(word, (at) => at + offset, newId, renumber);
    return withLaterExpressions(keepsLinks ? moved : withFilled(moved, "links", undefined));
  };
  const words = [...first.words, ...second.words.map(later)];
  const joined: Sentence = {
    words: withSpansCarried(words, words, (word) => [word]),
    comments: joinedComments(first, second),
    multiwords: [
      ...(first.multiwords ?? []),
      ...(second.multiwords ?? []).map(({ first, last, token }) => ({
        first: first + offset,
        last: last + offset,
        token,
      })),
    ],
    emptyNodes: [...(first.emptyNodes ?? []), ...laterNodes.map(({ after, node }) => ({ after, node: later(node) }))],
  };
  return withTextUpdated(withOneRoot(joined), first);
}
