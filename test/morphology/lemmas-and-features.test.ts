import { expect, test } from "vitest";
import { folderWith, glossator } from "../support/cli.ts";
import { column } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

/** One-word sentences, given as `form value` for this column, and then a sentence with no values. */
function treebank(index: number, decided: readonly string[], open: string) {
  const row = (id: number, form: string, value = "_") =>
    [String(id), form, ...Array(8).fill("_")].with(index, value).join("\t");
  const sentences = [
    ...decided.map((pair) => row(1, ...(pair.split(" ") as [string, string]))),
    open
      .split(" ")
      .map((form, at) => row(at + 1, form))
      .join("\n"),
  ];
  return { "words.conllu": sentences.map((rows) => `${rows}\n\n`).join("") };
}

function lemmas(decided: readonly string[], open: string) {
  const { stdout } = glossator(folderWith(treebank(2, decided, open)), "annotate", "words.conllu", "--layers", "lemma");
  return column(stdout, 2).slice(decided.length);
}

const STEMS = ["kol", "bim", "dew", "sar", "pak", "tun", "mel", "hob"];

test("a lemma follows the edit rule of words that end alike, and keeps a name's capitals", () => {
  const decided = STEMS.flatMap((stem) => [`${stem}issa ${stem}a`, `${stem}o ${stem}o`, `ge${stem}et ${stem}en`]);
  expect(lemmas(decided, "vuno ganissa gevaret McDonissa")).toEqual(["vuno", "gana", "varen", "McDona"]);
});

test("a project that marks compounds in its lemmas gets the mark between known parts", () => {
  const parts = ["kirja", "talo", "kauppa", "auto", "koulu", "ranta"];
  const compounds = parts.flatMap((left, at) => parts.slice(at + 1).map((right) => `${left}${right} ${left}#${right}`));
  expect(lemmas([...parts.map((part) => `${part} ${part}`), ...compounds], "rantakirja")).toEqual(["ranta#kirja"]);
});

test("features that were never decided together are offered together", async () => {
  const decided = STEMS.flatMap((stem) => [
    `an${stem}o Case=Nom|Number=Sing`,
    `an${stem}ix Case=Gen|Number=Sing`,
    `vu${stem}o Case=Nom|Number=Plur`,
    `an${stem}el Case=Dat|Number=Sing`,
    `vu${stem}el Case=Dat|Number=Plur`,
  ]);
  const server = await startServer(treebank(5, decided, "vuganel vuganix"), { layers: ["feats"] });
  const file = await server.open("words.conllu");
  expect(await file.suggested("feats", "vuganel")).toBe("Case=Dat|Number=Plur");
  expect(await file.hover("vuganix")).toMatch(/Case=Gen\|Number=Plur \d+%/);
});
