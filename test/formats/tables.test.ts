import { describe, expect, test } from "vitest";
import { filledValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { readDictionary } from "../../server/src/formats/resources/dictionary.ts";
import { readTagDictionary } from "../../server/src/formats/resources/tag-dictionary.ts";
import { readTagMap } from "../../server/src/formats/resources/tag-map.ts";
import { readSplits, readWordList } from "../../server/src/formats/word-lists.ts";
import { read } from "../exchange/support.ts";

type Table = readonly (readonly string[])[];

const joined = (rows: Table, separator: string, end = "\n") => rows.map((row) => row.join(separator) + end).join("");

/** The ways in which people and spreadsheets save one table. */
const SAVINGS: Record<string, (rows: Table) => string> = {
  tabs: (rows) => joined(rows, "\t"),
  "commas, from Excel": (rows) => `\uFEFF${joined(rows, ",", "\r\n")},,\r\n`,
  "semicolons that are declared": (rows) => `sep=;\n${joined(rows, ";", ";\n")}`,
  "quotes and spaces": (rows) =>
    joined(
      rows.map((row) => row.map((cell) => `"${cell}"`)),
      ", ",
    ),
  "quotes between tabs": (rows) =>
    joined(
      rows.map((row) => row.map((cell) => `"${cell}"`)),
      "\t",
      "\r",
    ),
  "a title and an empty first column": (rows) =>
    joined(
      [["My list"], [], ...rows].map((row) => ["", ...row]),
      ";",
    ),
  "the columns reversed": (rows) =>
    joined(
      rows.map((row) => row.toReversed()),
      "\t",
    ),
  "headings in capitals, twice": ([headings, ...rows]) =>
    joined(
      [0, 1].flatMap((at) => [headings.map((cell) => cell.toUpperCase()), rows[at]]),
      ",",
    ),
};

function shown(sentences: readonly Sentence[], ...fields: string[]) {
  return sentences.map(({ words, comments }) => [
    words.map((word) => [word.form, ...fields.map((field) => filledValue(word, field))].join("/")).join(" "),
    ...comments.map(({ key, value }) => `${key}=${value}`).sort(),
  ]);
}

describe.each([
  [
    "a dictionary",
    readDictionary,
    "word|translation|Remarks\nperro|big dog|old\nniño|boy|",
    [
      ["perro", "big dog"],
      ["niño", "boy"],
    ],
  ],
  [
    "a tag dictionary",
    readTagDictionary,
    "word|tags|Remarks\nwalk|N V|old\nthe|D|",
    [
      ["walk", ["N", "V"]],
      ["the", ["D"]],
    ],
  ],
  [
    "a tag map",
    readTagMap,
    "tag|upos\nNN|NOUN\nPRP$|PRON",
    new Map([
      ["NN", "NOUN"],
      ["PRP$", "PRON"],
    ]),
  ],
  [
    "a word list",
    readWordList,
    "word|count\n1990|1 200\ncats|3.0",
    [
      { word: "1990", count: 1200 },
      { word: "cats", count: 3 },
    ],
  ],
  [
    "a list of splits",
    readSplits,
    "word|morphs\ncats|cat s\nwalked|walk-ed",
    [
      ["cat", "s"],
      ["walk", "ed"],
    ],
  ],
  [
    "a sheet of sentences",
    (text: string) => shown(read("a.csv", text), "mgloss", "mpos"),
    "Text|Morphemes|Gloss|POS|French\nsulim|suli-m|bird-PL|n-sfx|oiseaux\n=ka ni|'=ka ni|'=1SG go|cl v|je vais",
    [
      ["sulim/bird-PL/n-sfx", "text=sulim", "text_fr=oiseaux"],
      ["=ka/=1SG/cl ni/go/v", "text==ka ni", "text_fr=je vais"],
    ],
  ],
])("%s", (_, reader, table, expected) => {
  test.each(Object.keys(SAVINGS))("saved with %s", (saving) => {
    expect(reader(SAVINGS[saving](table.split("\n").map((row) => row.split("|"))), "f")).toEqual(expected);
  });
});

test.each([
  [
    "CLDF's sources",
    "Primary_Text,Source\nni ka,smith2000[a long page]",
    ["ni ka", "Source=smith2000[a long page]", "text=ni ka"],
  ],
  ["a story's name", "Text,Sentence\nDog,ni ka su", ["ni ka su", "text=ni ka su", "Text_1=Dog"]],
  ["a language after its translation", "English,Kakabe\nI go,ni ka", ["ni ka", "text=ni ka", "text_en=I go"]],
  ["commas in a single column", "text\nni, ka", ["ni , ka", "text=ni, ka"]],
])("the text is found beside %s", (_, table, [words, ...comments]) => {
  expect(shown(read("a.csv", table))).toEqual([[words, ...comments.sort()]]);
});

test.each([
  ["Sentence,Word,Gloss,POS\n1,ni,1SG,pro\n1,ka,go,v\n2,su,dog,n"],
  ["Sentence ID,Word,Gloss,POS\ns1,ni,1SG,pro\n,ka,go,v\ns2,su,dog,n"],
  ["ID,Form,Gloss,Tag\n1,ni,1SG,pro\n2,ka,go,v\n1,su,dog,n"],
  ["Word\tGloss\tPOS\nni\t1SG\tpro\nka\tgo\tv\n\t\t\nsu\tdog\tn"],
])("a row for each word: %j", (table) => {
  expect(shown(read("a.csv", table), "mgloss", "upos").map(([words]) => words)).toEqual([
    "ni/1SG/pro ka/go/v",
    "su/dog/n",
  ]);
});

test.each(["a.labelled", "a.tsv"])("a heading and a spreadsheet's quotes are not words of %s", (file) => {
  expect(shown(read(file, 'word\ttag\n"so"\t"ADV"\n""""\tPUNCT\n'), "upos")[0][0]).toBe('so/ADV "/PUNCT');
});

test.each([
  [readDictionary, "casa grande big house\n", "f:1: spaces alone do not show where the translation starts"],
  [readDictionary, 'a,b\n"c,d\ne,"f" g\nh,i\n', "f:2: a quotation mark opens a cell and is never closed"],
  [
    (text: string) => read("f.csv", text),
    "text,gloss\nni,1SG\nka,#NAME?\n",
    "f.csv:3: a spreadsheet turned a cell into #NAME?",
  ],
  [(text: string) => read("f.labelled", text), "the;DET\n", "f.labelled:1: Put a tab"],
])("what cannot be read safely is refused: %#", (reader, text, message) => {
  expect(() => reader(text, "f")).toThrow(message);
});
