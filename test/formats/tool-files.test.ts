import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withValue } from "../../server/src/corpus/sentence.ts";
import { translationsOf } from "../../server/src/corpus/translations.ts";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { converterFor } from "../../server/src/formats/exchange/converters.ts";
import { flextext } from "../../server/src/formats/exchange/flex/flextext.ts";
import { readLexicon } from "../../server/src/formats/exchange/read-lexicon.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { read, roundTrip, write } from "../exchange/support.ts";

test.each([
  ["tabs after the markers", "a.txt", "\\ref\t1\n\\tx\tsulim\n\\mb\tsuli -m\n\\ge\tbird -PL\n\\ft\tBirds.\n"],
  [
    "other markers",
    "a.db",
    "\\_sh v3.0  400  Text\n\\ref 1\n\\tx sulim\n\\mr suli -m\n\\gl bird -PL\n\n\\fte Birds.\n",
  ],
  [
    "ELAN's markers",
    "a.sfm",
    "\\ref 1\n\\ELANBegin 0.5\n\\ELANEnd 2\n\\tx sulim\n\\mb suli -m\n\\ge bird -PL\n\\ft Birds.\n",
  ],
])("a Toolbox text with %s", (_, file, text) => {
  const [sentence] = read(file, text);
  expect([sentence.words[0].values, translationsOf(sentence)[0].text]).toEqual([
    { mseg: "suli-m", mgloss: "bird-PL" },
    "Birds.",
  ]);
});

test("a Toolbox text whose text has another marker is told how to name it", () => {
  expect(() => read("a.txt", "\\_sh v3.0  400  Text\n\\ref 1\n\\or sulim\n")).toThrow(
    '{ "markers": { "form": "NAME" } }',
  );
});

test("a remark with as many words as its sentence does not come back as a tier", () => {
  const [{ words, comments }] = roundTrip(read("a.csv", "text,Phonetic\nni ka,nĩ ga\n"), "igt");
  expect([words.map(({ misc }) => misc), comments]).toEqual([
    [undefined, undefined],
    [{ key: "Phonetic", value: "nĩ ga" }],
  ]);
});

test.each([
  ["ner.conll", "EU\tB-ORG\nrejects\tO\n", "labels"],
  ["tree.mrg", "(S (NP (DT a)))\n", "brackets"],
  ["words.db", "\\lx\tsuli\n", "toolbox-lexicon"],
  ["examples.csv", "ID,Primary_Text\n1,a\n", "cldf"],
])("%s is told by its content", (file, text, format) => expect(converterFor(file, text).name).toBe(format));

test("bracketed trees are converted", () => {
  const tree = read("a.mrg", "(S (NP (DT the) (NN dog))\n   (VP (VBZ barks)))\n");
  expect(write(tree, "brackets").text).toBe("(S (NP (DT the) (NN dog)) (VP (VBZ barks)))\n");
  expect(write(tree, "tagged").text).toBe("the/DT dog/NN barks/VBZ\n");
});

test("CoNLL-U gets identifiers that are unique and have no spaces, and CUPT its source", () => {
  const sentences = read("a.csv", "id,text\nstory 1,ni\nstory 1,ka\n");
  expect(write(sentences, "cupt").text.match(/(?<=sent_id = ).*/g)).toEqual([
    "story_1",
    ". . story_1",
    "story_1-2",
    ". . story_1-2",
  ]);
});

test("CUPT spells out the words that are in no expression", () => {
  const row = (id: string, form: string, misc = "_") => `${id}\t${form}${"\t_".repeat(7)}\t${misc}\n`;
  const text = `# done = mwe\n${row("1-2", "du")}${row("1", "de", "Expr=1:X")}${row("2", "le", "Expr=1")}${row("3", "a")}`;
  const written = write(read("a.conllu", text), "cupt").text;
  expect(written.match(/\S+\t\S+$/gm)).toEqual(["_\t*", "_\t1:X", "_\t1", "_\t*"]);
});

test("bracketed trees go to CoNLL-U Plus and come back", () => {
  const tree = "(S (NP (DT the) (NN dog)) (VP (VBZ barks)))\n";
  expect(write(roundTrip(read("a.mrg", tree), "conllup"), "brackets").text).toBe(tree);
});

test("a LIFT entry is read in the usual writing system, past recordings and annotations", () => {
  const form = (lang: string, text: string, name = "form") =>
    `<${name} lang="${lang}"><text>${text}</text><annotation name="by"><form lang="en"><text>x</text></form></annotation></${name}>`;
  const entry = (forms: string, glosses: string) =>
    `<entry><lexical-unit>${forms}</lexical-unit><sense>${glosses}</sense></entry>`;
  const lift = [
    entry(
      form("abc-Zxxx-x-audio", "1.wav") + form("abc-fonipa", "sũli") + form("abc", "suli"),
      form("fr", "oiseau", "gloss") + form("en", "bird", "gloss"),
    ),
    entry(form("abc", "kar"), form("en", "sing", "gloss")),
  ];
  expect(readLexicon(`<lift>${lift.join("")}</lift>`, "a.lift")).toMatchObject([
    { forms: ["suli"], senses: [{ gloss: "bird" }] },
    { forms: ["kar"], senses: [{ gloss: "sing" }] },
  ]);
});

test("a Toolbox lexicon may be glossed only in the national language", () => {
  expect(readLexicon("\\lx suli\n\\gn oiseau\n", "a.db")).toMatchObject([{ senses: [{ gloss: "oiseau" }] }]);
});

const FLEX = `<document><interlinear-text><paragraphs><paragraph><phrases>
<phrase speaker="A&#10;B">
  <words>
    <word><item type="txt" lang="abc">ni</item><item type="txt" lang="abc-fonipa">nĩ</item></word>
  </words>
  <item type="gls" lang="zh-Hans-CN"><run>I</run><run ws="en">, too</run></item>
</phrase></phrases></paragraph></paragraphs></interlinear-text></document>`;

test("FLEx's further writing systems are reported, and its long language codes are known", () => {
  const notes = new Notes();
  expect(translationsOf(read("a.flextext", FLEX, { notes })[0])).toEqual([{ language: "zh-Hans-CN", text: "I, too" }]);
  expect(notes.lines).toEqual(["Left out: the items txt in abc-fonipa (1 word)"]);
});

test("writing back adds no space to formatted text, and keeps a line break in an attribute", () => {
  const [before] = read("a.flextext", FLEX);
  const revised = flextext.revise!(FLEX, [{ before, after: withValue(before, 0, "upos", "pro") }], {
    file: "a",
    notes: new Notes(),
  });
  for (const kept of ['<run>I</run><run ws="en">, too</run>', '"A&#10;B"', ">nĩ<", ">pro<"])
    expect(revised).toContain(kept);
});

test("the name after -o tells convert the format", () => {
  const folder = folderWith({ "a.csv": "text\nni ka\n" });
  glossator(folder, "convert", "a.csv", "-o", "a.igt");
  expect(readFileSync(join(folder, "a.igt"), "utf8")).toBe("\\t ni ka\n\n");
  expect(glossator(folder, "convert", "a.csv", "-o", "a.txt").stderr).toContain("name the format to write with --to");
});
