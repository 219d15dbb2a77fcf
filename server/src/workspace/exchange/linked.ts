/** The link between a corpus file and the ELAN or FLEx file that it came from, kept in `NAME.link` beside the corpus. */
import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../../corpus/problem.ts";
import { Document } from "../../formats/document.ts";
import type { Converter } from "../../formats/exchange/converter.ts";
import { converterFor } from "../../formats/exchange/converters.ts";
import { readLexicon } from "../../formats/exchange/read-lexicon.ts";
import { synchronize, type Wishes } from "../../formats/exchange/synchronize.ts";
import { formatOf } from "../../formats/formats.ts";
import { splitLines } from "../../formats/lines.ts";
import type { Outcome } from "../../protocol/exchange.ts";
import { readText, stampOf, statsOf, writeText } from "../disk.ts";
import { readConventions } from "../settings.ts";
import { contextFor, type Conversion } from "./conversion.ts";

const linkSchema = z.object({
  /** From the corpus's folder. */
  source: z.string(),
  tiers: z.record(z.string(), z.string()),
  /** The lines that importing the source gave when the two last met. It tells each side's changes from the other's. */
  base: z.array(z.string()),
});
type LinkFile = z.infer<typeof linkSchema>;

function linkPath(corpus: string): string {
  return `${corpus}.link`;
}

function writeLink(corpus: string, source: string, tiers: LinkFile["tiers"], base: string): Promise<void> {
  const link = { source: relative(dirname(corpus), source).replaceAll(sep, "/"), tiers, base: splitLines(base) };
  return writeText(linkPath(corpus), `${JSON.stringify(link, null, 1)}\n`);
}

async function readLink(corpus: string): Promise<LinkFile | undefined> {
  const path = linkPath(corpus);
  if (!existsSync(path)) return undefined;
  const text = await readText(path);
  try {
    return linkSchema.parse(JSON.parse(text));
  } catch {
    throw new InputError("this link file is damaged; delete it, and name the source with --source", path);
  }
}

/** Writes a converted file. One that was imported from ELAN or FLEx stays linked to its source. */
export async function saveConversion(
  path: string,
  to: Converter,
  { text, from, context }: Conversion,
  stamp?: string,
): Promise<void> {
  await writeText(path, text, stamp);
  if (
    typeof text !== "string" ||
    !from.revise ||
    !to.isEditable ||
    !to.writer!.holds({ kind: "comment", name: "source_id" })
  )
    return;
  await writeLink(path, context.file, { ...context.usualTiers, ...context.tiers }, text);
  context.notes.say(`${linkPath(path)} keeps the link to ${context.file}, for refreshing and writing back`);
}

function backupPath(path: string): string {
  let number = 1;
  while (existsSync(`${path}.${number}.bak`)) number++;
  return `${path}.${number}.bak`;
}

/** `source` names the linked file anew, where it has moved or there is no link yet. */
export async function synchronizeFiles(
  path: string,
  wishes: Omit<Wishes, "lexicon">,
  source?: string,
): Promise<Outcome> {
  const stamp = stampOf(statsOf(path));
  const [text, link] = [await readText(path), await readLink(path)];
  const sourcePath = source ?? (link && relative(".", resolve(dirname(path), link.source)));
  if (sourcePath === undefined)
    throw new InputError("it is not linked to an ELAN or FLEx file; import one, or name it with --source", path);
  const sourceStamp = stampOf(statsOf(sourcePath));
  const sourceText = await readText(sourcePath);
  const [format, corpusFormat, sourceFormat] = [
    formatOf(path, text),
    converterFor(path, text),
    converterFor(sourcePath, sourceText),
  ];
  if (!format || !corpusFormat.isEditable) throw new InputError("this is not a CoNLL-U or interlinear file", path);
  if (!sourceFormat.revise) throw new InputError("only an ELAN or FLEx file can be linked", sourcePath);

  const settings = await readConventions(dirname(resolve(path)));
  const tiers = link?.tiers ?? (await readConventions(dirname(resolve(sourcePath)))).tiers ?? {};
  const context = contextFor(sourcePath, { ...settings, tiers });
  const corpus = new Document(format, text, settings);
  corpus.sentencesOrFail(path);
  const lexicon =
    wishes.writesBack && settings.lexicon ? readLexicon(await readText(settings.lexicon), settings.lexicon) : undefined;
  const base = link?.base.join("\n") ?? "";
  const result = synchronize(
    { corpus, corpusFormat, source: sourceText, sourceFormat, base },
    { ...wishes, lexicon },
    context,
  );

  // The link is written last: if anything before it fails, the next run finds the same changes again.
  if (result.source !== sourceText) {
    const backup = backupPath(sourcePath);
    await writeText(backup, sourceText);
    await writeText(sourcePath, result.source, sourceStamp);
    context.notes.say(`The earlier ${sourcePath} is kept as ${backup}`);
  }
  if (result.corpus !== text) await writeText(path, result.corpus, stamp);
  await writeLink(path, sourcePath, tiers, result.base);
  const { lines } = context.notes;
  return { notes: lines.length > 0 ? lines : ["Nothing has changed"], conflicts: result.conflicts };
}
