import type { Command } from "commander";
import { InputError } from "../../corpus/problem.ts";
import { Document } from "../../formats/document.ts";
import { compare as measure } from "../../workspace/team/compare.ts";
import { comparisonText } from "../../workspace/team/report.ts";
import { conventionsFor, readDocument } from "../documents.ts";
import { textInGit } from "../git.ts";
import { writeResult } from "../io.ts";
import { fileCommand, type FileOptions } from "../options.ts";

async function run(
  paths: string[],
  options: FileOptions & { readonly json?: boolean; readonly revision?: string },
  command: Command,
): Promise<void> {
  const { revision, encoding } = options;
  if (paths.length < 2 && !revision) command.error("error: give two or more files, or --revision");
  const documents = await Promise.all(paths.map(async (path) => [path, await readDocument(path, options)] as const));
  if (revision)
    documents.unshift([
      `${revision}:${paths[0]}`,
      new Document(documents[0][1].format, textInGit(paths[0], revision, encoding), await conventionsFor(paths[0])),
    ]);
  for (const [name, document] of documents) document.sentencesOrFail(name);
  const comparison = await measure(documents.map(([name, { passages }]) => ({ name, passages })));
  if (comparison.sentences > 0)
    await writeResult(options.json ? `${JSON.stringify(comparison)}\n` : comparisonText(comparison), options);
  if (comparison.textsDiffer || comparison.sentences === 0)
    throw new InputError(comparison.notes.join("\n") || "the files hold no sentences");
  for (const note of comparison.notes) console.error(note);
}

export const compare = fileCommand("compare", "measure how far annotations of one text agree", [
  "compare gold.conllu tagged.conllu",
  "compare corpus.conllu --revision HEAD~5 --json",
])
  .argument("<files...>", "two or more annotations of the text")
  .option("--revision <name>", "also compare with the first file as it was in this git revision")
  .option("--json", "print the figures as JSON")
  .action(run);
