import { once } from "node:events";
import { TextBuilder, type Text } from "../corpus/text.ts";
import { tokenize } from "../corpus/tokenize.ts";
import { splitLines } from "../formats/lines.ts";
import { readText, writeText } from "../workspace/disk.ts";
import type { FileOptions } from "./options.ts";

export async function readLines(path: string, { encoding }: FileOptions): Promise<string[]> {
  return splitLines(await readText(path, encoding));
}

/** For a line that is already tokenised. */
export function spacedTokens(line: string): string[] {
  return line.match(/[^ \t]+/g) ?? [];
}

export function runningTokens(line: string): string[] {
  return tokenize(line).map(({ form }) => form);
}

/** For a text that is already tokenised, with a sentence on each line. Empty lines keep their place. */
export async function readTokenLines(path: string, options: FileOptions): Promise<string[][]> {
  return (await readLines(path, options)).map(spacedTokens);
}

/** A sentence for each line. Only one line's tokens are strings at a time. */
export function textOfLines(lines: readonly string[], tokensOf: (line: string) => readonly string[]): Text {
  const builder = new TextBuilder();
  for (const line of lines) builder.add(tokensOf(line));
  return builder.text;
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
