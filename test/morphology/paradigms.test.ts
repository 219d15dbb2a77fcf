import { expect, test } from "vitest";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const STEMS = "walk jump talk look pull push kick lift paint print count climb burn turn call fill help hunt".split(
  " ",
);

test("a hover shows the attested forms of a word's stem, with their counts", async () => {
  const sentences = STEMS.map((stem) => `${stem} ${stem}s ${stem}ed ${stem}ing ${stem}ed`);
  const server = await startServer({ "a.conllu": conllu(sentences.join("\n")) }, { layers: ["mseg"] });
  const hover = await (await server.open("a.conllu")).hover("jumping\t");
  expect(hover).toContain("paradigm of jump");
  expect(hover).toMatch(/jump-ed *\| *2/);
  expect(hover).toContain("**jump-ing**");
});
