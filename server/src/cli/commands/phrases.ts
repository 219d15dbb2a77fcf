import type { Sentence } from "../../corpus/sentence.ts";
import { TextBuilder, type Text } from "../../corpus/text.ts";
import { formatOf } from "../../formats/formats.ts";
import { splitLines } from "../../formats/lines.ts";
import { LemmaCounts, unitOf } from "../../layers/phrases/units.ts";
import { discoverBilingual } from "../../models/phrases/bilingual.ts";
import { discoverPhrases, type Phrase } from "../../models/phrases/discover.ts";
import { GAP, isPunctuated, spell } from "../../models/phrases/trie.ts";
import { openText } from "../../workspace/parts.ts";
import { readParts } from "../documents.ts";
import { runningTokens, spacedTokens, textOfLines, writeLines } from "../io.ts";
import { modelCommand, wholeNumber, type ModelOptions } from "../options.ts";
import { alignLines, pairLines } from "../parallel-text.ts";
import { runModel } from "../progress.ts";

interface Options extends ModelOptions {
  readonly top: number;
  readonly gappy?: boolean;
  readonly punctuation: boolean;
  readonly forms?: boolean;
  readonly translation?: string;
}

type Listed = Pick<Phrase, "pattern" | "count"> & { readonly translation?: string };

const DEFAULT_TOP = 200;

/** In a text that is already tokenised, most commas and stops stand apart from the word before them. */
function isTokenised(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[ \t]\p{Term}/gu) >= count(/[\p{L}\p{M}]\p{Term}/gu);
}

/** A corpus file, or a text with a sentence on each line. */
async function readUnits(path: string, options: Options): Promise<Text> {
  const file = await openText(path, options.encoding);
  if (!formatOf(path, file.head))
    return textOfLines(splitLines(await file.whole()), isTokenised(file.head) ? spacedTokens : runningTokens);
  const eachSentence = async (visit: (sentence: Sentence) => void): Promise<void> => {
    for await (const document of readParts(file, options)) document.sentencesOrFail(path).forEach(visit);
  };
  const lemmas = new LemmaCounts();
  if (!options.forms) await eachSentence((sentence) => lemmas.add(sentence));
  const [{ usual }, units] = [lemmas, new TextBuilder()];
  await eachSentence(({ words }) => units.add(words.map((word) => (options.forms ? word.form : unitOf(word, usual)))));
  return units.text;
}

async function discover(text: Text, path: string, options: Options): Promise<Listed[]> {
  const { seed, translation } = options;
  if (translation === undefined) return runModel("Finding phrases", seed, (run) => discoverPhrases(text, run));
  const target = await readUnits(translation, options);
  const links = await alignLines(pairLines(text, target, path, translation), options);
  return runModel("Finding phrases", seed, (run) => discoverBilingual(text, { target, links }, run));
}

async function run(path: string, options: Options): Promise<void> {
  const text = await readUnits(path, options);
  const wanted = (await discover(text, path, options)).filter(
    ({ pattern }) =>
      (!options.gappy || pattern.includes(GAP)) && (options.punctuation || !isPunctuated(pattern, text.types)),
  );
  if (wanted.length === 0) console.error(`${path}: no phrase is repeated often enough to stand out.`);
  const lines = wanted
    .slice(0, options.top)
    .map(({ count, pattern, translation = [] }) => [count, spell(pattern, text.types), translation].flat().join("\t"));
  await writeLines(lines, options);
}

export const phrases = modelCommand("phrases", "list the recurring phrases of a text, with __ for a gap", [
  "phrases story.txt --gappy --no-punctuation",
  "phrases corpus.conllu --top 50",
  "phrases story.mg.txt --translation story.en.txt",
])
  .argument("<file>", "a corpus file, or a text with a sentence on each line")
  .option("--top <n>", "how many patterns to list", wholeNumber, DEFAULT_TOP)
  .option("--gappy", "list only patterns with a gap")
  .option("--no-punctuation", "leave out patterns that start or end with punctuation")
  .option("--forms", "find patterns over word forms, even where there are lemmas")
  .option("--translation <file>", "a line for each sentence; each pattern gets its translation in a third column")
  .action(run);
