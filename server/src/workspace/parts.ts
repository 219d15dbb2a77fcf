/** Reads a file of any size a part at a time, so that a command's memory does not grow with its input. */
import { InputError } from "../corpus/problem.ts";
import { LONGEST_BLOCK } from "../formats/block.ts";
import { Document } from "../formats/document.ts";
import type { Format, FormatOptions } from "../formats/format.ts";
import { HEAD_LENGTH } from "../formats/formats.ts";
import { readPieces, readText, statsOf } from "./disk.ts";

const LARGEST_READ_AT_ONCE = 2e6;

/** A file that can be read several times, even if it is a pipe. */
export interface TextFile {
  readonly path: string;
  /** Enough of its start to tell its format. */
  readonly head: string;
  /** Each holds whole lines. */
  pieces(): Iterable<string> | AsyncIterable<string>;
  whole(): Promise<string>;
}

export async function openText(path: string, encoding?: string): Promise<TextFile> {
  if ((statsOf(path)?.size ?? 0) <= LARGEST_READ_AT_ONCE) {
    const text = await readText(path, encoding);
    return { path, head: text, pieces: () => [text], whole: () => Promise.resolve(text) };
  }
  const pieces = (): AsyncIterable<string> => readPieces(path, encoding);
  let head = "";
  for await (const piece of pieces()) if ((head += piece).length >= HEAD_LENGTH) break;
  return { path, head, pieces, whole: () => readText(path, encoding) };
}

/** Documents of a little over `leastWords` words each, which together are the file. Their lines count from its start. */
export async function* documentsIn(
  file: TextFile,
  format: Format,
  options: FormatOptions,
  leastWords = 0,
): AsyncIterable<Document> {
  let document = new Document(format, "", options, {
    line: 0,
    dialect: format.open(file.head.slice(0, HEAD_LENGTH), options),
  });
  let [words, counted] = [0, 0];
  for await (const piece of file.pieces()) {
    const { text, line } = document.blocks.at(-1)!;
    if (text.length > LONGEST_BLOCK)
      throw new InputError(document.blocks.at(-1)!.problems[0].message, file.path, line + 1);
    const rest = words >= leastWords ? document.splitOffEnd() : undefined;
    if (rest) {
      yield document;
      [document, words, counted] = [rest, 0, 0];
    }
    document.append(piece);
    // The last block may go on in the next piece.
    for (; words < leastWords && counted < document.blocks.length - 1; counted++)
      words += document.blocks[counted].sentence?.words.length ?? 0;
  }
  yield document;
}
