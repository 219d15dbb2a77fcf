import { InvalidArgumentError, type Command } from "commander";
import { InputError, type Problem } from "../../corpus/problem.ts";
import { filledValue } from "../../corpus/sentence.ts";
import type { Block } from "../../formats/block.ts";
import { UNBALANCED } from "../../formats/conllu/brackets.ts";
import { conllu } from "../../formats/conllu/conllu.ts";
import { hasPropositions } from "../../formats/conllu/propositions.ts";
import { converterFor } from "../../formats/exchange/converters.ts";
import { formatOf, HEAD_LENGTH } from "../../formats/formats.ts";
import { Treebank } from "../../formats/ud/metadata.ts";
import { HIGHEST_LEVEL, validate } from "../../formats/ud/validate.ts";
import { contextFor } from "../../workspace/exchange/conversion.ts";
import { documentsIn, openText, type TextFile } from "../../workspace/parts.ts";
import { problemsOf } from "../../workspace/problems.ts";
import type { Settings } from "../../workspace/settings.ts";
import { conventionsFor } from "../documents.ts";
import { writeLines } from "../io.ts";
import { fileCommand, wholeNumber, type FileOptions } from "../options.ts";

interface Options extends FileOptions {
  readonly udLevel?: number;
}

function udLevel(text: string): number {
  const level = wholeNumber(text);
  if (level < 1 || level > HIGHEST_LEVEL)
    throw new InvalidArgumentError("Give 1, 2 or 3. The higher levels need UD's lists for each language.");
  return level;
}

/** Only what the conventions, merges and mentions add, since the validator has seen the rest. */
function projectProblems(block: Block, settings: Settings): Problem[] {
  const { line, lineCount, sentence } = block;
  const problems = sentence?.words.some((word) => filledValue(word, "entity"))
    ? block.check().filter(({ code }) => code === UNBALANCED)
    : [];
  return problemsOf({ line, lineCount, sentence, problems, layout: () => block.layout() }, settings);
}

async function holdsConflictOrMention(file: TextFile): Promise<boolean> {
  for await (const piece of file.pieces()) if (/conflict ?=|Entity=/i.test(piece)) return true;
  return false;
}

async function problemsIn(path: string, options: Options, treebank: Treebank): Promise<readonly Problem[]> {
  const file = await openText(path, options.encoding);
  const { head } = file;
  if (options.udLevel !== undefined) return validate(head, file.pieces(), options.udLevel, treebank);
  const settings = await conventionsFor(path);
  const converter = converterFor(path, head);
  const format = converter.isEditable ? formatOf(path, head) : undefined;
  const inBlocks = async (find: (block: Block, settings: Settings) => readonly Problem[]): Promise<Problem[]> => {
    const found: Problem[][] = [];
    for await (const { blocks } of documentsIn(file, format!, settings))
      found.push(blocks.flatMap((block) => find(block, settings)));
    return found.flat();
  };
  if (format === conllu && !hasPropositions(head.slice(0, HEAD_LENGTH))) {
    // The sentences are read a second time only if there is more to find in them.
    const hasMore = Object.keys(settings).length > 0 || (await holdsConflictOrMention(file));
    const more = hasMore ? await inBlocks(projectProblems) : [];
    return [...(await validate(head, file.pieces(), undefined, treebank)), ...more].sort((a, b) => a.line - b.line);
  }
  if (format) return inBlocks(problemsOf);
  if (!converter.read) throw new InputError("plain text has no structure to check", path);
  converter.read(await file.whole(), contextFor(path, settings));
  return [];
}

async function run(paths: string[], options: Options): Promise<void> {
  const lines: string[] = [];
  const treebank = new Treebank();
  for (const path of paths) {
    // With a level, the files are one treebank. Otherwise they may well be copies of each other.
    const problems = await problemsIn(path, options, options.udLevel ? treebank : new Treebank()).catch(
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        console.error(error.message);
        process.exitCode = 1;
        return [];
      },
    );
    for (const { line, severity, message, code } of problems)
      lines.push(`${path}:${line + 1}: ${severity}: ${message} [${code}]`);
    if (problems.some(({ severity }) => severity === "error")) process.exitCode = 1;
  }
  await writeLines(lines, options);
}

export const check: Command = fileCommand("check", "list the faults in corpus files", [
  "check story.igt corpus.conllu",
  "check wo_wtb-ud-*.conllu --ud-level 3",
])
  .argument("<files...>", "the files to check")
  .option("--ud-level <n>", "judge as the Universal Dependencies validator does at level 1, 2 or 3", udLevel)
  .action(run);
