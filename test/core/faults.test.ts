import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { demoCorpus } from "../../scripts/demo.ts";
import { Document } from "../../server/src/formats/document.ts";
import { FORMATS } from "../../server/src/formats/formats.ts";
import { Random } from "../../server/src/models/math/random.ts";
import { readCached, writeCached } from "../../server/src/workspace/training/cache.ts";
import { folderWith } from "../support/cli.ts";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const ONLY_TAGS = { layers: ["upos"], show: { mseg: false, mwe: false } };

test("a cached result comes back whole or not at all", async () => {
  const [folder, bytes] = [join(folderWith(), "cache"), Buffer.from("a result")];
  await writeCached(folder, "key", bytes);
  expect(await readCached(folder, "key")).toEqual(bytes);
  const stored = readFileSync(join(folder, "key"));
  for (const damaged of [stored.subarray(0, -1), stored.subarray(0, 2), Buffer.from(stored.with(6, 0))]) {
    writeFileSync(join(folder, "key"), damaged);
    expect(await readCached(folder, "key")).toBeUndefined();
  }
});

test("suggestions are the same with a cache that is new, full, damaged or unusable", async () => {
  const cacheFolder = join(folderWith(), "cache");
  const hintsWith = async (folder: string) => {
    const server = await startServer({ "a.conllu": demoCorpus() }, { ...ONLY_TAGS, cacheFolder: folder });
    const hints = await (await server.open("a.conllu")).hints("upos");
    expect(server.messages).toEqual([]);
    return hints;
  };
  const first = await hintsWith(cacheFolder);
  const cached = readdirSync(cacheFolder).map((name) => join(cacheFolder, name));
  expect(cached.length).toBeGreaterThan(0);
  expect(await hintsWith(cacheFolder)).toEqual(first);
  for (const path of cached) writeFileSync(path, Buffer.alloc(statSync(path).size, 7));
  expect(await hintsWith(cacheFolder)).toEqual(first);
  expect(await hintsWith(join(cached[0], "under a file"))).toEqual(first);
});

test("after random edits, accepts and undos, the suggestions equal those of a fresh start", async () => {
  const random = new Random(1);
  const forms = "ka mosi pela wena tulu runo zib".split(" ");
  const pick = <Item>(items: readonly Item[]) => items[random.below(items.length)];
  const text = conllu(Array.from({ length: 12 }, () => [0, 1, 2].map(() => pick(forms)).join(" ")).join("\n"));
  const server = await startServer({ "a.conllu": text }, ONLY_TAGS);
  const file = await server.open("a.conllu");
  const history = [text];
  for (let step = 0; step < 300; step++) {
    const form = pick([...file.text.matchAll(/^\d\t\w+\t/gm)])[0];
    const act = pick([
      () => file.decide({ kind: "acceptSentence" }, form),
      () => file.decide({ kind: "set", layer: "upos", value: pick(["NOUN", "VERB", "DET", ""]) }, form),
      () => file.setText(file.text.replace(form, `${form[0]}\t${pick(forms)}\t`)),
      () => file.setText(history.at(-2) ?? text),
    ]);
    await act();
    history.push(file.text);
    if (step % 100 === 50) await server.idle();
  }
  await file.setText(file.text + conllu(forms.join(" ")));
  await server.idle();
  const fresh = await (await startServer({ "a.conllu": file.text }, ONLY_TAGS)).open("a.conllu");
  expect(await file.hints("upos")).toEqual(await fresh.hints("upos"));
  expect((await file.hints("upos")).length).toBeGreaterThanOrEqual(forms.length);
  expect(new Document(FORMATS[0], file.text).sentencesOrFail("a.conllu")).toHaveLength(13);
});

test.each(FORMATS.map((format) => [format.name, format] as const))(
  "any text can be read as %s, and keeps its bytes",
  (_, format) => {
    const pieces = [
      "\n",
      "\r\n",
      "\n\n",
      "\t",
      " ",
      "1",
      "2",
      "1-2",
      "_",
      "#",
      "=",
      "-",
      "|",
      "(",
      ")",
      "a",
      "é",
      "𞤀",
      "\\t ",
      "\\m ",
      "\\g ",
      "\\tx ",
      "\t_".repeat(8),
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { size: "medium" }), (parts) => {
      const document = new Document(format, parts.join(""));
      for (const block of document.blocks) {
        for (const { line } of [...block.problems, ...block.check()])
          expect(line - block.line).toBeLessThan(block.lineCount);
        block.sentence?.words.forEach((_word, at) =>
          expect(block.layout().form(at).start.line).toBeGreaterThanOrEqual(block.line),
        );
      }
      expect(document.rewritten((sentence) => [{ ...sentence }])).toBe(parts.join(""));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);
