import { once } from "node:events";
import { dirname, resolve } from "node:path";
import { InputError } from "../corpus/problem.ts";
import { conllu } from "../formats/conllu/conllu.ts";
import { Document, writeSentences } from "../formats/document.ts";
import { FORMATS, formatOf } from "../formats/formats.ts";
import { splitLines } from "../formats/lines.ts";
import { readText, writeText } from "../workspace/disk.ts";
import { isTextName } from "../workspace/plain/names.ts";
import { Neighbours } from "../workspace/plain/neighbours.ts";
import { readPlainText } from "../workspace/plain/read.ts";
import { readConventions } from "../workspace/settings.ts";
import type { FileOptions } from "./options.ts";

const neighbours = new Neighbours();

export async function readLines(path: string, { encoding }: FileOptions): Promise<string[]> {
  return splitLines(await readText(path, encoding));
}

/** For a text that is already tokenised, with a sentence on each line. Empty lines keep their place. */
export async function readTokenLines(path: string, options: FileOptions): Promise<string[][]> {
  return (await readLines(path, options)).map((line) => line.match(/[^ \t]+/g) ?? []);
}

/** A plain text is read as CoNLL-U, with its companion, and with `translations` or else those beside it. */
export async function readDocument(
  path: string,
  { encoding }: FileOptions,
  translations?: readonly string[],
): Promise<Document & { readonly isPlain?: true }> {
  const text = await readText(path, encoding);
  const format = formatOf(path, text);
  if (format) return new Document(format, text, await readConventions(dirname(resolve(path))));
  if (isTextName(path)) {
    const { sentences, messages } = await readPlainText(path, text, { encoding, translations, neighbours });
    for (const message of messages) console.error(message);
    return Object.assign(new Document(conllu, writeSentences(sentences, conllu.open("", {}))), {
      isPlain: true,
    } as const);
  }
  throw new InputError(
    `this is not a corpus file (${FORMATS.flatMap(({ extensions }) => extensions).join(", ")}, .txt)`,
    path,
  );
}

export async function writeResult(
  text: string | AsyncIterable<string>,
  { output, outputStamp }: FileOptions,
): Promise<void> {
  if (output !== undefined) return writeText(output, text, outputStamp);
  for await (const part of typeof text === "string" ? [text] : text)
    if (!process.stdout.write(part)) await once(process.stdout, "drain");
}

export function writeLines(lines: readonly string[], options: FileOptions): Promise<void> {
  return writeResult(lines.map((line) => `${line}\n`).join(""), options);
}
