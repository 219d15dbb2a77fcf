import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { toText } from "../../server/src/corpus/text.ts";
import { conllu as conlluFormat } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { interlinear } from "../../server/src/formats/interlinear/interlinear.ts";
import { upos } from "../../server/src/layers/tagging/tagger.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { alignByAgreement } from "../../server/src/models/translation/agreement.ts";
import { toBitext } from "../../server/src/models/translation/bitext.ts";
import { likelyTargets } from "../../server/src/models/translation/links.ts";
import { alignInParts } from "../../server/src/models/translation/parts.ts";
import { readPieces } from "../../server/src/workspace/disk.ts";
import { documentsIn } from "../../server/src/workspace/parts.ts";
import { takeSnapshot } from "../../server/src/workspace/snapshot.ts";
import { fromBytes, toBytes } from "../../server/src/workspace/training/bytes.ts";
import { sentencesFor } from "../../server/src/workspace/training/material.ts";
import { unpack } from "../../server/src/workspace/training/parcel.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";

test.each([
  [conlluFormat, `${conllu("a b c\nd/X e\nf")}# title\n\n${conllu("g h\ni\nj")}# end\n`],
  [interlinear, "\\t a b\n\\m a b\n\n\\t c\n\\l see\n\n\n\\t d e f\n"],
])("a file read in any pieces gives the blocks that it gives whole", async (format, text) => {
  const lines = text.split(/(?<=\n)/);
  const summary = ({ blocks }: Document) => blocks.map(({ line, text, sentence }) => ({ line, text, sentence }));
  const cuts = fc.array(fc.boolean(), { minLength: lines.length, maxLength: lines.length });
  const property = fc.asyncProperty(cuts, fc.nat(5), async (isCut, leastWords) => {
    const pieces = lines
      .map((line, at) => (isCut[at] ? `${line}|` : line))
      .join("")
      .split("|");
    const file = { path: "", head: text, pieces: () => pieces, whole: async () => text };
    const blocks = [];
    for await (const part of documentsIn(file, format, {}, leastWords)) {
      expect(part.blocks.some(({ sentence }) => sentence)).toBe(true);
      expect(part.blocks.at(-1)!.text).not.toContain("title");
      blocks.push(...summary(part));
    }
    expect(blocks).toEqual(summary(new Document(format, text)));
  });
  await fc.assert(property, { seed: 1 });
});

test.each(["\n", "\r\n", "\r"])("pieces end between lines, and never inside a character or %j", async (lineEnd) => {
  const text = `語𐐀${lineEnd}`.repeat(300_000);
  const pieces = [];
  for await (const piece of readPieces(join(folderWith({ "a.txt": text }), "a.txt"))) pieces.push(piece);
  expect(pieces.join("") === text).toBe(true);
  expect(pieces.length).toBeGreaterThan(5);
  expect(pieces.filter((piece) => piece !== "" && !(piece.startsWith("語") && piece.endsWith(lineEnd)))).toEqual([]);
});

test("annotate takes a long file in parts, and each learns from the decisions in the others", () => {
  const [count, words] = [5200, "ka mo ".repeat(50).trim()];
  const text = conllu(`${words}\n`.repeat(count) + "mo/VERB ka/ADJ\nka/ADJ mo/VERB\n".repeat(10));
  const folder = folderWith({ "a.conllu": `${text}1\tbroken\n` });
  const { stderr } = glossator(folder, "annotate", "a.conllu", "--method", "crf", "-o", "b.conllu");
  expect(stderr).toContain(`a.conllu:${text.split("\n").length}: This line has 2 of 10`);
  const result = readFileSync(join(folder, "b.conllu"), "utf8");
  expect(
    column(result, 3)
      .slice(0, 100 * count)
      .join(" ") === "ADJ VERB ".repeat(50 * count).trim(),
  ).toBe(true);
  expect(result.endsWith(text.slice(-500) + "1\tbroken\n")).toBe(true);
});

test("check finds faults far apart in a long file", () => {
  const text = conllu("a b c d e f g h i j\n".repeat(10_000));
  const folder = folderWith({ "a.conllu": text + conllu("k") });
  expect(glossator(folder, "check", "a.conllu").stdout).toMatch(/^a.conllu:130003: warning: .*non-unique-sent-id]\n$/);
});

test.each([
  ["next", "a.conllu"],
  ["review", "a.conllu"],
  ["cognates", "a.tsv"],
])("%s refuses at once a file that is too large to hold", (command, name) => {
  const folder = folderWith({ [name]: conllu("a b c\n".repeat(20_000)) });
  truncateSync(join(folder, name), 201e6);
  expect(glossator(folder, command, name)).toMatchObject({ status: 1, stderr: expect.stringContaining("200 MB") });
});

test("a text aligned in parts keeps each link, and each fixed link, in its own sentence", () => {
  const pairs = ["a b/x y", "b c/y z", "c a/z x", "a/x", "b/y", "c/z"].map((pair) => pair.split("/"));
  const [source, target] = [0, 1].map((side) =>
    toText([...pairs, ...pairs, ...pairs].map((pair) => pair[side].split(" "))),
  );
  const run = { random: new Random(1), report() {} };
  const links = alignInParts(alignByAgreement, toBitext(source, target), { fixed: new Map([[18, [1]]]) }, run, 15);
  const linked = Array.from(source.tokens, (_, token) => likelyTargets(links, token));
  expect(linked.toSpliced(18, 2)).toEqual(Array.from(source.tokens, (_, token) => [token]).toSpliced(18, 2));
  expect(linked[18]).toEqual([19]);
});

test("a result's arrays are read in place, whatever their alignment was", () => {
  const data = { odd: Int8Array.of(1, 2, 3), map: new Map([["a", Float64Array.of(1, 0.5, 2).subarray(1)]]) };
  const bytes = toBytes(data);
  const read = fromBytes(bytes) as typeof data;
  expect([[...read.odd], [...read.map.get("a")!]]).toEqual([
    [1, 2, 3],
    [0.5, 2],
  ]);
  expect(read.map.get("a")!.buffer).toBe(bytes.buffer);
});

test("a learner with too many labels gets runs from all over the corpus, and every new decision", async () => {
  const text = conllu(Array.from({ length: 4000 }, (_, at) => `${at}/NUM${" a/X".repeat(99)}`).join("\n"));
  const snapshot = await takeSnapshot([new Document(conlluFormat, text).blocks]);
  const isNew = ({ words }: Sentence) => words[0].form === "150";
  const given = unpack(await sentencesFor(upos.model, snapshot, { isWithheld: () => false, isNew }));
  const numbers = given.map(({ words }) => Number(words[0].form));
  expect(numbers).toEqual([...Array(4000).keys()].filter((at) => at % 200 < 100 || at === 150));
});
