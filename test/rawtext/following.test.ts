import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { withValue } from "../../server/src/corpus/sentence.ts";
import { PlainFile } from "../../server/src/workspace/plain/plain-file.ts";
import { folderWith } from "../support/cli.ts";

/** A word that the test can tell from all others, whatever its spelling. */
interface Item {
  form: string;
  id?: string;
}

const spell = (lines: Item[][]) => lines.map((line) => `${line.map(({ form }) => form).join(" ")}\n`).join("");

async function opened(folder: string, text: string) {
  writeFileSync(join(folder, "story.xx.txt"), text);
  const file = new PlainFile(join(folder, "story.xx.txt"), text, { textLayout: "lines" });
  await file.syncCompanion(() => {});
  return file;
}

/** Decides every word that has an ID, with that ID as its note. */
async function annotated(lines: Item[][]) {
  const folder = folderWith();
  const file = await opened(folder, spell(lines));
  const decided = (at: number) =>
    lines[at].reduce((sentence, { id }, word) => withValue(sentence, word, "note", id), file.passages[at].sentence);
  file.store(new Map(file.passages.map((passage, at) => [passage, [decided(at)]])));
  await file.syncCompanion(() => {});
  return { folder, file };
}

function shown(file: PlainFile): Item[] {
  return file.passages.flatMap(({ sentence }) => sentence.words.map(({ form, values }) => ({ form, id: values.note })));
}

async function expectAllKept(folder: string, file: PlainFile, ids: string[]) {
  file.textSaved();
  await file.syncCompanion(() => {});
  const companion = ids.length > 0 ? readFileSync(join(folder, "story.xx.txt.conllu"), "utf8") : "";
  expect((companion.match(/(?<=Note=)\w+/g) ?? []).sort()).toEqual(ids.toSorted());
  expect(shown(await opened(folder, file.text))).toEqual(shown(file));
}

function withIds(lines: { forms: string[]; isDecided: boolean }[]): Item[][] {
  return lines.map(({ forms, isDecided }, line) =>
    forms.map((form, word) => ({ form, id: isDecided ? `w${line}x${word}` : undefined })),
  );
}

const idsOf = (lines: Item[][]) => lines.flat().flatMap(({ id }) => id ?? []);
const textsOf = (form: fc.Arbitrary<string>, minLength: number) =>
  fc
    .array(fc.record({ forms: fc.array(form, { minLength, maxLength: 8 }), isDecided: fc.boolean() }), {
      minLength: 1,
      maxLength: 6,
    })
    .map(withIds);

const KINDS = ["insert", "delete", "extend", "break", "join", "deleteLine", "addLine"] as const;
const edits = fc.array(fc.record({ kind: fc.constantFrom(...KINDS), line: fc.nat(), word: fc.nat() }), {
  maxLength: 8,
});

/** Changes the lines, and gives the same change as an editor would send it. */
function edit(lines: Item[][], { kind, line: anyLine, word: anyWord }: { kind: string; line: number; word: number }) {
  const line = anyLine % lines.length;
  const items = lines[line];
  const word = anyWord % items.length;
  const column = (words: number) => items.slice(0, words).reduce((total, { form }) => total + form.length + 1, 0);
  const [start, next, end] = [column(word), column(word + 1), column(items.length) - 1];
  const change = (from: number, to: number, newText: string, endLine = line) => ({
    range: { start: { line, character: from }, end: { line: endLine, character: to } },
    newText,
  });
  if (kind === "insert") return (items.splice(word, 0, { form: "fresh" }), change(start, start, "fresh "));
  if (kind === "extend") return ((items[word].form += "s"), change(next - 1, next - 1, "s"));
  if (kind === "delete" && word < items.length - 1) return (items.splice(word, 1), change(start, next, ""));
  if (kind === "break" && word > 0)
    return (lines.splice(line + 1, 0, items.splice(word)), change(start - 1, start, "\n"));
  if (kind === "join" && line < lines.length - 1)
    return (items.push(...lines.splice(line + 1, 1)[0]), change(end, 0, " ", line + 1));
  if (kind === "deleteLine" && lines.length > 1) return (lines.splice(line, 1), change(0, 0, "", line + 1));
  return (lines.splice(line, 0, [{ form: "quite" }, { form: "new" }]), change(0, 0, "quite new\n"));
}

test("through edits in the editor, each decision stays with its word, however often words repeat", async () => {
  const texts = textsOf(fc.constantFrom("ny", "dia", "tany", "𞤀𞤣"), 1);
  await fc.assert(
    fc.asyncProperty(texts, edits, async (given, steps) => {
      const lines = structuredClone(given);
      const { folder, file } = await annotated(lines);
      for (const step of steps) {
        file.change(edit(lines, step));
        expect(file.text).toBe(spell(lines));
        expect(shown(file)).toEqual(lines.flat());
      }
      await expectAllKept(folder, file, idsOf(given));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("after edits outside the editor, no decision is lost or on another word", async () => {
  const texts = textsOf(fc.stringMatching(/^[b-m]{5,8}$/), 5).filter((lines) => {
    const starts = lines.flat().map(({ form }) => form.slice(0, 4));
    return new Set(starts).size === starts.length;
  });
  let [found, remaining] = [0, 0];
  await fc.assert(
    fc.asyncProperty(texts, edits, async (given, steps) => {
      const lines = structuredClone(given);
      const { folder } = await annotated(lines);
      for (const step of steps.slice(0, 4)) edit(lines, step);
      const file = await opened(folder, spell(lines).replaceAll("\n", "\r\n"));
      const items = shown(file);
      items.forEach(({ id }, at) => expect([undefined, lines.flat()[at].id]).toContain(id));
      [found, remaining] = [found + idsOf([items]).length, remaining + idsOf(lines).length];
      await expectAllKept(folder, file, idsOf(given));
    }),
    { seed: 1, numRuns: 25 },
  );
  expect(found / remaining).toBeGreaterThan(0.95);
});

const line = (text: string, id?: string) => text.split(" ").map((form, at) => ({ form, id: id && id + at }));
const range = (from: number, to: number) => ({ start: { line: from, character: 0 }, end: { line: to, character: 0 } });

test("a sentence takes its decisions along when it is cut and pasted", async () => {
  const { file } = await annotated([line("ny alika mivovo", "a"), line("tonga izy")]);
  file.change({ range: range(0, 1), newText: "" });
  expect(file.problems).toMatchObject([{ code: "orphaned-decisions" }]);
  file.change({ range: range(1, 1), newText: "ny alika mivovo\n" });
  expect(shown(file)).toEqual([...line("tonga izy"), ...line("ny alika mivovo", "a")]);
  expect(file.problems).toEqual([]);
});

test("a deleted word gets its decision back when the deletion is undone", async () => {
  const { file } = await annotated([line("ny alika mivovo", "a")]);
  const [start, end] = [0, 3].map((character) => ({ line: 0, character }));
  file.change({ range: { start, end }, newText: "" });
  expect(file.problems[0].message).toMatch(/^"ny" is no longer/);
  file.change({ range: { start, end: start }, newText: "ny " });
  expect(shown(file)).toEqual(line("ny alika mivovo", "a"));
});

test("the decisions of a deleted sentence do not pass to its twin", async () => {
  const [first, middle, last] = [line("tonga izy"), line("lasa aho"), line("vita izany")];
  const { folder } = await annotated([first, line("amena tokoa", "a"), middle, line("amena tokoa"), last]);
  const file = await opened(folder, spell([first, middle, line("amena tokoa"), last]));
  expect(idsOf([shown(file)])).toEqual([]);
  expect(file.problems).toHaveLength(1);
});

test("decisions follow a change of spelling all through the text", async () => {
  const lines = [line("tongga ny alika", "a"), line("mingga ny saka", "b")];
  const { folder } = await annotated(lines);
  const file = await opened(folder, spell(lines).replaceAll("gg", "g"));
  expect(idsOf([shown(file)])).toEqual(idsOf(lines));
});

test("the decision on a deleted sentence does not land on a typed part of a longer word", async () => {
  const { file } = await annotated([[{ form: "pezi", id: "a" }], [{ form: "simo" }]]);
  const at = (line: number, character: number) => ({ line, character });
  file.change({ range: { start: at(0, 0), end: at(1, 0) }, newText: "" });
  file.change({ range: { start: at(0, 4), end: at(0, 4) }, newText: "pezi" });
  expect(shown(file)).toEqual([{ form: "simopezi", id: undefined }]);
});
