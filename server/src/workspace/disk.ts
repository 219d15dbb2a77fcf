/** The only place where bytes become text, and text becomes a file. */
import { readFile, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../corpus/problem.ts";

/** Just under the longest string that Node can hold. */
const LARGEST_FILE_MEGABYTES = 500;

function systemFault(error: unknown, path: string, doing: string): InputError {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot ${doing} this file: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`, path);
}

/** A byte order mark is kept, so that the text can be written back as it was. */
export async function readText(path: string, encoding = "utf-8"): Promise<string> {
  const fail = (error: unknown): never => {
    throw systemFault(error, path, "read");
  };
  if ((await stat(path).catch(fail)).size > LARGEST_FILE_MEGABYTES * 1e6) {
    throw new InputError(`this file is over the limit of ${LARGEST_FILE_MEGABYTES} MB; split it into parts`, path);
  }
  const bytes = await readFile(path).catch(fail);
  const notText = new InputError(
    `this is not ${encoding} text; save it as UTF-8, or name its encoding with --encoding`,
    path,
  );
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw notText;
  }
  if (text.includes("\0")) throw notText;
  return text;
}

/** The file is either whole and new, or as it was. */
export async function writeText(path: string, text: string): Promise<void> {
  await writeFileAtomic(path, text).catch((error: unknown) => {
    throw systemFault(error, path, "write");
  });
}
