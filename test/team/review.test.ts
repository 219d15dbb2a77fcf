import { expect, test } from "vitest";
import type { Question } from "../../server/src/protocol.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

const NOUNS = ["mosi", "pela", "wena", "tiko", "suna", "loba", "kemu", "rafi"];
const VERBS = ["tulu", "runo", "sabe", "miru", "hopa", "dine", "gase"];
const CLEAN = NOUNS.flatMap((noun) => VERBS.map((verb) => `ka/DET ${noun}/NOUN ${verb}/VERB`)).join("\n");
const PLANTED = conllu(CLEAN.replace("pela/NOUN runo", "pela/VERB runo"));

test("a planted error comes first, with its place and evidence", () => {
  const { stdout } = glossator(folderWith({ "a.conllu": PLANTED }), "review", "a.conllu", "--top", "1");
  expect(stdout).toMatch(/^a\.conllu:52: “pela” has upos VERB, but NOUN seems likelier: .*not seen.*\n$/);
});

test("two spellings of one gloss are found, and a label that is nearly a common one", () => {
  const record = (text: string, glosses: string) => `\\t ${text.replaceAll("-", "")}\n\\m ${text}\n\\g ${glosses}\n\n`;
  const usual = VERBS.map((verb) => record(`mos-ik ${verb}`, `house-ERG ${verb}`)).join("");
  const folder = folderWith({
    "a.igt": usual + record("mos-ik ba", "huose-ERG go") + record("pel-ta bo", "dog-EGR see"),
  });
  const { stdout } = glossator(folder, "review", "a.igt", "--layers", "mgloss");
  expect(stdout).toMatch(/huose-ERG, but house-ERG .*“mos” is glossed house 7 times, and huose once/);
  expect(stdout).toMatch(/dog-EGR.*EGR is used only here, and ERG 8 times/);
});

test("in the editor it is a question and a quiet diagnostic, until someone says that it is right", async () => {
  const file = await (await startServer({ "a.conllu": PLANTED })).open("a.conllu");
  await file.request("glossator/review", { uri: file.uri });
  const ask = () =>
    file.request<{ question?: Question }>("glossator/question", { uri: file.uri, kind: "errors", skipped: [] });
  const { question } = await ask();
  expect(question).toMatchObject({
    position: file.at("pela\t_\tVERB"),
    answers: [{ title: "Change to NOUN" }, {}],
  });
  await expect.poll(() => file.diagnostics, { timeout: 20_000 }).toMatchObject([{ severity: 4, code: "likely-error" }]);

  await file.decide(question!.answers[1].intent, "pela\t_\tVERB");
  expect((await ask()).question?.id).not.toBe(question!.id);
  expect(glossator(folderWith({ "a.conllu": file.text }), "review", "a.conllu").stdout).not.toContain(
    "“pela” has upos VERB",
  );
});

test("a blind sample gets no suggestions, and is reported apart", async () => {
  const conventions = { "glossator.json": '{"blind": 0.5}' };
  const file = await (
    await startServer({ "a.conllu": conllu(CLEAN.replace(/\/[A-Z]+/g, "")), ...conventions })
  ).open("a.conllu");
  const helped = (await file.hints("upos")).length;
  expect(helped).toBeGreaterThan(3 * 15);
  expect(helped).toBeLessThan(3 * 41);
  const { stdout } = glossator(
    folderWith({ "a.conllu": conllu(CLEAN), ...conventions }),
    "review",
    "a.conllu",
    "--blind",
  );
  expect(stdout).toMatch(
    new RegExp(`blind, 100.0% .* of ${168 - helped} decisions .* with suggestions, 100.0% .* of ${helped} decisions`),
  );
});

test("check enforces the project's conventions", () => {
  const conventions = { labels: { upos: ["DET", "NOUN"] }, alphabet: "aikmos", translations: ["en"] };
  const folder = folderWith({
    "texts/a.conllu": conllu("ka/DET mosi/NOUN = the dog \n ka/PRON xi"),
    "glossator.json": JSON.stringify(conventions),
  });
  const { status, stdout } = glossator(folder, "check", "texts/a.conllu");
  expect([status, stdout.match(/\[.*\]/g)!.sort()]).toEqual([
    1,
    ["[missing-translation]", "[unknown-label]", "[unknown-letter]"],
  ]);
});

test.each([
  ['{"layer": ["upos"]}', /no setting "layer"/],
  ['{"layers": "upos"}', /"layers" must be of type array/],
  ['{"labels": {"UPOS": ["X"]}}', /no layer "UPOS"; the layers are .*upos/],
  ["{layers}", /not valid JSON/],
])("a fault in the conventions is named: %s", (text, message) => {
  const folder = folderWith({ "a.conllu": PLANTED, "glossator.json": text });
  expect(glossator(folder, "annotate", "a.conllu")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test("a word's other layers vouch for a rare tag, and speak against a slip", () => {
  const relations: Record<string, string> = { DET: "det", NOUN: "nsubj", VERB: "root" };
  const text = conllu(CLEAN.replace("pela/NOUN runo", "pela/VERB runo").replace("wena/NOUN sabe", "wena/VERB sabe"));
  const withSlipIn = (slipped: string) =>
    text.replace(
      /^(\d\t(\w+)\t_\t(\w+)\t_\t_\t_\t)_/gm,
      (_, start, form, tag) => start + relations[form === slipped ? "NOUN" : tag],
    );
  const worst = (slipped: string) =>
    glossator(folderWith({ "a.conllu": withSlipIn(slipped) }), "review", "a.conllu", "--layers", "upos", "--top", "1");
  for (const form of ["pela", "wena"]) expect(worst(form).stdout).toContain(`“${form}” has upos VERB`);
});
