import { setTimeout as sleep } from "node:timers/promises";
import type { InlayHint, Position } from "vscode-languageserver";
import { emptyValue } from "../corpus/fields.ts";
import { filledValue } from "../corpus/sentence.ts";
import { hasRightToLeft, isPunctuation } from "../corpus/spelling.ts";
import type { Layout } from "../formats/format.ts";
import type { Choice, Layer } from "../layers/layer.ts";
import { DECIDE_COMMAND, type DecideParams } from "../protocol.ts";
import { isDoubtful, type Advice } from "../workspace/advice.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Member } from "../workspace/workspace.ts";
import { editsToAccept } from "./hint-edits.ts";
import { adviceIn, contains, cursorAt, pointAt, type Session } from "./session.ts";

/** A client that asks for a whole large file at once gets its start. */
const MOST_HINTS = 20_000;
/** In words. The edits for all of a sentence's hints take time in the square of its length. */
const LONGEST_WITH_EDITS = 200;
const MOST_SENTENCES_AHEAD = 40;
const MILLISECONDS_BEFORE_READING_AHEAD = 15;
const DOUBT_MARK = "?";

interface Offer {
  readonly layer: Layer;
  readonly word: number;
  /** Where the word starts. */
  readonly start: Position;
  readonly value: string;
}

/** A hint, with the suggestion that could be accepted from it, if there is one. */
interface Draft {
  readonly hint: InlayHint;
  readonly offer?: Offer;
  /** With the means to accept it, for a client that does not ask for those later. */
  whole?: InlayHint;
}

/** What a hint carries so that its edits or its command can be made when the client asks for them. */
interface Unresolved {
  readonly layer: string;
  readonly value: string;
  readonly at?: readonly [uri: string, version: number | undefined, word: number, start: Position];
}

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

function suggestionHints(advice: Advice, layout: Layout, layer: Layer): Draft[] {
  return advice.visible(layer).flatMap(({ word, choices: [best] }) => {
    const { value, probability } = best;
    const { form } = advice.sentence.words[word];
    // Accepting the sentence still writes it, but a mark of punctuation that stands for itself needs no hint.
    if (value === form && isPunctuation(form)) return [];
    const ending = isDoubtful(best) && !value.endsWith(DOUBT_MARK) ? DOUBT_MARK : "";
    const offer = advice.canHold(layer) ? { layer, word, value, start: layout.form(word).start } : undefined;
    return labelsFor(advice, layout, layer, word, best, ending).map(({ text, position, paddingLeft }) => {
      const label = advice.file.store ? [{ value: text }] : text;
      return { hint: { position, paddingLeft, label, data: { layer: layer.name, value, probability } }, offer };
    });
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
const known = new WeakMap<Advice, readonly Draft[]>();

function draftsOf(advice: Advice): readonly Draft[] {
  if (!known.has(advice)) {
    const layout = advice.passage.layout();
    // Splits come first where several hints follow one word.
    const layers = advice.corpus.shown.toSorted((a, b) => Number(!a.marksInside) - Number(!b.marksInside));
    known.set(
      advice,
      layers.flatMap((layer) => [
        ...decisionHints(advice, layout, layer).map((hint) => ({ hint })),
        ...suggestionHints(advice, layout, layer),
      ]),
    );
  }
  return known.get(advice)!;
}

/** A hint is accepted by its edits, or in a file that is never modified, by a command. */
function acceptance(
  { uri, version = 0 }: Member,
  advice: Advice,
  { label }: InlayHint,
  offer: Offer,
): Partial<InlayHint> {
  const { layer, word, value, start } = offer;
  if (typeof label === "string") return { textEdits: editsToAccept(advice, layer, word, value) };
  const selections = [pointAt(start)];
  const params: DecideParams = { uri, version, selections, intent: { kind: "set", layer: layer.name, value } };
  return { label: [{ ...label[0], command: { title: "Accept", command: DECIDE_COMMAND, arguments: [params] } }] };
}

function finished(member: Member, advice: Advice, draft: Draft, resolved: readonly string[]): InlayHint {
  const { hint, offer } = draft;
  if (offer && resolved.includes(advice.file.store ? "label.command" : "textEdits"))
    return {
      ...hint,
      data: { ...(hint.data as Unresolved), at: [member.uri, member.version, offer.word, offer.start] },
    };
  if (!offer || advice.sentence.words.length > LONGEST_WITH_EDITS) return hint;
  return (draft.whole ??= { ...hint, ...acceptance(member, advice, hint, offer) });
}

export function serveHints({ connection, workspace, client }: Session): void {
  const resolved = client.textDocument?.inlayHint?.resolveSupport?.properties ?? [];
  let requests = 0;
  let lastFirst = 0;

  /** Works out the next screen in the direction of scrolling, unless a request comes first. */
  async function readAhead(member: Member, seen: readonly number[]): Promise<void> {
    const [request, { version }] = [++requests, member];
    const [edge, step] = seen[0] < lastFirst ? [seen[0], -1] : [seen.at(-1)!, 1];
    lastFirst = seen[0];
    const ahead = seen.slice(0, MOST_SENTENCES_AHEAD).map((_, at) => edge + step * (at + 1));
    await sleep(MILLISECONDS_BEFORE_READING_AHEAD);
    await eachInSlices(ahead, (index) => {
      if (request !== requests || workspace.get(member.uri)?.version !== version) return false;
      const advice = member.corpus.adviceAt(member.file, index);
      if (advice && advice.sentence.words.length <= LONGEST_WITH_EDITS)
        for (const draft of draftsOf(advice)) finished(member, advice, draft, resolved);
    });
  }

  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const member = workspace.get(textDocument.uri);
    if (!member) return [];
    const [hints, seen] = [[] as InlayHint[], [] as number[]];
    for (const advice of adviceIn(member, range)) {
      seen.push(advice.index);
      for (const draft of draftsOf(advice))
        if (contains(range, draft.hint.position)) hints.push(finished(member, advice, draft, resolved));
      if (hints.length >= MOST_HINTS) break;
    }
    member.corpus.noteView(member.file, seen);
    // A failure is reported when those hints are asked for.
    if (seen.length > 0) readAhead(member, seen).catch(() => {});
    return hints;
  });

  connection.languages.inlayHint.resolve((hint) => {
    const { layer: name, value, at } = hint.data as Unresolved;
    if (!at) return hint;
    const [uri, version, word, start] = at;
    // A hint from an older text, or from before a word was split, may name another word by now.
    const cursor = workspace.get(uri)?.version === version ? cursorAt(workspace, uri, start) : undefined;
    const layer = cursor?.advice.corpus.shown.find((shown) => shown.name === name);
    if (cursor?.word !== word || !layer) return hint;
    return { ...hint, ...acceptance(cursor.member, cursor.advice, hint, { layer, word, value, start }) };
  });
}
