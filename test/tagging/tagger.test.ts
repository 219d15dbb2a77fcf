import { expect, test } from "vitest";
import { quietRun } from "../../server/src/models/run.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

/** A toy language with its verbs last, and its words in English, Spanish, French and a language with no tagger. */
const WORDS = {
  DET: ["ta the el le om"],
  NOUN: [
    "miro dog perro chien ulk",
    "salo horse caballo cheval erd",
    "peko teacher libro livre ast",
    "duno child gato chat ind",
  ],
  VERB: ["vesin sees come mange sibe", "lapin eats tiene prend robe", "gotin brings busca voit kabe"],
  PUNCT: [". . . . ."],
};
const OWN = [0, 1, 3, 4, 2, 5];
const TAGS = ["DET", "NOUN", "VERB", "DET", "NOUN", "PUNCT"] as const;
const [ENGLISH, SPANISH, FRENCH, OTHER] = [1, 2, 3, 4];

const { random } = quietRun(5);
const sentences = Array.from({ length: 40 }, () =>
  TAGS.map((tag) => WORDS[tag][random.below(WORDS[tag].length)].split(" ")),
);
const gold = sentences.flatMap(() => OWN.map((at) => TAGS[at]));

function translated(language: number, key: string) {
  const lines = sentences.map(
    (words) => `${OWN.map((at) => words[at][0]).join(" ")} = ${words.map((word) => word[language]).join(" ")}`,
  );
  return conllu(lines.join("\n")).replaceAll("# text_en", `# ${key}`);
}

function annotated(files: Record<string, string>, ...args: string[]) {
  const { stdout, stderr, status } = glossator(folderWith(files), "annotate", "a.conllu", ...args);
  expect([status, stderr]).toEqual([0, ""]);
  return stdout;
}

test.each([
  ["English", ENGLISH, "text_en"],
  ["Spanish", SPANISH, "text[spa]"],
  ["French", FRENCH, "text_fr"],
])("with no labels, tags come from a translation into %s", (_, language, key) => {
  expect(column(annotated({ "a.conllu": translated(language, key) }), 3)).toEqual(gold);
});

test("a translation that names no language is tagged only if it reads as a known one", () => {
  const english = translated(ENGLISH, "translation") + conllu("e = and it was").replace("text_en", "translation");
  expect(column(annotated({ "a.conllu": english }), 3).slice(0, -1)).toEqual(gold);
  const untranslated = translated(OTHER, "note");
  expect(column(annotated({ "a.conllu": translated(OTHER, "translation") }), 3)).toEqual(
    column(annotated({ "a.conllu": untranslated }), 3),
  );
});

test("a helper file teaches the tags of a translation in any language", () => {
  const helper = sentences.map((words) => words.map((word, at) => `${word[OTHER]}/${TAGS[at]}`).join(" "));
  const files = { "a.conllu": translated(OTHER, "text_sw"), "sw_x-ud-test.conllu": conllu(helper.join("\n")) };
  expect(column(annotated(files, "--helper", "sw_x-ud-test.conllu"), 3)).toEqual(gold);
});

test("one sentence shows how projected tags relate to the project's own", () => {
  const own = { DET: "ART", NOUN: "N", VERB: "V", PUNCT: "STOP" };
  let word = 0;
  const text = translated(ENGLISH, "text_en").replace(/^(\d\t\S+\t_\t_\t)_/gm, (row, start) =>
    word < TAGS.length ? `${start}${own[gold[word++]]}` : row,
  );
  expect(column(annotated({ "a.conllu": text }, "--layers", "xpos"), 4)).toEqual(gold.map((tag) => own[tag]));
});

test("a project that puts its own tags in the UPOS column is offered no others", () => {
  const text = conllu("ka/ART mosi/N tulu/V \n ka pela , 12 Dakar");
  expect(new Set(column(annotated({ "a.conllu": text }), 3))).toEqual(new Set(["ART", "N", "V"]));
});

test("with nothing to go on, marks, numbers and names are still told apart", () => {
  expect(column(annotated({ "a.conllu": conllu("mosi Dakar 1960 .") }), 3).slice(1)).toEqual(["PROPN", "NUM", "PUNCT"]);
});

test("labels that run in spans carry over unseen words, up to the next mark", () => {
  const word = () => Array.from({ length: 5 }, () => "aeioklmnst"[random.below(10)]).join("");
  const span = (label: string) =>
    [...Array.from({ length: 2 + random.below(5) }, word), "."].map((form) => [form, label]);
  const entries = Array.from({ length: 16 }, () => ["author", "title", "place"].flatMap(span));
  const lines = entries.map((entry, at) => entry.map((cells) => (at < 10 ? cells.join("\t") : cells[0])).join("\n"));
  const { stdout } = glossator(folderWith({ "a.labelled": lines.join("\n\n") }), "annotate", "a.labelled");
  const labels = stdout.split("\n").flatMap((line) => line.split("\t")[1] ?? []);
  expect(labels).toEqual(entries.flat().map(([, label]) => label));
});

test("the hover gives the link and the user's own decisions as reasons", async () => {
  const text = translated(ENGLISH, "text_en") + conllu("ta miro/NOUN \n miro/NOUN ta");
  const file = await (await startServer({ "a.conllu": text })).open("a.conllu");
  const hover = await file.hover("miro\t_\t_");
  expect(hover).toContain("aligned to 'dog', a noun");
  expect(hover).toContain("you tagged it NOUN 2 times");
});

test("the only tag used so far is not offered as a certainty", async () => {
  const file = await (await startServer({ "a.conllu": conllu("ka/ART mosi tulu") })).open("a.conllu");
  const [{ data }] = await file.hints("upos");
  expect(data.value).toBe("ART");
  expect(data.probability).toBeLessThan(0.7);
});

test("a fix re-decodes its neighbour, and a new tag is suggested before any refit", async () => {
  const taught = conllu("ka/DET lun/NOUN \n ti/PRON lun/VERB \n ko/DET lun/NOUN \n tu/PRON lun/VERB \n".repeat(2));
  const server = await startServer({ "a.conllu": taught + conllu("zib lun \n wem zib") });
  const file = await server.open("a.conllu");
  const tag = (value: string) => file.setText(taught + conllu(`zib/${value} lun \n wem zib`));
  const hints = async () => (await file.hints("upos")).map(({ data }) => data.value);
  await tag("DET");
  expect((await hints())[0]).toBe("NOUN");
  await tag("PRON");
  expect((await hints())[0]).toBe("VERB");
  await tag("CLITIC");
  expect((await hints()).at(-1)).toBe("CLITIC");
});
