import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Document } from "../../server/src/formats/document.ts";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { converterNamed } from "../../server/src/formats/exchange/converters.ts";
import { formsOf } from "../../server/src/formats/exchange/sentences.ts";
import { synchronize, type Wishes } from "../../server/src/formats/exchange/synchronize.ts";
import { formatOf } from "../../server/src/formats/formats.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";
import { read, write } from "./support.ts";

const STORY = String.raw`\t sulim karet
\m suli-m kar-et
\g bird-PL sing-PRS
\l Birds sing.
\source_id 00000000-0000-0000-0000-000000000001

\t ewa nomi
\l Alas, old.
\source_id 00000000-0000-0000-0000-000000000002
`;

const RECORDING = `<ANNOTATION_DOCUMENT><HEADER/>
<TIME_ORDER><TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="5"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="90"/></TIME_ORDER>
${[
  ["gesture", "a1", "waves"],
  ["Ana", "a2", "sulim karet"],
  ["Bo", "a3", "Birds sing."],
]
  .map(
    ([tier, id, text]) => `<TIER TIER_ID="${tier}" LINGUISTIC_TYPE_REF="any"><ANNOTATION>
<ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2"><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE>
</ALIGNABLE_ANNOTATION></ANNOTATION></TIER>`,
  )
  .join("")}
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="any"/></ANNOTATION_DOCUMENT>`;

/** A source and its import, either of which a test can edit. */
function linked(sourceFormat: string, corpusFormat = "igt") {
  const file = `story.${sourceFormat}`;
  const source = write(read("story.igt", STORY), sourceFormat).text;
  const corpus = write(read(file, source), corpusFormat, true).text;
  const pair = {
    source,
    corpus,
    base: corpus,
    edit(side: "source" | "corpus", from: string | RegExp, to: string) {
      expect(pair[side]).toMatch(from);
      pair[side] = pair[side].replace(from, to);
    },
    sync(wishes: Partial<Wishes> = {}) {
      const notes = new Notes();
      const formats = { corpusFormat: converterNamed(corpusFormat)!, sourceFormat: converterNamed(sourceFormat)! };
      const document = new Document(formatOf(`a.${corpusFormat}`, pair.corpus)!, pair.corpus);
      Object.assign(
        pair,
        synchronize({ ...pair, ...formats, corpus: document }, { writesBack: true, ...wishes }, { file, notes }),
      );
      return notes.lines.join("\n");
    },
    glosses: (side: "source" | "corpus") =>
      read(side === "source" ? file : `a.${corpusFormat}`, pair[side])
        .flatMap(({ words }) => words.map(({ values }) => values.mgloss ?? "_"))
        .join(" "),
  };
  return pair;
}

describe.each(["eaf", "flextext"])("a linked %s file", (format) => {
  test.each(["igt", "conllu", "toolbox"])("with no change on either side, nothing changes (%s)", (corpusFormat) => {
    const pair = linked(format, corpusFormat);
    const { source, corpus } = pair;
    expect(pair.sync()).toBe("");
    expect(pair).toMatchObject({ source, corpus });
  });

  test.each(["igt", "conllu"])("edits on both sides meet, even in one sentence (%s)", (corpusFormat) => {
    const pair = linked(format, corpusFormat);
    pair.edit("corpus", "bird-PL", "fowl-PL");
    pair.edit("source", ">sing<", ">call<");
    pair.edit("source", "Alas, old.", "Oh, old.");
    const { source } = pair;
    pair.sync({ writesBack: false });
    expect([pair.glosses("corpus"), pair.source]).toEqual(["fowl-PL call-PRS _ _", source]);
    expect(pair.corpus).toContain("Oh, old.");
    pair.sync();
    expect(pair.glosses("source")).toBe("fowl-PL call-PRS _ _");
    expect(pair.sync()).toBe("");
  });

  test("a new analysis, a new split and a new translation are written back", () => {
    const pair = linked(format);
    pair.edit("corpus", "\\t ewa nomi", "\\t ewa nomi\n\\m ewa no-mi\n\\g alas old-SG");
    pair.edit("corpus", "suli-m kar-et\n\\g bird-PL sing-PRS", "suli-m karet\n\\g bird-PL sing");
    pair.edit("corpus", "Birds sing.", "They sing.");
    pair.sync();
    expect(pair.glosses("source")).toBe("bird-PL sing alas old-SG");
    expect(pair.source).not.toMatch(/PRS|Birds sing/);
    expect(pair.source).toContain("They sing.");
  });

  test("a morpheme that has no gloss yet is written back once", () => {
    const pair = linked(format);
    pair.edit("corpus", "kar-et", "kar-et-i");
    pair.edit("corpus", "suli-m", "suli-m-a");
    pair.edit("corpus", "bird-PL sing-PRS", "bird sing-PRS-Q");
    expect(pair.sync()).toContain("Written back");
    expect(pair.sync()).toBe("");
  });

  test("a conflict leaves each side its own version until one is preferred", () => {
    const pair = linked(format);
    pair.edit("corpus", "bird-PL", "fowl-PL");
    pair.edit("source", ">bird<", ">hen<");
    for (let time = 0; time < 2; time++) expect(pair.sync()).toContain('is "fowl-PL" here and "hen-PL" there');
    expect([pair.glosses("corpus"), pair.glosses("source")]).toEqual(["fowl-PL sing-PRS _ _", "hen-PL sing-PRS _ _"]);
    pair.sync({ prefer: "ours" });
    expect(pair.glosses("source")).toBe("fowl-PL sing-PRS _ _");
  });

  test("a word respelled there keeps what was decided here", () => {
    const pair = linked(format);
    pair.edit("corpus", "\\t ewa nomi", "\\t ewa nomi\n\\g _ old");
    pair.edit("source", /nomi</g, "noomi<");
    pair.sync({ writesBack: false });
    expect(pair.corpus).toContain("\\t ewa noomi\n\\g _ old");
  });

  test("a word split here is split there, but a shortened sentence is not written back", () => {
    const pair = linked(format);
    pair.edit("corpus", "\\t ewa nomi", "\\t ewa no mi");
    pair.edit("corpus", / (karet|kar-et|sing-PRS)$/gm, "");
    expect(pair.sync()).toContain("Not written back");
    expect(read(`a.${format}`, pair.source).map(formsOf)).toEqual([
      ["sulim", "karet"],
      ["ewa", "no", "mi"],
    ]);
  });

  test("sentences come and go with the source, unless they were worked on here", () => {
    const pair = linked(format);
    const [first, second] = read("story.igt", STORY);
    const added = read("story.igt", "\\t tola\n")[0];
    pair.source = write([first, added], format).text;
    pair.sync();
    expect(read("a.igt", pair.corpus).map(formsOf)).toEqual([first, added].map(formsOf));
    pair.edit("corpus", "\\t tola", "\\t tola\n\\g sun");
    pair.source = write([second, first], format).text;
    expect(pair.sync()).toContain("Kept here");
    expect(read("a.igt", pair.corpus).map(formsOf)).toEqual([second, first, added].map(formsOf));
  });

  test("suggestions are written back only on request, and then marked", () => {
    const pair = linked(format);
    pair.edit("corpus", "\\t ewa nomi", "\\t ewa nomi\n\\m ewa _\n\\g alas _\n\\auto mseg:ewa,mgloss:alas _");
    pair.sync();
    expect(pair.source).not.toContain(">alas<");
    pair.sync({ wantsAutomatic: true });
    expect(read(`a.${format}`, pair.source)[1].words[0].automatic).toEqual({ mseg: "ewa", mgloss: "alas" });
  });
});

test("a folder's tier choice is used, and writing back adds tiers, keeps the rest and leaves a backup", () => {
  const folder = folderWith({
    "a.eaf": RECORDING,
    "glossator.json": '{"tiers": {"text": "Ana", "translation": "Bo"}}',
  });
  const text = (name: string) => readFileSync(join(folder, name), "utf8");
  expect(glossator(folder, "convert", "a.eaf", "--to", "igt", "-o", "a.igt").stderr).toContain(
    "Tiers left out: gesture",
  );
  writeFileSync(join(folder, "a.igt"), text("a.igt").replace("\\l Birds", "\\m suli-m _\n\\g bird-PL _\n\\l Birds"));
  expect(glossator(folder, "write-back", "a.igt").status).toBe(0);
  expect(text("a.eaf.1.bak")).toBe(RECORDING);
  expect(text("a.eaf")).toMatch(/TIME_VALUE="90"[^]*waves[^]*Birds sing[^]*>-m<[^]*>PL</);
  expect(glossator(folder, "write-back", "a.igt").stderr).toBe("Nothing has changed\n");
});

test("the editor imports with chosen tiers, copies a sentence and exports", async () => {
  const server = await startServer({ "a.eaf": RECORDING });
  const ask = (method: string, params: object) => server.connection.sendRequest(`glossator/${method}`, params);
  const text = (name: string) => readFileSync(join(server.folder, name), "utf8");
  const tiers = { text: "Ana", translation: "Bo" };
  expect(await ask("tierOffer", { uri: server.uriOf("a.eaf"), tiers })).toMatchObject({
    tiers: [{ sample: "waves" }, {}, {}],
  });
  await ask("import", { source: server.uriOf("a.eaf"), target: server.uriOf("a.igt"), tiers });
  expect(JSON.parse(text("glossator.json"))).toEqual({ tiers });

  const file = await server.open("a.igt", "interlinear");
  expect(await ask("copy", { ...file.place("karet"), format: "expex" })).toMatchObject({
    text: expect.stringContaining("\\gla sulim karet //"),
  });
  const exported = (withSuggestions: boolean) =>
    ask("export", { uri: file.uri, to: "igt", target: server.uriOf("b.out"), withSuggestions });
  await exported(false);
  expect(text("b.out")).toBe(file.text);
  await exported(true);
  expect(text("b.out")).toMatch(/^\\auto /m);
  await expect(ask("synchronize", { uri: server.uriOf("b.out"), writesBack: true })).rejects.toThrow("not linked");
});
