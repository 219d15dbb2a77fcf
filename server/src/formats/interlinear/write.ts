import { withEmptiesImplied } from "../../corpus/fields.ts";
import { spelledText, type Comment, type Sentence, type Word } from "../../corpus/sentence.ts";
import type { Source } from "../format.ts";
import { readInterlinear, SENTENCE_MARKER, type Bundle } from "./bundles.ts";
import { entryLine, type Entry } from "./entries.ts";
import { readBlock } from "./read.ts";
import { markerFor, WORD_FIELDS, type Style } from "./style.ts";
import { writeBundle, type Column } from "./write-bundle.ts";

const LEADING_KEYS = ["newdoc id", "sent_id"];
/** In these, "nothing here" is `_`, which a tier would show as undecided. */
const SPELLED_AS_PLACEHOLDER = ["feats", "entity", "roles"];
const NOTE_MARKER = "nt";

function commentLine({ key, value }: Comment, style: Style): string {
  if (value === undefined) return entryLine(NOTE_MARKER, key);
  return entryLine(key === "note" ? key : WORD_FIELDS.includes(key) ? `sent_${key}` : markerFor(key, style), value);
}

/** The text tier already says what a `text` comment would, unless the two are spaced differently. */
function commentsToWrite(sentence: Sentence): Comment[] {
  const spaced = spelledText({ words: sentence.words.map(({ form }) => ({ form, values: {} })), comments: [] });
  return sentence.comments.filter(({ key, value }) => value !== "" && (key !== "text" || value !== spaced));
}

function writeAfresh(sentence: Sentence, style: Style): string[] {
  const comments = commentsToWrite(sentence);
  const leading = LEADING_KEYS.flatMap((key) => {
    const comment = comments.find((candidate) => candidate.key === key);
    return comment ?? (key === "sent_id" && style.hasRecords ? { key, value: "" } : []);
  });
  const others = comments.filter((comment) => !leading.includes(comment));
  const translation = others.findIndex(({ key }) => key === "translation");
  // Straight under the tiers, a remark with as many words would be read as one more tier.
  const isExposed = ({ key, value }: Comment, at: number): boolean =>
    !style.hasRecords &&
    value !== undefined &&
    !SENTENCE_MARKER.test(markerFor(key, style)) &&
    key !== "translation" &&
    !(0 <= translation && translation < at);
  leading.push(...others.filter(isExposed));
  const trailing = others
    .filter((comment, at) => !isExposed(comment, at))
    .map((comment) => commentLine(comment, style));
  const columns = sentence.words.map((word) => ({ word }));
  // A blank line keeps Toolbox from taking the next line for a tier.
  const gap = style.hasRecords && trailing.length > 0 ? [""] : [];
  const tiers = writeBundle(columns, undefined, style).map(({ text }) => text);
  return [...leading.map((comment) => commentLine(comment, style)), ...tiers, ...gap, ...trailing, ""];
}

/** Shares the words among the old bundles. Words at the start and the end that kept their form stay where they were. */
function columnsByBundle(words: readonly Word[], before: readonly Word[], bundles: readonly Bundle[]): Column[][] {
  const added = words.length - before.length;
  const shorter = Math.min(words.length, before.length);
  let same = 0;
  while (same < shorter && words[same].form === before[same].form) same++;
  const columns = bundles.map((): Column[] => []);
  words.forEach((word, index) => {
    const oldIndex = Math.min(index < same ? index : Math.max(index - added, same), before.length - 1);
    const bundle = bundles.findLastIndex(({ firstWord }) => firstWord <= oldIndex);
    columns[bundle].push({ word, old: { word: before[oldIndex], at: oldIndex - bundles[bundle].firstWord } });
  });
  return columns;
}

/** The lines of a block, where each old line may be replaced by any number of new ones. */
class Draft {
  private readonly slots: string[][];

  constructor(lines: readonly string[]) {
    this.slots = lines.map((line) => [line]);
  }

  get lines(): string[] {
    return this.slots.flat();
  }

  replace({ line, endLine }: Pick<Entry, "line" | "endLine">, ...lines: string[]): void {
    for (let at = line; at < endLine; at++) this.slots[at] = at === line ? lines : [];
  }

  addAfter(line: number, text: string): void {
    this.slots[line].push(text);
  }

  addBefore(line: number, text: string): void {
    this.slots[line].unshift(text);
  }
}

function redraftBundle(draft: Draft, bundle: Bundle, columns: readonly Column[], style: Style, align = false): void {
  const written = columns.length > 0 ? writeBundle(columns, bundle, style, align) : [];
  for (const entry of [bundle.text, ...bundle.tiers.map((tier) => tier.entry)]) {
    const line = written.find((candidate) => candidate.entry === entry);
    if (!line?.isSame) draft.replace(entry, ...(line ? [line.text] : []));
  }
  let above = bundle.text;
  for (const { entry, text } of written) {
    if (entry) above = entry;
    else draft.addAfter(above.endLine - 1, text);
  }
}

function rewrite(sentence: Sentence, { lines, sentence: before }: Source, style: Style): string[] {
  const { bundles, remarks } = readInterlinear(lines, style);
  const draft = new Draft(lines);
  columnsByBundle(sentence.words, before.words, bundles).forEach((columns, at) => {
    const isSame =
      columns.length === bundles[at].text.tokens.length && columns.every(({ word, old }) => word === old?.word);
    if (!isSame) redraftBundle(draft, bundles[at], columns, style);
  });

  const fresh = commentsToWrite(sentence).filter((comment) => !before.comments.includes(comment));
  before.comments.forEach((comment, at) => {
    if (sentence.comments.includes(comment)) return;
    const successor = fresh.findIndex(({ key }) => key === comment.key);
    const [next] = successor < 0 ? [] : fresh.splice(successor, 1);
    if (next?.value !== comment.value) draft.replace(remarks[at], ...(next ? [commentLine(next, style)] : []));
  });
  const isFilled = (line: string): boolean => line.trim() !== "";
  const [first, last] = [lines.findIndex(isFilled), lines.findLastIndex(isFilled)];
  for (const comment of fresh) {
    const line = commentLine(comment, style);
    if (!LEADING_KEYS.includes(comment.key)) draft.addAfter(last, line);
    else if (lines[first].trim() === line.split(" ")[0]) draft.replace({ line: first, endLine: first + 1 }, line);
    else draft.addBefore(first, line);
  }
  return draft.lines;
}

export function writeBlock(given: readonly Sentence[], source: Source | undefined, style: Style): string[] {
  const sentences = given.map((sentence) => withEmptiesImplied(sentence, source?.sentence, SPELLED_AS_PLACEHOLDER));
  if (!source || sentences.length === 0) return sentences.flatMap((sentence) => writeAfresh(sentence, style));
  const first = rewrite(sentences[0], source, style);
  const further = sentences.slice(1).flatMap((sentence) => ["", ...writeAfresh(sentence, style).slice(0, -1)]);
  return first.toSpliced(first.findLastIndex((line) => line.trim() !== "") + 1, 0, ...further);
}

/** Pads the tiers into columns. A block whose tiers disagree is left for the user to mend. */
export function alignBlock(lines: readonly string[], style: Style): string[] {
  const { bundles, problems } = readInterlinear(lines, style);
  const { sentence } = readBlock(lines, style);
  const draft = new Draft(lines);
  if (sentence && problems.length === 0) {
    columnsByBundle(sentence.words, sentence.words, bundles).forEach((columns, at) =>
      redraftBundle(draft, bundles[at], columns, style, true),
    );
  }
  return draft.lines;
}
