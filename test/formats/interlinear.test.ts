import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withComment, withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { Document, writeSentences } from "../../server/src/formats/document.ts";
import { interlinear } from "../../server/src/formats/interlinear/interlinear.ts";
import { splitLines } from "../../server/src/formats/lines.ts";

const text = String.raw;
const open = (source: string, markers = {}) => new Document(interlinear, source, { markers });
const words = (source: string, markers = {}) =>
  open(source, markers)
    .sentencesOrFail("test")
    .flatMap((sentence) => sentence.words.map(({ form, values }) => [form, ...Object.values(values)].join("/")));
const problems = (source: string) => open(source).blocks.flatMap((block) => block.problems);
const edited = (source: string, change: (sentence: Sentence) => Sentence) =>
  open(source).rewritten((sentence) => [change(sentence)]);

const TOOLBOX = text`\_sh v3.0  400  Text

\ref 1
\tx ŋaluk       ve
\mb ŋalu    -k  ve
\ge big fish -PL go
\gf poisson  -PL aller

\tx osa
\mb o-   sa
\ge 3SG- eat

\ft The big fish
go and eat.
\nt unsure
`;

describe("reading", () => {
  test("placeholders are undecided, unless the word is that mark", () => {
    expect(words("\\t tu mo ?\n\\m t-u ??? ?\n\\g _ *** ?\n")).toEqual(["tu/t-u", "mo", "?/?/?"]);
  });

  test("Toolbox cells are found by column, across wrapped bundles", () => {
    expect(words(TOOLBOX)).toEqual(["ŋaluk/ŋalu-k/big fish-PL", "ve/ve/go", "osa/o-sa/3SG-eat"]);
    const [{ comments, words: read }] = open(TOOLBOX).sentencesOrFail("test");
    expect(comments.map(({ value }) => value)).toEqual(["1", "The big fish go and eat.", "unsure"]);
    expect(read[0].misc).toEqual(["Tier[gf]=poisson-PL"]);
  });

  test("columns may count characters, and a hand-typed text may have none", () => {
    const expected = ["ŋŋŋa/ŋŋŋ-a/see-PL", "b/b/dig up"];
    expect(words("\\tx ŋŋŋa    b\n\\mb ŋŋŋ -a  b\n\\ge see -PL dig up\n")).toEqual(expected);
    expect(words("\\tx ŋŋŋa b\n\\mb ŋŋŋ -a b\n\\ge see -PL dig\n")).toEqual([expected[0], "b/b/dig"]);
  });

  test("settings choose the markers", () => {
    expect(words(TOOLBOX, { mgloss: "gf" })[1]).toBe("ve/ve/aller");
  });

  test("the tag tier is by morpheme or by word", () => {
    const tags = (line: string) => open(`\\t tu\n\\m t-u\n\\p ${line}\n`).sentencesOrFail("test")[0].words[0].values;
    expect(tags("V-SFX").mpos).toBe("V-SFX");
    expect(tags("VERB").upos).toBe("VERB");
  });

  test("counts that disagree are reported", () => {
    expect(problems("\\t a b\n\\m a\n")).toMatchObject([{ line: 1, code: "tier-word-count" }]);
    expect(problems("\\t a bc\n\\m a b-c\n\\g A B\n")).toMatchObject([
      { line: 2, start: 5, code: "tier-morpheme-count" },
    ]);
    expect(problems("\\t a , b\n\\m a b\n")).toEqual([]);
  });
});

describe("writing", () => {
  test("a missing tier is added in its place, and nothing else changes", () => {
    expect(edited("\\t tu  mo\r\n\\g ??? go\r\n\\l Go.\r\n", (s) => withValue(s, 0, "mseg", "t-u"))).toBe(
      "\\t tu  mo\r\n\\m t-u _\r\n\\g ??? go\r\n\\l Go.\r\n",
    );
  });

  test("only the changed Toolbox bundle is padded again, by bytes", () => {
    expect(edited(TOOLBOX, (s) => withValue(s, 0, "mgloss", "pike-PL"))).toBe(
      TOOLBOX.replace(
        /\\tx ŋ[^]*aller/,
        "\\tx ŋaluk      ve\n\\mb ŋalu   -k  ve\n\\ge pike    -PL go\n\\gf poisson -PL aller",
      ),
    );
  });

  test("a tier with too many words is never written over", () => {
    const source = "\\t a b\n\\g A B C\n";
    expect(edited(source, (s) => withValue(s, 0, "mgloss", "X"))).toBe(source);
  });

  test("an automatic value is marked until someone changes it", () => {
    const marked = edited("\\t tu\n", (s) => ({ ...s, words: [{ ...s.words[0], automatic: { mgloss: "go out" } }] }));
    expect(marked).toBe("\\t tu\n\\g go_out\n\\auto mgloss:go_out\n");
    expect(words(marked)).toEqual(["tu"]);
    expect(words(marked.replace("\\g go_out", "\\g leave"))).toEqual(["tu/leave"]);
  });

  test("comments are changed in place", () => {
    expect(
      edited("\\t a\n\\l old\n\\nt n\n\n", (s) => withComment(withComment(s, "translation", "new"), "sent_id", "7")),
    ).toBe("\\ref 7\n\\t a\n\\l new\n\\nt n\n\n");
  });

  test("aligned columns stay aligned after an edit", () => {
    const source = "\\t tu mo\n\\g go-PL x\n";
    const aligned = `${open(source).dialect.tidy!(splitLines(source)).join("\n")}\n`;
    expect(aligned).toBe("\\t tu    mo\n\\g go-PL x\n");
    expect(edited(aligned, (s) => withValue(s, 0, "mgloss", "walk-PL"))).toBe("\\t tu      mo\n\\g walk-PL x\n");
  });

  const piece = fc.stringMatching(/^(a|b|ŋ|ɔ́|ж|𞤀){1,5}$/u);
  const value = fc
    .tuple(piece, fc.array(fc.tuple(fc.constantFrom("-", "="), piece), { maxLength: 2 }))
    .map((parts) => parts.flat(2).join(""));
  const edit = fc.tuple(
    fc.nat(),
    fc.constantFrom("mseg", "mgloss", "mentry", "lemma"),
    fc.option(value, { nil: undefined }),
  );

  test.each(["\\t x\n", "\\ref\n\\tx x\n"])("any edits of %j read back as they were made", (head) => {
    const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.array(edit), (forms, edits) => {
      let sentence: Sentence = { words: forms.map((form) => ({ form, values: {} })), comments: [] };
      let source = writeSentences([sentence], open(head).dialect);
      for (const [word, field, label] of edits) {
        sentence = withValue(sentence, word % forms.length, field, label);
        source = edited(source, (read) => withValue(read, word % forms.length, field, label));
        expect(open(source).sentencesOrFail("test")[0].words, source).toEqual(sentence.words);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });
});
