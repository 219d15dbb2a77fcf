import { expect, test } from "vitest";
import { readLexiconTable } from "../../server/src/formats/resources/lexicon-table.ts";

const CLEAN = "kola\tdog\tn\nkola\tfollow\tv\n-ta\tPL\tnum\n";

test("the rows of one form are the senses of one entry", () => {
  expect(readLexiconTable(CLEAN, "l.tsv")).toMatchObject([
    {
      forms: ["kola"],
      senses: [
        { gloss: "dog", category: "n" },
        { gloss: "follow", category: "v" },
      ],
    },
    { forms: ["-ta"], senses: [{ gloss: "PL" }] },
  ]);
});

test.each([
  ["a byte order mark, CRLF and empty rows", `\ufeff${CLEAN.replaceAll("\n", "\r\n\t\t\r\n")}`],
  ["semicolons", CLEAN.replaceAll("\t", ";")],
  ["a title, and a header in its own order", "My lexicon\nPOS,Gloss,Form\nn,dog,kola\nv,follow,kola\nnum,PL,-ta\n"],
  ["a suffix guarded from a spreadsheet", CLEAN.replace("-ta", "'-ta")],
])("%s: the same entries", (_, text) => {
  expect(readLexiconTable(text, "l.tsv")).toEqual(readLexiconTable(CLEAN, "l.tsv"));
});

test.each([
  [`${CLEAN}bimo\t\tn\n`, 'l.tsv:4: "bimo" has no gloss'],
  [CLEAN.replace("-ta", "#NAME?"), "l.tsv:3: a spreadsheet turned a cell into #NAME?"],
  ["\n", "l.tsv: this lexicon has no entries"],
])("a fault is named with its line", (text, message) => {
  expect(() => readLexiconTable(text, "l.tsv")).toThrow(message);
});
