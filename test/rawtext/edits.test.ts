import fc from "fast-check";
import { expect, test } from "vitest";
import { joinSentences, splitSentence } from "../../server/src/corpus/edits/sentences.ts";
import * as edit from "../../server/src/corpus/edits/words.ts";
import { InputError } from "../../server/src/corpus/problem.ts";
import { commentOf, filledValue, spelledText, type Sentence } from "../../server/src/corpus/sentence.ts";
import { withoutSpaces } from "../../server/src/corpus/tokenize.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document, writeSentences } from "../../server/src/formats/document.ts";
import { renumberValue as renumber } from "../../server/src/layers/layers.ts";

/** Columns are parted by spaces here. */
const tabbed = (text: string) =>
  `${text
    .trim()
    .replace(/^ +/gm, "")
    .replace(/^\d.*/gm, (row) => row.replace(/ +/g, "\t"))}\n\n`;
const read = (text: string) => new Document(conllu, text).sentencesOrFail("test");
const written = (...sentences: Sentence[]) => writeSentences(sentences, conllu.open("", {}));

const TEXT = tabbed(`
  # sent_id = s1
  # text = Ana vino del mar, Leo también.
  1   Ana     Ana     PROPN _ _ 2 nsubj  2:nsubj   Entity=(e1-person-1)
  2   vino    venir   VERB  _ _ 0 root   0:root    Expr=1:VID|MSeg=vin-o|MGloss=come-PST
  3-4 del     _       _     _ _ _ _      _         _
  3   de      de      ADP   _ _ 5 case   5:case    Expr=1
  4   el      el      DET   _ _ 5 det    5:det     Entity=(e2-place-2
  5   mar     mar     NOUN  _ _ 2 obl    2:obl:de  SpaceAfter=No|Entity=e2)
  6   ,       ,       PUNCT _ _ 7 punct  7.1:punct _
  7   Leo     Leo     PROPN _ _ 2 conj   7.1:nsubj Rejected=head:5
  7.1 vino    venir   VERB  _ _ _ _      2:conj    CopyOf=2
  8   también también ADV   _ _ 7 orphan 7.1:advmod SpaceAfter=No
  9   .       .       PUNCT _ _ 2 punct  2:punct   _
`);
const [SENTENCE] = read(TEXT);

test("splitting a word renumbers everything, deals out its morphemes, and marks the new head as automatic", () => {
  expect(written(edit.splitWord(SENTENCE, 1, ["vin", "o"], renumber))).toBe(
    tabbed(`
      # sent_id = s1
      # text = Ana vino del mar, Leo también.
      1   Ana     Ana     PROPN _ _ 2 nsubj  2:nsubj   Entity=(e1-person-1)
      2   vin     venir   VERB  _ _ 0 root   0:root    SpaceAfter=No|Expr=1:VID|MSeg=vin|MGloss=come
      3   o       _       _     _ _ 2 dep    2:dep     MSeg=o|MGloss=PST|Expr=1|Auto=head:2,deprel:dep
      4-5 del     _       _     _ _ _ _      _         _
      4   de      de      ADP   _ _ 6 case   6:case    Expr=1
      5   el      el      DET   _ _ 6 det    6:det     Entity=(e2-place-2
      6   mar     mar     NOUN  _ _ 2 obl    2:obl:de  SpaceAfter=No|Entity=e2)
      7   ,       ,       PUNCT _ _ 8 punct  8.1:punct _
      8   Leo     Leo     PROPN _ _ 2 conj   8.1:nsubj Rejected=head:6
      8.1 vino    venir   VERB  _ _ _ _      2:conj    CopyOf=2
      9   también también ADV   _ _ 8 orphan 8.1:advmod SpaceAfter=No
      10  .       .       PUNCT _ _ 2 punct  2:punct   _
    `),
  );
});

test("deleting a word hands its category and its bracket to the words that stay", () => {
  const { words } = edit.deleteWord(edit.deleteWord(SENTENCE, 3, renumber), 1, renumber);
  expect(words.slice(1, 3).map(({ values }) => [values.mwe, values.entity])).toEqual([
    ["1:VID", undefined],
    [undefined, "(e2-place-1)"],
  ]);
});

test("deleting a comma leaves a space between its neighbours", () => {
  expect(commentOf(edit.deleteWord(SENTENCE, 5, renumber), "text")).toBe("Ana vino del mar Leo también.");
});

test("a multiword token can be undone, and pieces that misspell a word are refused", () => {
  const split = edit.makeMultiword(SENTENCE, 7, ["tan", "también"], renumber);
  expect(spelledText(split)).toBe(spelledText(SENTENCE));
  expect(written(edit.mergeWords(split, 7, 8, "", renumber))).toBe(TEXT);
  expect(() => edit.splitWord(SENTENCE, 7, ["tan", "bien"], renumber)).toThrow(/must spell "también"/);
});

test("a new word is not taken for decided in a sentence marked done", () => {
  const [done] = read(tabbed("# done = mseg\n1 ab _ _ _ _ _ _ _ _\n2 cd _ _ _ _ _ _ _ MSeg=c-d"));
  const [after] = read(written(edit.insertWord(done, 1, "ef", renumber)));
  expect(commentOf(after, "done")).toBeUndefined();
  expect(after.words.map(({ values }) => values.mseg)).toEqual(["ab", undefined, "c-d"]);
});

function expectSound(sentence: Sentence) {
  const [{ words, emptyNodes = [] }] = read(written(sentence));
  expect(commentOf(sentence, "text")).toBe(spelledText(sentence));
  const heads = words.map((word) => Number(filledValue(word, "head")));
  expect(heads.filter((head) => head === 0)).toHaveLength(1);
  for (let id of heads) {
    for (let step = 0; step < heads.length && id > 0; step++) id = heads[id - 1];
    expect(id).toBe(0);
  }
  const ids = ["0", ...(written(sentence).match(/^[\d.]+(?=\t)/gm) ?? [])];
  for (const word of [...words, ...emptyNodes.map(({ node }) => node)]) {
    for (const edge of filledValue(word, "deps")?.split("|") ?? []) expect(ids).toContain(edge.split(":")[0]);
  }
  words.forEach((word, at) => expect(filledValue(word, "deps")).not.toMatch(new RegExp(`(^|\\|)${at + 1}:`)));
  const brackets = words.map(({ values }) => values.entity ?? "").join("");
  expect(brackets.split("(").length).toBe(brackets.split(")").length);
}

const KEEPING_TEXT: Record<string, (sentence: Sentence, word: number) => Sentence[]> = {
  split(sentence, word) {
    const { form } = sentence.words[word];
    return [/^\S{2,}$/.test(form) ? edit.splitWord(sentence, word, [form[0], form.slice(1)], renumber) : sentence];
  },
  multiword: (sentence, word) => [edit.makeMultiword(sentence, word, ["x", "yz"], renumber)],
  merge: (sentence, word) => [edit.mergeWords(sentence, Math.max(word - 1, 0), word, " ", renumber)],
  splitSentence: (sentence, word) => splitSentence(sentence, word, renumber),
};
const EDITS: typeof KEEPING_TEXT = {
  ...KEEPING_TEXT,
  insert: (sentence, word) => [edit.insertWord(sentence, word, "nuevo", renumber)],
  delete: (sentence, word) => [edit.deleteWord(sentence, word, renumber)],
  double: (sentence) => [joinSentences(sentence, SENTENCE, renumber)],
};

test("any series of edits leaves whole trees, sound references and a true text", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat()), { maxLength: 8 });
  fc.assert(
    fc.property(steps, (series) => {
      let sentence = SENTENCE;
      for (const [name, anyWord] of series) {
        let made: Sentence[];
        try {
          made = EDITS[name](sentence, anyWord % sentence.words.length);
        } catch (error) {
          if (error instanceof InputError) continue;
          throw error;
        }
        made.forEach(expectSound);
        if (name in KEEPING_TEXT)
          expect(withoutSpaces(made.map(spelledText).join(""))).toBe(withoutSpaces(spelledText(sentence)));
        expect(new Set(made.map((each) => commentOf(each, "sent_id"))).size).toBe(made.length);
        sentence = made[anyWord % made.length];
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("inserting a word and deleting it again changes nothing", () => {
  for (let position = 0; position <= SENTENCE.words.length; position++) {
    expect(written(edit.deleteWord(edit.insertWord(SENTENCE, position, "nuevo", renumber), position, renumber))).toBe(
      TEXT,
    );
  }
});
