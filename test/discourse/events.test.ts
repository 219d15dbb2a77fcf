import { expect, test } from "vitest";
import type { Table } from "../../server/src/protocol.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { miscOf, parsed } from "./fixture.ts";

/** Each story tells of the selling before the weaving. */
const stories = (decision = "_") =>
  parsed(
    ["Mira", "Tesfa", "Ayla"]
      .flatMap((name, at) => [
        `§ ${name}/2/nsubj sold/0/root`,
        `earlier/3/advmod ${name}/3/nsubj wove/0/root/${at === 0 ? "_" : decision}`,
        `the/2/det thief/3/nsubj fled/0/root`,
        `guards/2/nsubj caught/0/root the/4/det thief/2/obj`,
      ])
      .join("\n"),
  );

function chainsOf(text: string) {
  const { stdout } = glossator(folderWith({ "a.conllu": text }), "chains", "a.conllu");
  return stdout.match(/^\d+\t[^\t]+/gm)?.sort();
}

test("chains follow protagonists, in the order of the text until decisions say otherwise", () => {
  const chase = "3\tfled.subject → caught.object";
  expect(chainsOf(stories())).toEqual([chase, "3\tsold.subject → wove.subject"]);
  expect(chainsOf(stories("EventOrder=before:sold"))).toContain("3\twove.subject → sold.subject");
});

test("the order of two events is suggested, stored, learned from and drawn", async () => {
  const server = await startServer({ "a.conllu": stories() }, { layers: ["order"] });
  const file = await server.open("a.conllu");
  const suggested = async () => (await file.hints("order")).map(({ data }) => data.value);
  expect((await suggested()).slice(0, 2)).toEqual(["after:sold", "after:fled"]);
  await file.decide({ kind: "action", id: "order.set", answer: "before:sold" }, "wove\t");
  expect(miscOf(file.text, "wove", "EventOrder")).toEqual(["before:sold", undefined, undefined]);
  expect((await suggested()).slice(0, 2)).toEqual(["after:fled", "before:sold"]);
  await server.idle();
  expect((await suggested()).slice(0, 2)).toEqual(["after:fled", "before:sold"]);
  const tables = await server.connection.sendRequest<Table[]>("glossator/tables", { uri: file.uri });
  const graph = tables.flatMap(({ graphs = [] }) => graphs).find(({ nodes }) => nodes[0].label === "wove.subject");
  expect([graph?.arrows, graph?.nodes[0].examples[0]]).toEqual([
    [[0, 1]],
    { words: ["earlier", "Mira", "wove"], verb: 2 },
  ]);
});
