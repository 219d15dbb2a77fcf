import fc from "fast-check";
import { expect, test } from "vitest";
import { withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { brackets } from "../../server/src/formats/brackets/brackets.ts";
import { Document, writeSentences } from "../../server/src/formats/document.ts";
import { asAutomatic } from "../../server/src/workspace/deciding.ts";

const read = (text: string) => new Document(brackets, text).sentencesOrFail("a.mrg");
const changed = (text: string, change: (sentence: Sentence) => Sentence) =>
  new Document(brackets, text).rewritten((sentence) => [change(sentence)]);
const column = ({ words }: Sentence, field: string) => words.map(({ values }) => values[field]);

const INDENTED = `*x* A header (with a bracket *x*

( (S
    (NP-SBJ-1 (DT The) (NN dog) )
    (VP (VBD tried)
      (S (NP-SBJ (-NONE- *-1) )
        (VP (VB bark) )))))
`;

test("an indented tree keeps its traces and function tags", () => {
  const [sentence] = read(INDENTED);
  expect(column(sentence, "tree")).toEqual(["((S(NP-SBJ-1*", "*)", "(VP*", "(S(NP-SBJ*)", "(VP*)))))"]);
  expect(column(sentence, "xpos")).toEqual(["DT", "NN", "VBD", "-NONE-", "VB"]);
});

test.each(["\n", "\r\n"])("a new tag changes no other byte, with line ends %j", (end) => {
  const text = `\uFEFF${INDENTED.replaceAll("\n", end)}`;
  expect(changed(text, (sentence) => withValue(sentence, 1, "xpos", "NNP"))).toBe(text.replace("(NN dog", "(NNP dog"));
});

test("bare words leave the tree open, and so does tagging them all", () => {
  const text = "(ROOT (NP the dog) barks)\n";
  expect(column(read(text)[0], "tree")).toEqual([undefined, undefined, undefined]);
  const tagged = changed(text, (sentence) =>
    ["D", "N", "V"].reduce((s, tag, at) => withValue(s, at, "xpos", tag), sentence),
  );
  expect(tagged).toBe("(ROOT-DRAFT (NP (D the) (N dog)) (V barks))\n");
  expect(column(read(tagged)[0], "brackets")).toEqual(["(ROOT(NP*", "*)", "*)"]);
});

test.each([
  ["(ROOT (S (NP (D the (N dog)) (V barks)))", "unclosed-bracket", 13],
  ["(ROOT (NP the dog) barks", "unclosed-bracket", 0],
  ["(ROOT (N dog)))", "unopened-bracket", 14],
  ["(ROOT (NP ) barks)", "empty-bracket", 10],
  ["the dog barks", "outside-tree", 0],
])("%s is faulted at its place, and its neighbours are read", (line, code, start) => {
  const { blocks } = new Document(brackets, `(ROOT a b)\n${line}\n(ROOT c d)\n`);
  expect(blocks.flatMap(({ problems }) => problems)).toMatchObject([{ line: 1, start, code }]);
  expect(blocks.filter(({ sentence }) => sentence)).toHaveLength(2);
});

test("brackets keep their letters when two words are joined", () => {
  const joined = changed("(ROOT (S (NP (D a) (N b)) (VP (V c) (NP (N d)))))", ({ words: [a, b, c, d] }) => ({
    words: [{ ...a, form: a.form + b.form }, c, d],
    comments: [],
  }));
  expect(joined).toBe("(ROOT (S (NP (D ab)) (VP (V c) (NP (N d)))))");
});

const { phrase } = fc.letrec<{ phrase: string; child: string }>((tie) => ({
  child: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("a", "*", "(N é)", "(, ,)", "(-LRB- -LRB-)", "(_ b)"),
    tie("phrase"),
  ),
  phrase: fc
    .tuple(fc.constantFrom("NP", "S-1"), fc.array(tie("child"), { minLength: 1, maxLength: 3 }))
    .map(([label, children]) => `(${label} ${children.join(" ")})`),
}));

test("any tree can be written over any other, and reads back the same", () => {
  const trees = phrase.map((text) => `(ROOT ${text})\n`);
  fc.assert(
    fc.property(trees, trees, fc.boolean(), (first, second, isGuess) => {
      const [plain] = read(second);
      const wanted = isGuess ? asAutomatic(plain, ["tree", "xpos"]) : plain;
      expect(read(writeSentences([wanted], brackets.open("", {})))).toEqual([wanted]);
      expect(read(changed(first, () => wanted))).toEqual([wanted]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
