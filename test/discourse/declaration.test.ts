import { expect, test } from "vitest";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { miscOf, parsed } from "./fixture.ts";

const STORY = parsed("§ Mira/2/nsubj slept/0/root\nshe/2/nsubj woke/0/root");

test("the first bracket of a file brings the declaration, and a declared layout is kept to", async () => {
  const declaration = "# global.Entity = eid-etype-head-other";
  const annotated = (text: string) =>
    glossator(folderWith({ "a.conllu": text }), "annotate", "a.conllu", "--layers", "entity").stdout;
  expect(annotated(STORY).split("\n").slice(0, 3)).toEqual(["# newdoc id = d0", declaration, "# sent_id = 1"]);
  const other = annotated(`# global.Entity = eid-etype-infstat\n${STORY}`);
  expect([other.match(/global/g)?.length, miscOf(other, "she", "Entity")]).toEqual([1, ["(e1-)"]]);

  const text = `\uFEFF${STORY.replace(/# newdoc.*\n/, "")}`;
  const file = await (await startServer({ "a.conllu": text }, { layers: ["entity"] })).open("a.conllu");
  await file.acceptSentence("she\t");
  expect(file.text).not.toContain("global");
  await file.acceptSentence("Mira\t");
  expect(file.text.match(/^.?# global.*/gm)).toEqual([`\uFEFF${declaration}`]);
});
