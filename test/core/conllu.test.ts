import fc from "fast-check";
import { expect, test } from "vitest";
import { decisions } from "../../server/src/corpus/fields.ts";
import { withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { applyEdits, editsBetween } from "../../server/src/formats/lines.ts";

const row = (id: string, form: string, misc = "_") => [id, form, ...Array(7).fill("_"), misc].join("\t");
const AWKWARD = [
  "\uFEFF#sent_id=1 ",
  "# a remark",
  row("1-2", "del", "Odd"),
  row("1", "de", "a||Gloss=of|b=c=d"),
  row("2", "el"),
  row("2.1", "gap"),
  row("3", "𞤀𞤣 x", "SpaceAfter=No"),
  "",
  " ",
  row("1", "#"),
  row("2", "_"),
];
const changed = (text: string, change: (sentence: Sentence) => Sentence) =>
  new Document(conllu, text).rewritten((sentence) => [change(sentence)]);
const problemsOf = (...lines: string[]) =>
  new Document(conllu, lines.join("\n")).blocks.flatMap(({ problems }) => problems);

test.each(["\n", "\r\n", "\r"])("an edit changes only its own bytes, with the line end %j", (end) => {
  const text = AWKWARD.join(end);
  const edited = changed(text, (sentence) => withValue(withValue(sentence, 0, "gloss", "from"), 1, "upos", "DET"));
  expect(edited).toBe(
    text
      .replace("Gloss=of", "Gloss=from")
      .replace("el\t_\t_\t_\t_\t_\t_\t_\t_", "el\t_\tDET\t_\t_\t_\t_\t_\t_")
      .replace(row("1", "#"), row("1", "#", "Gloss=from"))
      .replace("2\t_\t_\t_", "2\t_\t_\tDET"),
  );
});

test("any value can be written, read back and taken out again", () => {
  const text = AWKWARD.join("\r\n");
  const value = fc.stringMatching(/^[a-zé𞤀|=#,:\\-][a-z |=_]{0,6}[a-z]$/u);
  const property = fc.property(
    fc.constantFrom("upos", "lemma", "mseg", "mgloss", "note"),
    fc.nat(1),
    value,
    (field, word, typed) => {
      fc.pre(!["de", "el"].includes(typed));
      const edited = changed(text, (sentence) => withValue(sentence, word, field, typed));
      expect(new Document(conllu, edited).sentencesOrFail("").map(({ words }) => words[word].values[field])).toEqual([
        typed,
        typed,
      ]);
      expect(changed(edited, (sentence) => withValue(sentence, word, field, undefined))).toBe(text);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("empty values that complete a layer become a done comment", () => {
  const text = `${row("1", "dogs")}\n${row("2", "bark")}\n`;
  const edited = changed(text, (sentence) => withValue(withValue(sentence, 0, "mseg", "dog-s"), 1, "mseg", "bark"));
  expect(edited).toBe(`# done = mseg\n${row("1", "dogs", "MSeg=dog-s")}\n${row("2", "bark")}\n`);
  expect(decisions(new Document(conllu, edited).blocks[0].sentence!, "mseg")).toEqual(["dog-s", "bark"]);
});

test("an automatic value becomes a decision when someone changes it", () => {
  const read = (tag: string) =>
    new Document(conllu, `1\tdog\t_\t${tag}\t_\t_\t_\t_\t_\tAuto=upos:VERB`).blocks[0].sentence!.words[0];
  expect([read("VERB").values, read("VERB").automatic]).toEqual([{}, { upos: "VERB" }]);
  expect([read("NOUN").values, read("NOUN").automatic]).toEqual([{ upos: "NOUN" }, {}]);
});

test.each([
  [[row("1", "a").replace("\t", " ")], 0, /space stands where a tab/],
  [["My corpus", row("1", "a")], 0, /start it with #/],
  [[row("1", "a"), row("1", "b")], 1, /blank line missing/],
  [[row("1", "a"), row("3", "b")], 1, /word 2 comes next/],
  [[row("1", "a"), "# late"], 1, /comment must come before/],
  [[row("1-3", "ab"), row("1", "a"), row("2", "b")], 0, /past the last word/],
  [[row("one", "a")], 0, /not an ID/],
])("a broken line is named with its cause: %j", (lines, line, message) => {
  expect(problemsOf(...lines)).toEqual([expect.objectContaining({ line, message: expect.stringMatching(message) })]);
});

test("a document that is edited reads like one opened afresh", () => {
  const position = fc.record({ line: fc.nat(14), character: fc.nat(30) });
  const newText = fc.constantFrom(
    "",
    "\n",
    "\n\n",
    "x",
    "\t",
    `\n${row("1", "new")}\n\n`,
    "# global.columns = ID FORM\n",
  );
  const summary = ({ blocks }: Document) =>
    blocks.map(({ line, text, sentence, problems }) => ({ line, text, sentence, problems }));
  const property = fc.property(fc.array(fc.tuple(position, position, newText), { maxLength: 8 }), (edits) => {
    let text = `${AWKWARD.join("\n")}\n\n${row("1", "a")}\n\n${row("1", "a")}\n`;
    const document = new Document(conllu, text);
    for (const [a, b, newText] of edits) {
      const [start, end] = [a, b].sort((x, y) => x.line - y.line || x.character - y.character);
      document.change({ range: { start, end }, newText });
      text = applyEdits(text, [{ range: { start, end }, newText }]);
    }
    expect(summary(document)).toEqual(summary(new Document(conllu, text)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the edits between two lists of lines turn one into the other", () => {
  const lines = fc.array(fc.stringMatching(/^[ab\t|]{0,5}$/), { minLength: 1, maxLength: 6 });
  const property = fc.property(lines, lines, fc.boolean(), (from, to, isEnded) => {
    const text = (some: string[]) => some.join("\r\n") + (isEnded ? "\r\n" : "");
    expect(applyEdits(text(from), editsBetween(from, to, "\r\n", isEnded))).toBe(text(to));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
