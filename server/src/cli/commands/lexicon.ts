import { Option } from "commander";
import { InputError } from "../../corpus/problem.ts";
import type { Text } from "../../corpus/text.ts";
import { ALIGNERS } from "../../models/translation/aligners.ts";
import { matchLexicon } from "../../models/translation/comparable/mcca.ts";
import { allEntries, Lexicon, type Entry } from "../../models/translation/lexicon.ts";
import { writeLines } from "../io.ts";
import { modelCommand } from "../options.ts";
import { alignLines, pairLines, readGuidance, type ParallelOptions } from "../parallel-text.ts";
import { runModel } from "../progress.ts";
import { readRunningText } from "../word-input.ts";

interface Options extends ParallelOptions {
  readonly comparable?: boolean;
}

async function fromUnrelated(source: Text, target: Text, options: Options): Promise<Entry[]> {
  const guidance = await readGuidance(options);
  const entries = await runModel("Matching words", options.seed, (run) => matchLexicon(source, target, guidance, run));
  if (entries.length > 0) return entries;
  throw new InputError(
    "too few common words of the two texts are spelled alike or listed; give more text, or some known pairs with --dictionary",
  );
}

export const lexicon = modelCommand(
  "lexicon",
  "list the translations of each word, as source<TAB>target<TAB>score, most confident first",
  ["lexicon story.mg.txt story.en.txt", "lexicon news.en.txt wiki.es.txt --comparable --dictionary seeds.tsv"],
  Object.keys(ALIGNERS),
)
  .argument("<source>", "a text with a sentence on each line")
  .argument("<target>", "its translation, line for line")
  .addOption(new Option("--comparable", "the texts are unrelated, not translations").conflicts("method"))
  .option("--dictionary <file>", "known translations, as lines of source<TAB>target")
  .action(async (sourcePath: string, targetPath: string, options: Options) => {
    const [source, target] = [
      await readRunningText([sourcePath], options),
      await readRunningText([targetPath], options),
    ];
    const entries = options.comparable
      ? await fromUnrelated(source, target, options)
      : allEntries(
          new Lexicon(source, target, await alignLines(pairLines(source, target, sourcePath, targetPath), options)),
        );
    await writeLines(
      entries.map((entry) => `${entry.source}\t${entry.target}\t${entry.score.toFixed(3)}`),
      options,
    );
  });
