/** The values on offer for a word, as a list to pick from and as completions. */
import { CompletionItemKind, type CompletionItem } from "vscode-languageserver";
import { filledValue } from "../corpus/sentence.ts";
import type { Layer } from "../layers/layer.ts";
import { optionsRequest, type Offer } from "../protocol.ts";
import type { Advice } from "../workspace/advice.ts";
import { cursorAt, selectionAt, type Session } from "./session.ts";

export function offersFor(advice: Advice, layer: Layer, word: number): Offer[] {
  const vocabulary = new Map(
    advice
      .adviserOf(layer)
      ?.vocabulary?.(layer.name)
      .map((entry) => [entry.value, entry]),
  );
  const ranked = (advice.opinion(layer, word)?.choices ?? []).map((choice) => ({
    ...vocabulary.get(choice.value),
    ...choice,
  }));
  for (const { value } of ranked) vocabulary.delete(value);
  return [...ranked, ...vocabulary.values()];
}

export function serveOptions({ connection, workspace }: Session): void {
  connection.onRequest(optionsRequest, (place) => {
    const selection = selectionAt(workspace, place);
    if (selection?.word === undefined) return null;
    const { advice, word, words, field } = selection;
    const rank = (layer: Layer): number => (layer.name === field ? 0 : advice.accepting.includes(layer) ? 1 : 2);
    const layers = advice.corpus.shown
      .filter((layer) => advice.canHold(layer) && advice.adviserOf(layer)?.suggest)
      .sort((a, b) => rank(a) - rank(b))
      .map((layer) => ({
        layer: layer.name,
        title: layer.title,
        current: filledValue(advice.sentence.words[word], layer.name),
        offers: offersFor(advice, layer, word),
      }));
    const actions = advice.actions(words).map(({ id, title, ask }) => ({ id, title, ask }));
    return { form: advice.sentence.words[word].form, layers, actions };
  });

  connection.onCompletion(({ textDocument, position }): CompletionItem[] => {
    const { advice, word, field } = cursorAt(workspace, textDocument.uri, position) ?? {};
    const layer = advice?.corpus.shown.find(({ name }) => name === field);
    const range = layer && advice!.passage.layout().value(word!, layer.name);
    if (!range) return [];
    // Typing often starts after the mark of an empty value, which the editor then takes for part of the word.
    const typedMark = (filledValue(advice!.sentence.words[word!], layer.name) ?? "_").startsWith("_") ? "_" : "";
    return offersFor(advice!, layer, word!).map(({ value, probability, meaning }, rank) => ({
      label: value,
      labelDetails: { description: meaning },
      detail: probability === undefined ? meaning : `${Math.round(100 * probability)}%`,
      kind: CompletionItemKind.EnumMember,
      sortText: String(rank).padStart(5, "0"),
      filterText: typedMark + value,
      textEdit: { range, newText: value },
    }));
  });
}
