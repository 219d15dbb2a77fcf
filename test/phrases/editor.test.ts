import { expect, test } from "vitest";
import type { DocumentHighlight, Location } from "vscode-languageserver-protocol";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";
import { cupt, linesWith, translated } from "./fixture.ts";

const LINES = linesWith(["tsy _ intsony"], 300);
const ONLY_PHRASES = { layers: [], show: { upos: false, mseg: false } };

async function opened(name: string, text: string, settings: object = ONLY_PHRASES) {
  const server = await startServer({ [name]: text }, settings);
  const file = await server.open(name);
  const at = (piece: string) => ({ position: file.at(piece) });
  return {
    server,
    file,
    act: (id: string, ...pieces: string[]) => file.decide({ kind: "action", id: `mwe.${id}` }, ...pieces),
    lit: async (piece: string) =>
      (await file.request<DocumentHighlight[] | null>("textDocument/documentHighlight", at(piece)))?.length ?? 0,
    references: (piece: string) =>
      file.request<Location[]>("textDocument/references", { ...at(piece), context: { includeDeclaration: true } }),
  };
}

test("a discovered phrase is highlighted and explained, in a new sentence too, with no hints", async () => {
  const { file, lit } = await opened(
    "a.conllu",
    conllu(LINES.map((line) => `${line} = ${translated(line)}`).join("\n")),
  );
  const hover = await file.hover("tsy\t");
  expect(hover).toContain("tsy __ intsony");
  expect(hover).toContain("Found 30 times");
  expect(hover).toMatch(/Translated as: no __ more/);
  expect(hover).toMatch(/In the gap: w\d+/);
  expect(await file.hints("mwe")).toEqual([]);
  await file.setText(file.text + conllu("Tsy mandeha intsony"));
  expect(await lit("Tsy\t")).toBe(2);
});

test("rejections last, here or throughout, and undoing one brings the phrase back", async () => {
  const { file, act, lit, server } = await opened(
    "a.conllu",
    conllu(["Tsy x intsony", "TSY y intsony", ...LINES].join("\n")),
  );
  await act("reject", "Tsy\t");
  expect(file.text).toContain("Rejected=mwe:@+2");
  await server.idle();
  expect([await lit("Tsy\t"), await lit("TSY\t")]).toEqual([0, 2]);
  const before = file.text;
  await act("rejectAll", "TSY\t");
  expect(await lit("tsy\t")).toBe(0);
  expect(await (await opened("a.conllu", file.text)).lit("tsy\t")).toBe(0);
  await file.setText(before);
  expect(await lit("tsy\t")).toBe(2);
});

test("a pattern is accepted throughout, and its occurrences are listed", async () => {
  const { file, act, references } = await opened("a.conllu", conllu(LINES.join("\n")));
  const listed = await references("tsy\t");
  expect(listed.length).toBeGreaterThanOrEqual(30);
  await act("acceptAll", "tsy\t");
  expect(file.text.match(/Expr=1\n/g)).toHaveLength(60);
  expect(await references("tsy\t")).toEqual(listed);
});

test("marking, reshaping and removing edit the codes, and teach at once", async () => {
  const { file, act } = await opened("a.cupt", cupt(["she took a long walk home", "we TOOK that walk"]), {});
  const codes = () => column(file.text, 10).join(" ");
  const mark = (answer: string, ...pieces: string[]) =>
    file.decide({ kind: "action", id: "mwe.mark", answer }, ...pieces);
  expect((await mark("two words", "took", "walk")).notice).toMatch(/cannot hold a space/);
  await mark("LVC", "took", "walk");
  expect(codes()).toBe("_ 1:LVC _ _ 1 _ _ _ _ _");
  expect(await file.suggested("mwe", "TOOK")).toBe("LVC@+2");
  await file.acceptSentence("TOOK");
  expect(codes()).toBe("_ 1:LVC _ _ 1 _ * 1:LVC * 1");
  await act("add", "she");
  expect(codes()).toBe("1:LVC 1 _ _ 1 _ * 1:LVC * 1");
  await act("drop", "she");
  await mark("VID", "walk", "home");
  expect(codes()).toBe("* 1:LVC _ _ 1;2:VID 2 * 1:LVC * 1");
  await act("remove", "took");
  expect(codes()).toBe("* * _ _ 2:VID 2 * 1:LVC * 1");
});
