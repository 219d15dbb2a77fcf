import { expect, test } from "vitest";
import { quietRun } from "../../server/src/models/run.ts";
import type { Table } from "../../server/src/layers/layer.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";

/** A toy language, each word with its English translation. */
const WORDS = {
  DET: ["ta the", "ku a"],
  NOUN: ["miro dog", "salo house", "peko table", "duno woman", "rato teacher", "nilo child"],
  VERB: ["vesin sees", "lapin eats", "gotin finds", "zumin brings"],
  PUNCT: [". ."],
};
const PATTERNS = ["DET NOUN VERB DET NOUN PUNCT", "DET NOUN VERB PUNCT"].map(
  (line) => line.split(" ") as (keyof typeof WORDS)[],
);

const { random } = quietRun(3);
const sentences = Array.from({ length: 60 }, (_, at) =>
  PATTERNS[at % 2].map((tag) => {
    const [form, english] = WORDS[tag][random.below(WORDS[tag].length)].split(" ");
    return { form, english, tag };
  }),
);
const gold = sentences.flat().map(({ tag }) => tag);
const corpusOf = (line: (words: (typeof sentences)[0]) => string, some = sentences) =>
  conllu(some.map(line).join("\n"));
const forms = (words: (typeof sentences)[0]) => words.map(({ form }) => form).join(" ");
const tagged = corpusOf((words) => words.map(({ form, tag }) => `${form}/${tag}`).join(" "));

const FILES = {
  "raw.conllu": corpusOf(forms),
  "translated.conllu": corpusOf((words) => `${forms(words)} = ${words.map(({ english }) => english).join(" ")}`),
  "done.conllu": corpusOf((words) =>
    ["ta/DET", ...words.slice(1).map(({ form, tag }) => `a${form}/${tag}`)].join(" "),
  ).replaceAll("a.", "."),
  "en_x-ud-test.conllu": corpusOf((words) => words.map(({ english, tag }) => `${english}/${tag}`).join(" ")),
  "dictionary.tsv": "ta\tDET\nku\tDET\nmiro\tNOUN\nsalo\tNOUN\npeko\tNOUN VERB\nvesin\tVERB\nlapin\tVERB\n.\tPUNCT\n",
  "prototypes.tsv": "DET\tta\nNOUN\tMiro salo\nVERB\tvesin\nPUNCT\t.\nINTJ\tabsent\n",
};

function tagsBy(...args: string[]) {
  const { stdout, stderr } = glossator(folderWith(FILES), "annotate", ...args, "--layers", "upos");
  expect(stderr).toBe("");
  return column(stdout, 3);
}

test.each([
  ["tnt", "raw.conllu --learn-from done.conllu"],
  ["em-hmm", "raw.conllu --dictionary dictionary.tsv"],
  ["contrastive", "raw.conllu --dictionary dictionary.tsv"],
  ["lda", "raw.conllu --dictionary dictionary.tsv"],
  ["prototypes", "raw.conllu --prototypes prototypes.tsv"],
  ["helpers", "raw.conllu --helper en_x-ud-test.conllu"],
  ["projection", "translated.conllu"],
  ["graph", "translated.conllu"],
])("%s tags words that it was not told about", (method, args) => {
  const right = tagsBy(...args.split(" "), "--method", method).filter((tag, at) => tag === gold[at]);
  expect(right.length).toBeGreaterThan(0.95 * gold.length);
});

test("prototypes of fields label whole stretches of a file with one word a line", () => {
  const pick = (words: string) => words.split(" ")[random.below(words.split(" ").length)];
  const [names, topics] = ["Ito Diallo Mamani Kaya Okoro", "tone verbs clitics vowels nouns stress"];
  const references = Array.from({ length: 40 }, () => [
    ...[pick(names), "and", pick(names), "."].map((word) => [word, "author"]),
    ...[pick(topics), "of", pick(topics), pick(topics), "."].map((word) => [word, "title"]),
  ]);
  const folder = folderWith({
    "references.tsv": references.map((words) => words.map(([word]) => `${word}\n`).join("")).join("\n"),
    "fields.tsv": "author\tIto and\ntitle\tof tone\n",
  });
  const { stdout } = glossator(
    folder,
    "annotate",
    "references.tsv",
    "--prototypes",
    "fields.tsv",
    "--method",
    "prototypes",
  );
  const words = (rows: string[][]) => rows.filter(([word]) => /\w/.test(word)).map((row) => row.slice(0, 2));
  expect(words(stdout.split("\n").map((line) => line.split("\t")))).toEqual(words(references.flat()));
});

test("a bare corpus shows word classes, and the words to name first, until a word is tagged", async () => {
  const server = await startServer({ "raw.conllu": FILES["raw.conllu"] });
  const file = await server.open("raw.conllu");
  const classOf = (word: string) => file.suggested("class", `\t${word}\t`);
  expect(await classOf("vesin")).toBe(await classOf("lapin"));
  expect(await classOf("vesin")).not.toBe(await classOf("miro"));
  expect(await file.hover("vesin\t")).toMatch(/Used like .*lapin/);
  const tables = await server.connection.sendRequest<Table[]>("glossator/tables", { uri: file.uri });
  const { columns, rows } = tables.find(({ title }) => title === "Words to name first")!;
  expect(columns).toEqual(["word", "count", "example"]);
  expect(rows).toContainEqual([".", 60, expect.stringMatching(/ \.$/)]);

  await file.acceptSentence("1\t");
  await server.idle();
  expect(await file.hints("class")).toEqual([]);
});

test("split finds that one tag hides two kinds of word", async () => {
  const server = await startServer(
    { "a.conllu": tagged.replaceAll("\tVERB\t", "\tNOUN\t") },
    { methods: { upos: "split" } },
  );
  const file = await server.open("a.conllu");
  const subclass = /Subclass NOUN-\d: (.*)/.exec((await file.hover("vesin\t"))!)![1];
  expect(subclass.trim().split(" ").sort()).toEqual(["gotin", "lapin", "vesin", "zumin"]);
});
