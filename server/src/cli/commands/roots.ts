import { InputError } from "../../corpus/problem.ts";
import { fold } from "../../corpus/spelling.ts";
import { alignRoots } from "../../models/morphology/roots/align.ts";
import { evenParts, partOf } from "../../models/run.ts";
import { writeLines } from "../io.ts";
import { modelCommand, repeated, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";
import { distinctWords, readRunningText, readWords } from "../word-input.ts";

interface Options extends ModelOptions {
  readonly roots: string;
  readonly text?: readonly string[];
}

const WORDS_AT_ONCE = 25_000;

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
    // In alphabetical order, a part mostly has all the forms of a root.
    const parts = words.length > WORDS_AT_ONCE ? evenParts(words.toSorted(), () => 1, WORDS_AT_ONCE) : [words];
    const [folded, spellings] = [[...written.keys()], [...written.values()]];
    const rootOf = new Map<string, string | undefined>();
    await runModel("Aligning words to roots", options.seed, (run) =>
      parts.forEach((part, nth) => {
        const choices = alignRoots(part, folded, text, partOf(run, nth / parts.length, (nth + 1) / parts.length));
        choices.forEach((choice, at) => rootOf.set(part[at], choice && spellings[choice.root]));
      }),
    );
    await writeLines(
      listed.map(({ word }) => `${word}\t${rootOf.get(fold(word)) ?? word}`),
      options,
    );
  });
