import { order } from "../../layers/discourse/events/order.ts";
import type { CorpusFile } from "../../workspace/corpus-file.ts";
import { conventionsFor, readWhole } from "../documents.ts";
import { writeLines } from "../io.ts";
import { modelCommand, wholeNumber, type ModelOptions } from "../options.ts";
import { trainedCorpus } from "../training.ts";

async function run(paths: string[], options: ModelOptions & { readonly top: number }): Promise<void> {
  const files = new Map<string, CorpusFile>();
  for (const path of paths) files.set(path, await readWhole(path, options));
  const corpus = await trainedCorpus(files, await conventionsFor(paths[0]), { ...options, layers: [order.name] });
  const rows = corpus.trainer?.modelFor(order.model)?.adviser.tables?.()[0].rows ?? [];
  if (rows.length === 0) console.error("No two events share a protagonist. Does the corpus have tags and trees?");
  await writeLines(
    rows.slice(0, options.top).map((row) => row.join("\t")),
    options,
  );
}

export const chains = modelCommand("chains", "list chains of events that share a protagonist, each in temporal order", [
  "chains stories.conllu --top 10",
])
  .argument("<files...>", "the corpus files")
  .option("--top <n>", "how many to list", wholeNumber, 50)
  .action(run);
