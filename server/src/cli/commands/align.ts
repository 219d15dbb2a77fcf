import { sentenceCount } from "../../corpus/text.ts";
import { ALIGNERS } from "../../models/translation/aligners.ts";
import type { Bitext } from "../../models/translation/bitext.ts";
import { likelyTargets, type SparseRows } from "../../models/translation/links.ts";
import { writeLines } from "../io.ts";
import { modelCommand } from "../options.ts";
import { alignLines, pairLines, readTokenised, type ParallelOptions } from "../parallel-text.ts";

function lineOfLinks({ source, target }: Bitext, links: SparseRows, sentence: number): string {
  const pairs: string[] = [];
  for (let token = source.starts[sentence]; token < source.starts[sentence + 1]; token++) {
    for (const other of likelyTargets(links, token))
      pairs.push(`${token - source.starts[sentence]}-${other - target.starts[sentence]}`);
  }
  return pairs.join(" ");
}

export const align = modelCommand(
  "align",
  "link the words of two tokenised texts, line by line, as i-j counted from 0",
  ["align story.mg.txt story.en.txt", "align story.mg.txt story.en.txt --dictionary mg-en.tsv -o links.txt"],
  Object.keys(ALIGNERS),
)
  .argument("<source>", "a sentence on each line, with spaces between its tokens")
  .argument("<target>", "its translation, line for line")
  .option("--dictionary <file>", "known translations, as lines of source<TAB>target")
  .action(async (sourcePath: string, targetPath: string, options: ParallelOptions) => {
    const source = await readTokenised(sourcePath, options);
    const bitext = pairLines(source, await readTokenised(targetPath, options), sourcePath, targetPath);
    const links = await alignLines(bitext, options);
    await writeLines(
      Array.from({ length: sentenceCount(source) }, (_, sentence) => lineOfLinks(bitext, links, sentence)),
      options,
    );
  });
