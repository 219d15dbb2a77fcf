/** How the commands grow with their input, up to ten million words. */
import { runGlossator, scratchFile, type Figure } from "../kit.ts";
import { largeTexts, largeWorkspace } from "../large-corpus.ts";

const SIZES = [2000, 100_000, 1_000_000, 10_000_000];

export default function* commandLine(): Iterable<Figure> {
  for (const size of SIZES) {
    const [corpus, [text, translation]] = [largeWorkspace([size]), largeTexts(size)];
    const calls = {
      "annotate, translated CoNLL-U": ["annotate", corpus],
      ...(size < SIZES.at(-1)! && { "annotate, plain text alone": ["annotate", text] }),
      check: ["check", corpus],
      convert: ["convert", corpus, "--to", "igt", "--force"],
      phrases: ["phrases", corpus],
      align: ["align", text, translation],
    };
    for (const [name, args] of Object.entries(calls)) {
      const { cpuSeconds, peakMegabytes } = runGlossator(...args, "-o", scratchFile("result", ""));
      yield {
        measure: `${size.toLocaleString("en")} words: ${name}`,
        ours: `${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes} MB`,
      };
    }
  }
}
