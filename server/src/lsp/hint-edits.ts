/** The edits that accept a hint. Each rewrites its whole sentence, so they are the dearest part of it. */
import { LRUCache } from "lru-cache";
import type { Position, TextEdit } from "vscode-languageserver";
import type { Passage } from "../formats/block.ts";
import type { Layer } from "../layers/layer.ts";
import type { Advice } from "../workspace/advice.ts";
import { withChoice } from "../workspace/deciding.ts";
import { declarationEdits } from "../workspace/declaring.ts";

const SENTENCES_KEPT = 200;

// A decision changes the models but not the other sentences.
const knownEdits = new LRUCache<Passage, Map<string, { readonly line: number; readonly edits: TextEdit[] }>>({
  max: SENTENCES_KEPT,
});

export function editsToAccept(
  { file, passage, sentence }: Advice,
  layer: Layer,
  word: number,
  value: string,
): TextEdit[] {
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
  return [
    ...declarationEdits(file, (field) => field === layer.name),
    ...edits.map(({ range, newText }) => ({ range: { start: moved(range.start), end: moved(range.end) }, newText })),
  ];
}
