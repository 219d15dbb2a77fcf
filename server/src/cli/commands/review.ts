import { InputError } from "../../corpus/problem.ts";
import { companionOf } from "../../workspace/plain/names.ts";
import { placeOf } from "../../workspace/problems.ts";
import { swayReport } from "../../workspace/review/blind.ts";
import { headline, type Finding } from "../../workspace/review/finding.ts";
import { review as findErrors } from "../../workspace/review/review.ts";
import { CONVENTIONS_FILE } from "../../workspace/settings.ts";
import { conventionsFor, readWhole } from "../documents.ts";
import { writeLines } from "../io.ts";
import { modelCommand, wholeNumber } from "../options.ts";
import { withCorpus, withTrainingOptions, type TrainingOptions } from "../training.ts";

function lineOf(finding: Finding): string {
  const { name, passage, word, layer, reasons } = finding;
  return `${name}:${placeOf(passage, word, layer).start.line + 1}: ${headline(finding)}: ${reasons.join("; ")}`;
}

async function run(
  paths: string[],
  options: TrainingOptions & { readonly top?: number; readonly blind?: boolean },
): Promise<void> {
  const settings = await conventionsFor(paths[0]);
  if (options.blind && !settings.blind)
    throw new InputError(`no share of sentences is blind; set "blind" in ${CONVENTIONS_FILE}`);
  const files = new Map(await Promise.all(paths.map(async (path) => [path, await readWhole(path, options)] as const)));
  const plain = paths.find((path) => files.get(path)!.isPlain);
  if (plain && !options.blind)
    throw new InputError(`a plain text holds no decisions; review ${companionOf(plain)}`, plain);
  const lines = await withCorpus(files, settings, options, async (corpus) => {
    await corpus.plan(await corpus.snapshot());
    if (options.blind) return swayReport(corpus, corpus.annotating);
    return (await findErrors(corpus, corpus.annotating))
      .filter(({ name }) => files.has(name))
      .slice(0, options.top)
      .map(lineOf);
  });
  await writeLines(lines, options);
}

export const review = withTrainingOptions(
  modelCommand("review", "list the decisions that are most likely to be wrong", [
    "review corpus.conllu --layers upos --top 50",
  ]),
)
  .argument("<files...>", "annotated files of one language")
  .option("--top <n>", "list only this many", wholeNumber)
  .option("--blind", "instead, report how far suggestions sway the annotators")
  .action(run);
