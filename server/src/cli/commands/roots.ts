import { InputError } from "../../corpus/problem.ts";
import { fold } from "../../corpus/spelling.ts";
import { alignRoots } from "../../models/morphology/roots/align.ts";
import { writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";
import { distinctWords, readRunningText, readWords } from "../word-input.ts";

interface Options extends ModelOptions {
  readonly roots: string;
  readonly text?: readonly string[];
}

export const roots = modelCommand("roots", "Match inflected words to their roots, with no labelled pairs", [
  "roots verbs.txt --roots infinitives.txt --text stories.txt",
])
  .argument("<words>", "a word on each line, with or without a count and a tab before it")
  .requiredOption("--roots <file>", "the possible roots, in the same form")
  .option("--text <file>", "running text, for the words' frequencies and contexts; may be repeated", repeated)
  .action(async (path: string, options: Options) => {
    const listed = await readWords(path, options);
    const written = new Map((await readWords(options.roots, options)).map(({ word }) => [fold(word), word]));
    if (written.size === 0) throw new InputError("this list has no roots", options.roots);
    const text = await readRunningText(options.text ?? [], options);
    const { words } = distinctWords(listed);
    const choices = await runModel("Aligning words to roots", options.seed, (run) =>
      alignRoots(words, [...written.keys()], text, run),
    );
    const spellings = [...written.values()];
    const rootOf = new Map(choices.map((choice, at) => [words[at], choice && spellings[choice.root]]));
    await writeLines(
      listed.map(({ word }) => `${word}\t${rootOf.get(fold(word)) ?? word}`),
      options,
    );
  });
