/** Formats that are only written: examples for papers, and JSON Lines for training other models. */
import { commentOf, filledValue, type Sentence, type Word } from "../../corpus/sentence.ts";
import { graphemes, hasRightToLeft } from "../../corpus/spelling.ts";
import { translationIn, translationsOf } from "../../corpus/translations.ts";
import { only, type Converter, type Writer } from "./converter.ts";
import { hasAutomatic } from "./losses.ts";
import { fieldsIn, textOf } from "./sentences.ts";
import { escapeMarkup } from "./xml.ts";

const GRAMMATICAL = /(?<![\p{L}\p{M}\d])(\d*\p{Lu}[\p{Lu}\d]+|\d\p{Lu})(?![\p{L}\p{M}])/u;
const AUTOMATIC_NOTICE = "A raised ? marks a suggestion that nobody has confirmed.";
/** About the width of a page, in letters. */
const ROW_WIDTH = 70;

/** How a target spells the parts of an example. */
interface Typography {
  escape(text: string): string;
  smallCapitals(text: string): string;
  readonly automaticMark: string;
}

interface Example {
  /** The text as written, where the first row shows it split. */
  readonly text?: string;
  readonly rows: readonly (readonly string[])[];
  readonly translations: readonly string[];
}

function exampleOf(sentence: Sentence, { escape, smallCapitals, automaticMark }: Typography): Example {
  const { words } = sentence;
  const cell = (word: Word, fields: readonly string[], spell: (text: string) => string): string | undefined => {
    const field = fields.find((candidate) => filledValue(word, candidate) !== undefined);
    return field && spell(filledValue(word, field)!) + (word.values[field] === undefined ? automaticMark : "");
  };
  const spellGloss = (gloss: string): string =>
    gloss
      .split(GRAMMATICAL)
      .map((piece, at) => (at % 2 === 1 ? smallCapitals(piece.toLowerCase()) : escape(piece)))
      .join("");
  const glosses = words.map((word) => cell(word, ["mgloss", "gloss"], spellGloss) ?? "");
  const tags = words.map((word) => cell(word, ["mpos", "upos"], escape) ?? "");
  return {
    text: words.some((word) => (filledValue(word, "mseg") ?? word.form) !== word.form)
      ? escape(textOf(sentence))
      : undefined,
    rows: [
      words.map((word) => cell(word, ["mseg"], escape) ?? escape(word.form)),
      glosses,
      ...(tags.some(Boolean) ? [tags] : []),
    ],
    translations: translationsOf(sentence).map(({ text }) =>
      /^["“‘'«]/.test(text) ? escape(text) : `‘${escape(text)}’`,
    ),
  };
}

const holdsExample = only(
  ...["mseg", "mgloss", "gloss", "mpos", "upos"].map((field) => `field:${field}`),
  ...["translation", "automatic", "comment:text", "misc:SpaceAfter"],
);

export function anyAutomatic(sentences: readonly Sentence[]): boolean {
  return sentences.some(({ words }) => words.some(hasAutomatic));
}

const LATEX_NAMES: Readonly<Record<string, string>> = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
  "`": "textasciigrave",
};

export const LATEX: Typography = {
  // Braces keep brackets from being read as options, `//` from ending an expex line, and hyphens from joining.
  escape: (text) =>
    text
      .replace(/\p{Cc}/gu, " ")
      .replace(/[\\~^<>|`]|[&%$#_{}]|[[\]*]|\/(?=\/)|-(?=-)/g, (sign) =>
        sign in LATEX_NAMES ? `\\${LATEX_NAMES[sign]}{}` : "[]*/-".includes(sign) ? `{${sign}}` : `\\${sign}`,
      ),
  smallCapitals: (text) => `\\textsc{${text}}`,
  automaticMark: "\\textsuperscript{?}",
};

function latexWriter(name: string, linesOf: (example: Example, rows: string[]) => string[]): Writer {
  const grouped = (cell: string): string => (/\s|^[@+]?$/.test(cell) ? `{${cell}${cell ? "{}" : ""}}` : cell);
  return {
    holds: holdsExample,
    write(sentences) {
      const examples = sentences.map((sentence) => {
        const example = exampleOf(sentence, LATEX);
        return linesOf(
          example,
          example.rows.map((row) => row.map(grouped).join(" ")),
        ).join("\n");
      });
      const notice = anyAutomatic(sentences) ? ` ${AUTOMATIC_NOTICE}` : "";
      return `% Needs \\usepackage{${name}}.${notice}\n${examples.join("\n\n")}\n`;
    },
  };
}

export const gb4e: Converter = {
  name: "latex",
  title: "LaTeX, for gb4e",
  extensions: [".tex"],
  writer: latexWriter("gb4e", ({ text, translations }, rows) => [
    "\\begin{exe}",
    text ? `\\ex ${text}` : "\\ex",
    `\\g${"l".repeat(rows.length)} ${rows.map((row) => `${row} \\\\`).join("\n")}`,
    ...translations.map((translation) => `\\glt ${translation}`),
    "\\end{exe}",
  ]),
};

export const expex: Converter = {
  name: "expex",
  title: "LaTeX, for expex",
  extensions: [".tex"],
  writer: latexWriter("expex", ({ text, translations }, rows) => [
    "\\ex",
    "\\begingl",
    ...(text ? [`\\glpreamble ${text} //`] : []),
    ...rows.map((row, at) => `\\gl${"abc"[at]} ${row} //`),
    ...(translations.length > 0 ? [`\\glft ${translations.join(" ")} //`] : []),
    "\\endgl",
    "\\xe",
  ]),
};

// Word processors keep only inline styles when a page is pasted.
const HTML: Typography = {
  escape: escapeMarkup,
  smallCapitals: (text) => `<span style="font-variant:small-caps">${text}</span>`,
  automaticMark: "<sup>?</sup>",
};

/** A table does not wrap, so a long sentence becomes several. Gives the first word of each, and the end. */
function tableBreaks({ rows }: Example): number[] {
  const breaks = [0];
  let width = 0;
  rows[0].forEach((_, word) => {
    const wordWidth = Math.max(...rows.map((row) => graphemes(row[word].replace(/<[^>]*>/g, "")).length)) + 2;
    const isFull = width > 0 && width + wordWidth > ROW_WIDTH;
    if (isFull) breaks.push(word);
    width = (isFull ? 0 : width) + wordWidth;
  });
  return [...breaks, rows[0].length];
}

function htmlExample(sentence: Sentence, index: number): string {
  const example = exampleOf(sentence, HTML);
  const direction = hasRightToLeft(textOf(sentence)) ? "rtl" : "ltr";
  const paragraph = (text: string): string => `<p dir="auto" style="margin:4pt 0">${text}</p>`;
  const cell = (text: string, row: number): string =>
    `<td dir="auto" style="padding:0 4pt;white-space:nowrap">${row === 0 ? `<i>${text}</i>` : text}</td>`;
  const breaks = tableBreaks(example);
  const tables = breaks.slice(1).map((end, at) => {
    const rows = example.rows.map(
      (row, position) =>
        `<tr>${row
          .slice(breaks[at], end)
          .map((text) => cell(text, position))
          .join("")}</tr>`,
    );
    return `<table dir="${direction}" style="border-collapse:collapse;margin-bottom:4pt">\n${rows.join("\n")}\n</table>`;
  });
  return [paragraph(`(${index + 1}) ${example.text ?? ""}`), ...tables, ...example.translations.map(paragraph)].join(
    "\n",
  );
}

export const html: Converter = {
  name: "html",
  title: "HTML, for a word processor",
  extensions: [".html"],
  writer: {
    holds: holdsExample,
    write: (sentences) =>
      [
        '<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Examples</title>',
        ...sentences.map(htmlExample),
        anyAutomatic(sentences) ? `<p>${AUTOMATIC_NOTICE}</p>\n` : "",
      ].join("\n"),
  },
};

function jsonLine(sentence: Sentence, fields: readonly string[]): string {
  const { words, comments, multiwords } = sentence;
  const automatic = fields.map(
    (field) => [field, words.flatMap((word, at) => (word.automatic?.[field] === undefined ? [] : at))] as const,
  );
  return JSON.stringify({
    id: commentOf(sentence, "sent_id") ?? null,
    text: textOf(sentence),
    tokens: words.map(({ form }) => form),
    ...Object.fromEntries(fields.map((field) => [field, words.map((word) => filledValue(word, field) ?? null)])),
    translations: translationsOf(sentence).map(({ language = null, text }) => ({ language, text })),
    comments: comments.filter(
      (comment) => comment.key !== "sent_id" && comment.key !== "text" && !translationIn(comment),
    ),
    multiwords: multiwords?.map(({ first, last, token }) => ({ first, last, form: token.form })),
    automatic: anyAutomatic([sentence])
      ? Object.fromEntries(automatic.filter(([, positions]) => positions.length > 0))
      : undefined,
  });
}

export const jsonLines: Converter = {
  name: "jsonl",
  title: "JSON Lines",
  extensions: [".jsonl"],
  writer: {
    holds: only("field", "comment", "translation", "multiword", "automatic", "misc:SpaceAfter"),
    appends: true,
    write(sentences) {
      const fields = fieldsIn(sentences);
      return sentences.map((sentence) => `${jsonLine(sentence, fields)}\n`).join("");
    },
  },
};
