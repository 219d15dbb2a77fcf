import { commentOf } from "../../corpus/sentence.ts";
import { usefulSentences } from "../../workspace/study/usefulness.ts";
import { conventionsFor, readWhole } from "../documents.ts";
import { writeLines } from "../io.ts";
import { modelCommand, wholeNumber } from "../options.ts";
import { trainedCorpus, withTrainingOptions, type TrainingOptions } from "../training.ts";

async function run(path: string, options: TrainingOptions & { readonly top: number }): Promise<void> {
  const file = await readWhole(path, options);
  const corpus = await trainedCorpus(new Map([[path, file]]), await conventionsFor(path), options);
  const passages = (await usefulSentences(corpus, file, options.top)).map((index) => file.passages[index]);
  await writeLines(
    passages.map(({ sentence, line }) => commentOf(sentence!, "sent_id") ?? `${path}:${line + 1}`),
    options,
  );
}

export const next = withTrainingOptions(
  modelCommand("next", "list the sentences that are most useful to annotate next", ["next corpus.conllu --top 20"]),
)
  .argument("<file>", "the corpus file")
  .option("--top <n>", "how many to list", wholeNumber, 10)
  .action(run);
