/** Checks against files that other tools wrote. They need the data folder. */
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compareWithOfficial } from "../../bench/formats/ud.ts";
import { dataPath, isInstalled } from "../../bench/kit.ts";
import { splitMorphemes } from "../../server/src/corpus/morphemes.ts";
import { commentOf, withValue, withWord, type Sentence, type Word } from "../../server/src/corpus/sentence.ts";
import { translationsOf } from "../../server/src/corpus/translations.ts";
import { fieldOfItem, withMiscValue } from "../../server/src/formats/conllu/misc.ts";
import { Document } from "../../server/src/formats/document.ts";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { converterFor } from "../../server/src/formats/exchange/converters.ts";
import { formsOf, textOf, timesOf, tokenized } from "../../server/src/formats/exchange/sentences.ts";
import { find, parseXml, textIn } from "../../server/src/formats/exchange/xml.ts";
import { formatOf } from "../../server/src/formats/formats.ts";
import { bare } from "../../server/src/formats/interlinear/cells.ts";
import { splitLines } from "../../server/src/formats/lines.ts";
import { read, roundTrip, write } from "./support.ts";

const hasData = Boolean(process.env.GLOSSATOR_DATA);
const textOfFile = (file: string) => readFileSync(dataPath(file), "utf8");
const filesIn = (folder: string, pattern: RegExp) =>
  hasData ? readdirSync(dataPath(folder)).flatMap((name) => (pattern.test(name) ? `${folder}/${name}` : [])) : [];
const samples = (...folders: string[]) =>
  folders.flatMap((folder) => filesIn(`formats/${folder}`, /(?<!\.xsd|\.rng)$/));

/** A word's pieces without their marks, since the expected files put a mark on whichever side the file has it. */
function pieces({ values }: Word, field: string) {
  if (values.mseg === undefined) return [];
  return splitMorphemes(values[field] ?? values.mseg).map(({ text }) => (values[field] ? text : ""));
}

function described(sentence: Sentence, formRange: (word: number) => number[]) {
  return {
    text: textOf(sentence),
    time_ms: timesOf(sentence),
    translations: translationsOf(sentence).map(({ language = null, text }) => [language, text]),
    words: sentence.words.map((word, at) => ({
      form: word.form,
      form_range: formRange(at),
      morphs: pieces(word, "mseg"),
      glosses: pieces(word, "mgloss"),
      misc: word.misc ?? [],
    })),
  };
}

describe.skipIf(!hasData)("files of other tools", { timeout: 60_000 }, () => {
  test.each(filesIn("formats/quirks", /(?<!\.json)$/))("%s reads as expected", (file) => {
    const text = textOfFile(file);
    const expected = JSON.parse(textOfFile(file.replace(/\.\w+$/, ".expected.json")), (key, value) =>
      key === "morphs" || key === "glosses"
        ? value.map((piece: string) => bare(piece).replace(/^<(.*)>$/, "$1"))
        : value,
    );
    const converter = converterFor(file, text);
    const document = converter.isEditable ? new Document(formatOf(file, text)!, text) : undefined;
    const blocks = document?.blocks.filter((block) => block.sentence || block.problems.length > 0);
    const sentences =
      blocks?.map((block) => block.sentence) ??
      (converter.read ? read(file, text) : splitLines(text).map((line) => ({ words: tokenized(line), comments: [] })));
    const rangeOf = (at: number) => (word: number) => {
      const range = blocks?.[at].layout().form(word);
      return range ? [range.start.line + 1, range.start.character, range.end.character] : [];
    };
    expect(sentences.map((sentence, at) => (sentence ? described(sentence, rangeOf(at)) : {}))).toMatchObject(
      expected.sentences,
    );
    expect(blocks?.flatMap((block) => block.problems.map(({ line }) => line + 1)) ?? []).toEqual(
      expected.error_lines ?? [],
    );
    if (expected.types)
      expect(new Set(sentences.flatMap((sentence) => formsOf(sentence!)).map((form) => form.normalize())).size).toBe(
        expected.types,
      );
    if (!expected.edit) return;
    const { line, set, misc_after } = expected.edit;
    const edited = document!.rewritten((sentence, block) => {
      const at = sentence.words.findIndex((_, word) => block.layout().form(word).start.line === line - 1);
      const [, key, value] = /^(.*?)=(.*)$/.exec(set)!;
      const word = sentence.words[at];
      if (!word) return [sentence];
      const field = fieldOfItem(set);
      if (field) return [withValue(sentence, at, field, value)];
      return [withWord(sentence, at, { ...word, misc: withMiscValue(word.misc ?? [], key, value) })];
    });
    const lines = text.split("\n");
    expect(edited).toBe(
      lines
        .with(
          line - 1,
          lines[line - 1].replace(/[^\t\r]*(?=\r?$)/, () => misc_after.join("|")),
        )
        .join("\n"),
    );
  });

  test.each(filesIn("treebanks", /\.conllu$/))("%s comes back byte for byte", (file) => {
    const text = textOfFile(file);
    const withNotes = (source: string, note: string | undefined) =>
      new Document(formatOf(file, source)!, source).rewritten((sentence) => [withValue(sentence, 0, "note", note)]);
    expect(withNotes(withNotes(text, "seen"), undefined) === text).toBe(true);
    // Written afresh, with no old lines to go by, only the space after a comment's = may differ.
    const trimmed = (source: string) => source.replace(/^(#[^=\n]*=) /gm, "$1");
    expect(trimmed(write(read(file, text), "conllu").text) === trimmed(text)).toBe(true);
  });

  test.each(samples("conllu-plus", "conllx", "eaf", "flextext", "lift", "tmx", "toolbox"))("%s imports", (file) => {
    const sentences = read(file, textOfFile(file));
    expect(sentences.length).toBeGreaterThan(0);
    expect(roundTrip(sentences, "conllu").map(formsOf)).toEqual(sentences.map(formsOf));
  });

  test.each(samples("eaf", "flextext"))("%s keeps its analyses and times through both XML formats", (file) => {
    const summary = (sentences: readonly Sentence[]) =>
      sentences.map((sentence) => [
        timesOf(sentence),
        commentOf(sentence, "speaker_id"),
        sentence.words.map(({ form, values }) => [form, values]),
      ]);
    const sentences = read(file, textOfFile(file));
    for (const format of ["eaf", "flextext"])
      expect(summary(roundTrip(roundTrip(sentences, "conllu"), format))).toEqual(summary(sentences));
  });

  test.each(samples("eaf", "flextext"))("%s keeps its content when nothing is revised", (file) => {
    const text = textOfFile(file);
    const converter = converterFor(file, text);
    const revisions = read(file, text).map((sentence) => ({ before: sentence, after: sentence }));
    const content = (node: ReturnType<typeof find>[0]): unknown => [
      node.name,
      node.attributes,
      find(node, "*").length > 0 ? find(node, "*").map(content) : textIn(node),
    ];
    const tree = (xml: string) =>
      JSON.stringify(content(parseXml(xml, file, converter.name === "eaf" ? "ANNOTATION_DOCUMENT" : "document").root));
    expect(tree(converter.revise!(text, revisions, { file, notes: new Notes() }))).toBe(tree(text));
  });

  test.skipIf(!isInstalled("xmllint")).each([
    ["eaf", "--schema", "eaf/EAFv3.0.xsd"],
    ["flextext", "--schema", "flextext/flextext.xsd"],
    ["lift", "--relaxng", "lift/lift-0.13.rng"],
  ])("%s output is valid against its schema", (format, kind, schema) => {
    for (const file of [...samples("eaf", "flextext", "lift", "toolbox"), "treebanks/bej_autogramm-ud-test.conllu"]) {
      const input = write(read(file, textOfFile(file)).slice(0, 60), format).text;
      const { stderr } = spawnSync("xmllint", ["--noout", "--nonet", kind, dataPath("formats", schema), "-"], {
        input,
        encoding: "utf8",
      });
      expect(stderr, file).toBe("- validates\n");
    }
  });

  test("pass or fail agrees with the official UD validator", async () => {
    const comparisons = await compareWithOfficial();
    expect(comparisons).toHaveLength(94);
    expect(comparisons.filter(({ ours, official }) => ours.errors.length > 0 !== official.errors.length > 0)).toEqual(
      [],
    );
  });
});
