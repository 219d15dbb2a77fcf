/** How many planted errors review finds, how much it cries wolf, and its speed and that of merging. */
import { readFileSync } from "node:fs";
import { withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { interlinear } from "../../server/src/formats/interlinear/interlinear.ts";
import { Random } from "../../server/src/models/math/random.ts";
import type { Options } from "../../server/src/protocol.ts";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { asConllu, largeWorkspace } from "../large-corpus.ts";
import { serveFile } from "../server.ts";
import { readTagged } from "../tagging/session.ts";
import { each, treebank } from "../tagging/treebanks.ts";

const TREEBANKS = ["de_pud", "fi_pud", "tr_pud", "wo_wtb", "bm_crb", "ug_udt"];
const SHARE_PLANTED = 1 / 50;

type Wrong = (sentence: number, word: number, value: string) => string | Promise<string>;

/** The share of planted errors among as many of the top doubts, in percent. */
async function shareFound(gold: readonly Sentence[], layer: string, wrong: Wrong): Promise<number> {
  const random = new Random(1);
  const planted = [...gold];
  for (const [at, { words }] of gold.entries()) {
    for (const [word, { values }] of words.entries()) {
      if (values[layer] && random.uniform() < SHARE_PLANTED)
        planted[at] = withValue(planted[at], word, layer, await wrong(at, word, values[layer]));
    }
  }
  const text = asConllu(planted);
  const goldLines = asConllu(gold).split("\n");
  const lines = new Set(text.split("\n").flatMap((line, at) => (line === goldLines[at] ? [] : at + 1)));
  const { stdout } = runGlossator(
    "review",
    scratchFile("corpus.conllu", text),
    "--layers",
    layer,
    "--top",
    String(lines.size),
  );
  return (
    (100 * [...stdout.matchAll(/^.*?\.conllu:(\d+):/gm)].filter(([, line]) => lines.has(Number(line))).length) /
    lines.size
  );
}

/** The value of a random word, where it differs. */
function anotherWords(gold: readonly Sentence[], layer: string): Wrong {
  const random = new Random(2);
  const values = gold.flatMap(({ words }) => words.flatMap((word) => word.values[layer] ?? []));
  return (_sentence, _word, value) => {
    let other = value;
    while (other === value) other = values[random.below(values.length)];
    return other;
  };
}

/** With the untouched treebank open: errors that the tagger would make, and the diagnostics for each 1,000 words. */
async function inEditor(gold: readonly Sentence[]): Promise<[found: number, diagnostics: number]> {
  const text = asConllu(gold);
  const { blocks } = new Document(conllu, text);
  const { request, uri, stop } = await serveFile(scratchFile("corpus.conllu", text));
  await request("glossator/review", { uri });
  const { sure } = await request<{ sure: number }>("glossator/question", { uri, kind: "errors", skipped: [] });
  const found = await shareFound(gold, "upos", async (sentence, word, value) => {
    const { layers } = await request<Options>("glossator/options", {
      uri,
      version: 1,
      selections: [blocks[sentence].layout().form(word)],
    });
    return layers[0].offers.find((offer) => offer.value !== value)!.value;
  });
  stop();
  return [found, (1000 * sure) / gold.flatMap(({ words }) => words).length];
}

function* atScale(): Iterable<Figure> {
  const tagged = runGlossator("annotate", largeWorkspace([250_000])).stdout.replace(/Auto=upos:\w+$/gm, "_");
  const base = scratchFile("base.conllu", tagged);
  const edited = (field: string, value: string, every: number): string =>
    scratchFile(
      "side.conllu",
      new Document(conllu, tagged).rewritten((sentence, { line }) => [
        line % every === 0 ? withValue(sentence, 0, field, value) : sentence,
      ]),
    );
  const runs = {
    review: runGlossator("review", base),
    merge: runGlossator("merge", base, edited("upos", "X", 2), edited("gloss", "x", 3)),
  };
  for (const [name, { wallSeconds, peakMegabytes }] of Object.entries(runs)) {
    yield {
      measure: `${name} on 250,000 words, s; MB`,
      ours: `${wallSeconds.toFixed(1)}; ${peakMegabytes}`,
      goal: name === "review" ? "30; 700" : "2; 700",
    };
  }
}

export default async function* review(): AsyncIterable<Figure> {
  const [random, editor] = [[] as number[], [] as number[][]];
  for (const gold of TREEBANKS.map((name) => readTagged(treebank(name), true))) {
    random.push(await shareFound(gold, "upos", anotherWords(gold, "upos")));
    editor.push(await inEditor(gold));
  }
  yield {
    measure: `Random tags found, %: ${TREEBANKS.join(" ")}`,
    ours: each(random),
    peer: "about 66, counts for each word",
    goal: "80",
  };
  yield { measure: "The tagger's second choices found, %", ours: each(editor.map(([found]) => found)) };
  yield {
    measure: "Diagnostics in 1,000 untouched words",
    ours: each(editor.map(([, diagnostics]) => diagnostics)),
    goal: "5",
  };
  const glossed = new Document(
    interlinear,
    readFileSync(dataPath("morphology/igt/lez.train.txt"), "utf8"),
  ).sentencesOrFail("lez");
  yield {
    measure: "Random glosses found in Lezgi, %",
    ours: await shareFound(glossed, "mgloss", anotherWords(glossed, "mgloss")),
  };
  yield* atScale();
}
