import { expect, test } from "vitest";
import { withValue } from "../../server/src/corpus/sentence.ts";
import { Document } from "../../server/src/formats/document.ts";
import { labelledWords } from "../../server/src/formats/labelled-words.ts";
import { readPrototypes } from "../../server/src/formats/resources/prototypes.ts";
import { readTagDictionary } from "../../server/src/formats/resources/tag-dictionary.ts";
import { readTagMap } from "../../server/src/formats/resources/tag-map.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";

test.each([
  "NOUN\tdog cat\nPUNCT\t, #\n",
  "\uFEFFlabel\twords\r\n# mine\r\n\r\nNOUN\tdog, cat\r\n\t\r\nPUNCT\t, #",
  'NOUN\t"dog"\tcat\t\nPUNCT\t,\nPUNCT\t#\n',
  "NOUN    dog cat\nPUNCT   , #\n",
])("prototypes read alike however they were typed: %j", (text) =>
  expect(readPrototypes(text, "p")).toEqual([
    ["NOUN", ["dog", "cat"]],
    ["PUNCT", [",", "#"]],
  ]),
);

test.each(['#\tSYM\n"\tPUNCT\n"\tX\n', '#,SYM\n"""",PUNCT X\n'])("# and quotation marks can be words: %j", (text) =>
  expect(readTagDictionary(text, "d")).toEqual([
    ["#", ["SYM"]],
    ['"', ["PUNCT", "X"]],
  ]),
);

test.each([
  [readPrototypes, "NOUN\tdog\nVERB run\n", 'f:2: the label "VERB run" has no words after a tab'],
  [readPrototypes, "NOUN\t\n", 'f:1: the label "NOUN" has no words'],
  [readPrototypes, "dog cat\tNOUN\n", 'f:1: the label "dog cat" has a space'],
  [readPrototypes, "\n", "f: this file has no entries"],
  [readTagDictionary, "\n\tNOUN\n", "f:2: there is no word before the tab"],
  [readTagMap, "NN\tNOUN\nNN\tVERB\n", "f:2: the tag NN is mapped to both NOUN and VERB"],
])("a faulty list gets its line and cause: %#", (read, text, message) =>
  expect(() => read(text, "f")).toThrow(message),
);

test("labelling a word changes no other byte", () => {
  const text = "\uFEFF# source = notes\r\n#\tsign\t\r\n1\r\nNew York\t_\r\n\r\n\r\nlast";
  const document = new Document(labelledWords, text);
  expect(document.sentencesOrFail("f").map(({ words }) => words.map(({ form }) => form))).toEqual([
    ["#", "1", "New York"],
    ["last"],
  ]);
  const labelled = document.rewritten((sentence) => [withValue(sentence, sentence.words.length - 1, "xpos", "place")]);
  expect(labelled).toBe(text.replace("York\t_", "York\tplace").replace("last", "last\tplace"));
});

test("a space in place of the tab is reported, not read as part of the word", () =>
  expect(() => new Document(labelledWords, "a\tX\nb Y\n").sentencesOrFail("f")).toThrow("f:2: Put a tab"));

test("map-tags converts tags, and stops at one that the map lacks", () => {
  const folder = folderWith({
    "a.conllu": conllu("dogs/NNS bark/VBP loudly"),
    whole: "NNS\tNOUN\nVBP\tVERB\n",
    part: "NNS\tNOUN\n",
  });
  const { stdout } = glossator(folder, "map-tags", "a.conllu", "--map", "whole", "--from", "upos", "--to", "xpos");
  expect([column(stdout, 3), column(stdout, 4)]).toEqual([
    ["NNS", "VBP", "_"],
    ["NOUN", "VERB", "_"],
  ]);
  expect(glossator(folder, "map-tags", "a.conllu", "--map", "part", "--from", "upos")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: "a.conllu:4: the tag VBP is not in part\n",
  });
});
