import type { Position } from "vscode-languageserver";
import { nextDoubtRequest } from "../protocol.ts";
import { isDoubtful, type Advice } from "../workspace/advice.ts";
import { eachInSlices } from "../workspace/slices.ts";
import { selectionAt, type Session } from "./session.ts";

/** The start of the following word, in this sentence or the next readable one. */
export function nextWordAfter({ file, index, passage, sentence }: Advice, word: number): Position | undefined {
  if (word + 1 < sentence.words.length) return passage.layout().form(word + 1).start;
  for (let next = index + 1; next < file.passages.length; next++) {
    if (file.passages[next].sentence) return file.passages[next].layout().form(0).start;
  }
  return undefined;
}

function doubtfulWords(advice: Advice): number[] {
  const suggestions = advice.accepting.flatMap((layer) => advice.suggestions(layer));
  return suggestions.filter(({ choices }) => isDoubtful(choices[0])).map(({ word }) => word);
}

export function serveNavigation({ connection, workspace }: Session): void {
  connection.onRequest(nextDoubtRequest, async (place, token) => {
    const selection = selectionAt(workspace, place);
    const member = workspace.get(place.uri)!;
    const { passages } = member.file;
    const start =
      selection?.advice.index ??
      Math.max(
        passages.findIndex(({ line }) => line > place.selections[0].start.line),
        0,
      );
    let found: Position | null = null;
    // One step more than there are passages, to come round to the words before the cursor.
    await eachInSlices(Array(passages.length + 1).keys(), (step) => {
      if (token.isCancellationRequested || passages !== member.file.passages) return false;
      const advice = member.corpus.adviceOnce(member.file, (start + step) % passages.length);
      const words = advice ? doubtfulWords(advice).filter((word) => step > 0 || word > (selection?.word ?? -1)) : [];
      if (words.length > 0) found = advice!.passage.layout().form(Math.min(...words)).start;
      return found === null;
    });
    return found;
  });
}
