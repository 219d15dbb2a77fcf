import { LRUCache } from "lru-cache";
import type { InlayHint, Position, Range, TextEdit } from "vscode-languageserver";
import { emptyValue } from "../corpus/fields.ts";
import { filledValue } from "../corpus/sentence.ts";
import { hasRightToLeft } from "../corpus/spelling.ts";
import type { Passage } from "../formats/block.ts";
import type { Layout } from "../formats/format.ts";
import type { Choice, Layer } from "../layers/layer.ts";
import { DECIDE_COMMAND, type DecideParams } from "../protocol.ts";
import { isDoubtful, type Advice } from "../workspace/advice.ts";
import { withChoice } from "../workspace/deciding.ts";
import type { Member } from "../workspace/workspace.ts";
import { adviceIn, contains, pointAt, type Session } from "./session.ts";

/** A client that asks for a whole large file at once gets its start. */
const MOST_HINTS = 20_000;
const SENTENCES_KEPT = 200;
const DOUBT_MARK = "?";

type Label = Pick<InlayHint, "position" | "paddingLeft"> & { readonly text: string };

/** A hint that stands away from its word names the word. */
function named({ sentence }: Advice, layout: Layout, word: number, text: string): string {
  return layout.isHintApart?.(word) ? `${sentence.words[word].form} ${text}` : text;
}

/** Marks go inside a word that is split, except in right-to-left scripts, whose pieces an editor would reorder. */
function labelsFor(
  advice: Advice,
  layout: Layout,
  layer: Layer,
  word: number,
  choice: Choice,
  ending: string,
): Label[] {
  const { sentence } = advice;
  const position = layout.hintAt(word, layer.name);
  const form = layout.form(word);
  const isBesideForm = contains(pointAt(form.end), position) && !hasRightToLeft(sentence.words[word].form);
  const marks = isBesideForm ? layer.marksInside?.(sentence.words[word], choice.value) : undefined;
  if (!marks?.length)
    return [
      { position, text: named(advice, layout, word, `${choice.label ?? choice.value}${ending}`), paddingLeft: true },
    ];
  const inside = marks.map(({ offset, mark }) => ({
    position: { ...form.start, character: form.start.character + offset },
    text: mark,
  }));
  return ending ? [...inside, { position, text: ending }] : inside;
}

// A decision changes the models but not the other sentences, whose edits are the dearest part of their hints.
const knownEdits = new LRUCache<Passage, Map<string, { readonly line: number; readonly edits: TextEdit[] }>>({
  max: SENTENCES_KEPT,
});

function editsToAccept({ file, passage, sentence }: Advice, layer: Layer, word: number, value: string): TextEdit[] {
  if (!knownEdits.has(passage)) knownEdits.set(passage, new Map());
  const [byChoice, key] = [knownEdits.get(passage)!, `${layer.name} ${word} ${value}`];
  if (!byChoice.has(key))
    byChoice.set(key, {
      line: passage.line,
      edits: file.editsFor!(passage, [withChoice(sentence, layer, word, value)]),
    });
  const { line, edits } = byChoice.get(key)!;
  const moved = (position: Position): Position => ({
    line: position.line + passage.line - line,
    character: position.character,
  });
  return edits.map(({ range, newText }) => ({ range: { start: moved(range.start), end: moved(range.end) }, newText }));
}

function suggestionHints({ uri, version = 0 }: Member, advice: Advice, layout: Layout, layer: Layer): InlayHint[] {
  const { file } = advice;
  return advice.visible(layer).flatMap(({ word, choices: [best] }) => {
    const { value, probability } = best;
    const textEdits = advice.canHold(layer) && file.editsFor ? editsToAccept(advice, layer, word, value) : undefined;
    const intent = { kind: "set", layer: layer.name, value } as const;
    const params: DecideParams = { uri, version, selections: [pointAt(layout.form(word).start)], intent };
    const command = file.store && { title: "Accept", command: DECIDE_COMMAND, arguments: [params] };
    return labelsFor(advice, layout, layer, word, best, isDoubtful(best) ? DOUBT_MARK : "").map(
      ({ text, ...place }) => ({
        ...place,
        label: command ? [{ value: text, command }] : text,
        textEdits,
        data: { layer: layer.name, value, probability },
      }),
    );
  });
}

/** A file that is never modified cannot show its decisions, so hints do, in brackets. Automatic values get parentheses. */
function decisionHints(advice: Advice, layout: Layout, layer: Layer): InlayHint[] {
  if (!advice.file.store || layer.isAcceptedAlone) return [];
  return advice.sentence.words.flatMap((word, index) => {
    const value = filledValue(word, layer.name);
    if (value === undefined || value === emptyValue(word, layer.name)) return [];
    const isDecided = word.values[layer.name] !== undefined;
    const data = { layer: layer.name, value, probability: 1, isDecided };
    return {
      position: layout.hintAt(index, layer.name),
      label: named(advice, layout, index, isDecided ? `[${value}]` : `(${value})`),
      paddingLeft: true,
      data,
    };
  });
}

// Editors ask again on every scrolled line. Advice is replaced whenever anything changes, and its hints go with it.
const known = new WeakMap<Advice, readonly InlayHint[]>();

function hintsOf(member: Member, advice: Advice): readonly InlayHint[] {
  if (!known.has(advice)) {
    const layout = advice.passage.layout();
    // Splits come first where several hints follow one word.
    const layers = advice.corpus.shown.toSorted((a, b) => Number(!a.marksInside) - Number(!b.marksInside));
    known.set(
      advice,
      layers.flatMap((layer) => [
        ...decisionHints(advice, layout, layer),
        ...suggestionHints(member, advice, layout, layer),
      ]),
    );
  }
  return known.get(advice)!;
}

function hintsIn(member: Member, range: Range): InlayHint[] {
  const hints: InlayHint[] = [];
  const seen: number[] = [];
  for (const advice of adviceIn(member, range)) {
    seen.push(advice.index);
    for (const hint of hintsOf(member, advice)) if (contains(range, hint.position)) hints.push(hint);
    if (hints.length >= MOST_HINTS) break;
  }
  member.corpus.noteView(member.file, seen);
  return hints;
}

export function serveHints({ connection, workspace }: Session): void {
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const member = workspace.get(textDocument.uri);
    return member ? hintsIn(member, range) : [];
  });
}
