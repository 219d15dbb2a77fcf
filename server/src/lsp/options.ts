/** The values on offer for a word, as a list to pick from and as completions. */
import { CompletionItemKind, type CompletionItem, type Position } from "vscode-languageserver";
import { chance } from "../corpus/percent.ts";
import { filledValue } from "../corpus/sentence.ts";
import type { Layer } from "../layers/layer.ts";
import { optionsRequest, type Offer, type Options } from "../protocol.ts";
import type { Advice } from "../workspace/advice.ts";
import { contains, cursorAt, selectionAt, type Cursor, type Selection, type Session } from "./session.ts";

/** The model's ranking first, then the values that the project uses, then those that the format's standard has. */
function offersFor(advice: Advice, word: number, field: string): Offer[] {
  const layer = advice.corpus.shown.find(({ name }) => name === field);
  const typed = filledValue(advice.sentence.words[word], field) ?? "";
  const offers = new Map<string, Offer>();
  for (const offer of [
    ...((layer && advice.opinion(layer, word)?.choices) ?? []),
    ...((layer && advice.adviserOf(layer)?.vocabulary?.(field, typed)) ?? []),
    ...(advice.file.dialect.standardValues?.(field, typed.replace(/^_|_$/, "")).map((value) => ({ value })) ?? []),
  ]) {
    offers.set(offer.value, { ...offer, ...offers.get(offer.value) });
  }
  return [...offers.values()];
}

function optionsAt({ advice, word, words, field, caret }: Selection): Options | null {
  if (word === undefined) return null;
  const rank = (layer: Layer): number => (layer.name === field ? 0 : advice.accepting.includes(layer) ? 1 : 2);
  const layers = advice.corpus.shown
    .filter((layer) => advice.canHold(layer) && advice.adviserOf(layer)?.suggest)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, title, isAcceptedAlone }) => ({
      layer: name,
      title,
      takesTyping: !isAcceptedAlone,
      current: filledValue(advice.sentence.words[word], name),
      offers: offersFor(advice, word, name),
    }));
  const actions = advice.actions(words, caret).map(({ id, title, ask }) => ({ id, title, ask }));
  return { form: advice.sentence.words[word].form, layers, actions };
}

function completionsAt({ advice, word, field }: Cursor, position: Position): CompletionItem[] {
  if (word === undefined || field === undefined) return [];
  const range = advice.passage.layout().value(word, field);
  // The LSP wants the replaced text on one line, around the cursor.
  if (!range || range.start.line !== range.end.line || !contains(range, position)) return [];
  // Typing often starts after the mark of an empty value, which the editor then takes for part of the word.
  const typedMark = (filledValue(advice.sentence.words[word], field) ?? "_").startsWith("_") ? "_" : "";
  return offersFor(advice, word, field).map(({ value, probability, meaning }, rank) => ({
    label: value,
    detail: [probability === undefined ? "" : chance(probability), meaning].filter(Boolean).join(" "),
    kind: CompletionItemKind.Value,
    sortText: String(rank).padStart(5, "0"),
    filterText: typedMark + value,
    textEdit: { range, newText: value },
  }));
}

export function serveOptions({ connection, workspace }: Session): void {
  connection.onRequest(optionsRequest, (place) => {
    const selection = selectionAt(workspace, place);
    return selection ? optionsAt(selection) : null;
  });
  connection.onCompletion(({ textDocument, position }) => {
    const cursor = cursorAt(workspace, textDocument.uri, position);
    return cursor ? completionsAt(cursor, position) : [];
  });
}
