/** CoNLL-X, and `word/TAG` text. */
import { InputError } from "../../corpus/problem.ts";
import type { Sentence, Word } from "../../corpus/sentence.ts";
import { conlluDialect } from "../conllu/conllu.ts";
import { Document, writeSentences } from "../document.ts";
import { splitLines } from "../lines.ts";
import { only, type Context, type Converter } from "./converter.ts";
import { withTagsSorted } from "./sentences.ts";

const CONLLX_COLUMNS = "id form lemma upos xpos feats head deprel PHEAD PDEPREL".split(" ");
const conllxDialect = conlluDialect(CONLLX_COLUMNS);
const FEWEST_COLUMNS = 4;

/** Files often stop after the columns that they use, and some have markup lines between sentences. */
function readConllx(text: string, { file, notes }: Context): Sentence[] {
  const lines = splitLines(text).map((line) => {
    if (/^\s*<.*>\s*$/.test(line)) {
      notes.count("Left out: markup between sentences", "line");
      return "";
    }
    const cells = line.trimEnd().split("\t");
    return cells.length < FEWEST_COLUMNS
      ? line
      : [...cells, ...CONLLX_COLUMNS.slice(cells.length).fill("_")].join("\t");
  });
  const format = { name: "conllx", languageId: "conllu", extensions: [], open: () => conllxDialect };
  return new Document(format, lines.join("\n")).sentencesOrFail(file);
}

export const conllx: Converter = {
  name: "conllx",
  title: "CoNLL-X",
  extensions: [".conll", ".conllx"],
  recognises: (head) => /^\uFEFF?1(\t[^\t\r\n]+){3,9}\s*^2\t/m.test(head) && !/^\uFEFF?#|^\d+[-.]\d+\t/m.test(head),
  read: readConllx,
  writer: {
    holds: only(...CONLLX_COLUMNS.map((field) => `field:${field}`)),
    appends: true,
    write: (sentences) => writeSentences(sentences, conllxDialect),
  },
};

const TAGGED_WORD = /^(.+)\/([^/]+)$/;

function readTagged(text: string, { file, notes }: Context): Sentence[] {
  const readWord = (token: string): Word => {
    const [, form, tag] = TAGGED_WORD.exec(token) ?? [];
    if (tag === undefined) notes.count("Read without a tag, for want of a slash", "word");
    return { form: form ?? token, values: tag === undefined || tag === "_" ? {} : { upos: tag } };
  };
  const lines = splitLines(text).filter((line) => line.trim() !== "");
  if (lines.length > 0 && !text.includes("/")) throw new InputError("no word has a tag, as in dog/NOUN", file, 1);
  return withTagsSorted(
    lines.map((line) => ({ words: line.trim().split(/\s+/).map(readWord), comments: [] })),
    "upos",
  );
}

export const tagged: Converter = {
  name: "tagged",
  title: "word/TAG text",
  extensions: [".txt", ".pos", ".tagged"],
  recognises(head) {
    const tokens = head.trim().split(/\s+/);
    return tokens.filter((token) => TAGGED_WORD.test(token) && !token.includes("://")).length > tokens.length / 2;
  },
  read: readTagged,
  writer: {
    holds: only("field:upos"),
    appends: true,
    write(sentences, { notes }) {
      const writeWord = ({ form, values: { upos = "_" } }: Word): string => {
        if (/\s/.test(form) || /[\s/]/.test(upos))
          notes.count("A space in a word, or a slash in a tag, is written as _", "word");
        return `${form.replace(/\s/g, "_")}/${upos.replace(/[\s/]/g, "_")}`;
      };
      return sentences.map(({ words }) => `${words.map(writeWord).join(" ")}\n`).join("");
    },
  },
};
