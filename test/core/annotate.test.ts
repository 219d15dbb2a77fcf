import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { demoCorpus } from "../../scripts/demo.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column, conllu } from "../support/corpus.ts";

const TAUGHT = conllu("ka/DET mosi/NOUN tulu/VERB \n ka/DET pela/NOUN runo/VERB");
const NEW = conllu("ka pela tulu/X");

test("empty values are filled and marked, and a person's are kept", () => {
  const folder = folderWith({ "taught.conllu": TAUGHT, "new.conllu": `\uFEFF${NEW.replaceAll("\n", "\r\n")}` });
  expect(
    glossator(folder, "annotate", "new.conllu", "--learn-from", "taught.conllu", "-o", "out.conllu"),
  ).toMatchObject({ status: 0, stdout: "" });
  const text = readFileSync(join(folder, "out.conllu"), "utf8");
  expect(column(text, 3)).toEqual(["DET", "NOUN", "X"]);
  expect(column(text, 9)).toEqual(["Auto=upos:DET", "Auto=upos:NOUN", "_"]);
  expect(text).toMatch(/^\uFEFF([^\n]*\r\n)+$/);
});

test("automatic values are not learned from", () => {
  const guessed = conllu("tulu/SYM a/SYM \n tulu/SYM b/SYM").replace(/\t_$/gm, "\tAuto=upos:SYM");
  const { stdout } = glossator(
    folderWith({ "a.conllu": TAUGHT + guessed + conllu("ka mosi tulu") }),
    "annotate",
    "a.conllu",
  );
  expect(column(stdout, 3).at(-1)).toBe("VERB");
});

test("translations give tags with no labels, from comments or from a file alike", () => {
  const demo = demoCorpus();
  const english = [...demo.matchAll(/^# text_en = (.*\n)/gm)].map(([, line]) => line).join("");
  const folder = folderWith({
    "a.conllu": demo,
    "b.conllu": demo.replace(/^# text_en.*\n/gm, ""),
    "b.en.txt": english,
  });
  const { stdout } = glossator(folder, "annotate", "a.conllu");
  const tagOf = (form: string) => column(stdout, 3)[column(stdout, 1).indexOf(form)];
  expect(["sy", "zo", "."].map(tagOf)).toEqual(["CCONJ", "NOUN", "PUNCT"]);
  const fromFile = glossator(folder, "annotate", "b.conllu", "--translation", "b.en.txt").stdout;
  expect(fromFile).toBe(stdout.replace(/^# text_en.*\n/gm, ""));
});

test("a broken sentence is copied as it is, and reported", () => {
  const broken = conllu("ka wena").replace("wena\t", "wena ");
  const result = glossator(folderWith({ "a.conllu": broken + TAUGHT + NEW }), "annotate", "a.conllu");
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^a\.conllu:4: .*space stands/) });
  expect(result.stdout.startsWith(broken)).toBe(true);
  expect(column(result.stdout, 3).slice(-3)).toEqual(["DET", "NOUN", "X"]);
});

test("another encoding is refused until it is named", () => {
  const folder = folderWith({ "a.conllu": Buffer.from(conllu("café"), "latin1") });
  expect(glossator(folder, "annotate", "a.conllu")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--encoding"),
  });
  expect(column(glossator(folder, "annotate", "a.conllu", "--encoding", "latin1").stdout, 1)).toEqual(["café"]);
});

test.each([
  [["annotate", "missing.conllu"], 1, /missing\.conllu: cannot read/],
  [["annotate", "a.conllu", "--translation", "two.txt"], 1, /2 lines.* 1 sentences/],
  [["annotate", "a.conllu", "--layers", "colour"], 2, /The layers are .*upos/],
  [["annotate"], 2, /missing required argument/],
  [["translate"], 2, /unknown command/],
])("%j exits with %i", (args, status, message) => {
  const folder = folderWith({ "a.conllu": NEW, "two.txt": "one\ntwo\n" });
  expect(glossator(folder, ...args)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
});

test("a guess is never written where it cannot be marked", () => {
  const folder = folderWith({ "a.conllup": "# global.columns = ID FORM UPOS\n1\tka\t_\n" });
  expect(glossator(folder, "annotate", "a.conllup")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("no MISC column"),
  });
});

test.each([
  [".", "_"],
  ["./PUNCT", "PUNCT"],
])("punctuation is tagged only if the project tags it: %s", (mark, tag) => {
  const folder = folderWith({ "a.conllu": conllu(`ka/DET mo/NOUN ${mark}\n`.repeat(10) + "ka mo !") });
  expect(column(glossator(folder, "annotate", "a.conllu").stdout, 3).slice(-3)).toEqual(["DET", "NOUN", tag]);
});
