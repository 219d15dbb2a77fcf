/** The only place where bytes become text, and text becomes a file. */
import { constants, createReadStream, lstatSync, readFileSync, statSync, type Stats } from "node:fs";
import { access, readFile, writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../corpus/problem.ts";

/** For a file that is held whole. */
const LARGEST_FILE_MEGABYTES = 200;
const LONGEST_LINE_MEGABYTES = 20;
const OFFICE_NAME = /\.(xlsx?|docx?|od[st])$/i;
const PIECE_BYTES = 250_000;
/** Handing a smaller file to another thread costs ten times as much as reading it. */
const SMALL_FILE_BYTES = 1e6;

export function systemFault(error: unknown, path: string, doing: "read" | "write"): InputError {
  if (error instanceof InputError) return error;
  const { errno, message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot ${doing} this file: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, path);
}

/** A byte order mark is kept, so that the text can be written back as it was. */
export async function readText(path: string, encoding?: string): Promise<string> {
  try {
    const { size } = statSync(path);
    if (size > LARGEST_FILE_MEGABYTES * 1e6)
      throw new InputError(`this file is over the limit of ${LARGEST_FILE_MEGABYTES} MB; split it into parts`, path);
    return decoderFor(path, encoding)(size < SMALL_FILE_BYTES ? readFileSync(path) : await readFile(path));
  } catch (error) {
    throw systemFault(error, path, "read");
  }
}

/** The same text in pieces of whole lines, however large the file is. */
export async function* readPieces(path: string, encoding?: string): AsyncIterable<string> {
  const decode = decoderFor(path, encoding);
  let unended = "";
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
      const text = decode(bytes as Buffer, true);
      // A carriage return at the very end may be half of a line end.
      const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r", text.length - 2)) + 1;
      if (end > 0) yield unended + text.slice(0, end);
      unended = (end > 0 ? "" : unended) + text.slice(end);
      if (unended.length > LONGEST_LINE_MEGABYTES * 1e6)
        throw new InputError(`a line of this file is over the limit of ${LONGEST_LINE_MEGABYTES} MB`, path);
    }
  } catch (error) {
    throw systemFault(error, path, "read");
  }
  yield unended + decode(new Uint8Array());
}

function decoderFor(path: string, encoding = "utf-8"): (bytes: Uint8Array, stream?: boolean) => string {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  return (bytes, stream) => {
    try {
      const text = decoder.decode(bytes, { stream });
      if (!text.includes("\0")) return text;
    } catch {
      // The same message serves.
    }
    const remedy = OFFICE_NAME.test(path)
      ? "save it as CSV UTF-8 or as plain text"
      : "save it as UTF-8, or name its encoding with --encoding";
    throw new InputError(`this is not ${encoding} text; ${remedy}`, path);
  };
}

/** Undefined where there is no file, or none that we may look at. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A mark that changes whenever a file does. It is empty for no file. */
export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.mtimeMs} ${stats.size}` : "";
}

/** Whatever links and spellings lead to it. */
export function isSameFile(path: string, other: string): boolean {
  const [a, b] = [path, other].map(statsOf);
  return a !== undefined && a.isFile() && stampOf(a) === stampOf(b) && a.dev === b!.dev;
}

/**
 * The file is either whole and new, or as it was. It keeps its permissions, and a symbolic link stays one. With
 * `stamp`, the file is replaced only if it is still in that state.
 */
export async function writeText(path: string, text: string | AsyncIterable<string>, stamp?: string): Promise<void> {
  // The library writes with one call and ignores a short count, so on a full disk it would leave half a file.
  const fill = async (draft: string): Promise<void> => {
    await writeFile(draft, text, { flush: true });
    if (stamp !== undefined && stamp !== stampOf(statsOf(path)))
      throw new InputError("another program changed this file meanwhile, so it was not replaced", path);
  };
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) {
      // A pipe, a device, or a link to a file that is yet to be made: nothing may be renamed over these.
      if (!statsOf(path)?.isFile()) return await writeFile(path, text);
      await access(path, constants.W_OK);
    }
    await writeFileAtomic(path, "", { tmpfileCreated: fill, fsync: false });
  } catch (error) {
    // A text that comes in parts may fail for reasons of its own.
    throw (error as NodeJS.ErrnoException).errno === undefined ? error : systemFault(error, path, "write");
  }
}
