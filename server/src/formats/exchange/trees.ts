/** Drawings of dependency trees, for papers and slides. */
import { drawnArcs, type DrawnArc } from "../../corpus/arc-levels.ts";
import { headOf, ROOT } from "../../corpus/edits/tree.ts";
import { filledValue, type Sentence, type Word } from "../../corpus/sentence.ts";
import { graphemes, hasRightToLeft } from "../../corpus/spelling.ts";
import { translationsOf } from "../../corpus/translations.ts";
import { only, type Converter } from "./converter.ts";
import { anyAutomatic, LATEX } from "./printed.ts";
import { escapeMarkup, MOST_WORDS_IN_XML } from "./xml.ts";

const AUTOMATIC_NOTICE = "A dashed arc or a ? marks a suggestion that nobody has confirmed.";
const ROW_FIELDS = ["upos", "gloss"];

const holdsTree = only(
  ...["head", "deprel", ...ROW_FIELDS].map((field) => `field:${field}`),
  ...["translation", "automatic", "comment:text", "misc:SpaceAfter"],
);

/** Columns count from the left of the page, whichever way the script runs. */
interface Drawing {
  readonly rows: readonly (readonly string[])[];
  readonly arcs: readonly (DrawnArc & { readonly label: string; readonly isAutomatic: boolean })[];
  readonly translations: readonly string[];
}

function cellOf(word: Word, field: string): string {
  return (filledValue(word, field) ?? "") + (word.automatic?.[field] === undefined ? "" : "?");
}

function drawingOf(sentence: Sentence): Drawing {
  const isMirrored = 2 * sentence.words.filter(({ form }) => hasRightToLeft(form)).length >= sentence.words.length;
  const place = (word: number): number => (isMirrored && word !== ROOT ? sentence.words.length - 1 - word : word);
  const words = sentence.words.map((_, column) => sentence.words[place(column)]);
  const heads = words.map((_, column) => place(headOf(sentence.words, place(column)) ?? NaN));
  return {
    rows: [
      words.map(({ form }) => form),
      ...ROW_FIELDS.map((field) => words.map((word) => cellOf(word, field))).filter((row) => row.some(Boolean)),
    ],
    arcs: drawnArcs(heads).map((arc) => ({
      ...arc,
      label: cellOf(words[arc.word], "deprel"),
      isAutomatic: words[arc.word].automatic?.head !== undefined,
    })),
    translations: translationsOf(sentence).map(({ text }) => text),
  };
}

/** tikz-dependency takes `\&` for the end of a cell. */
function latexText(text: string): string {
  return LATEX.escape(text).replaceAll("\\&", "\\symbol{38}");
}

function tikzOf({ rows, arcs, translations }: Drawing): string {
  const edges = arcs.map(({ word, head, level, label, isAutomatic }) => {
    const options = `[edge height=${3 * level}ex${isAutomatic ? ", edge style=dashed" : ""}${label ? "" : ", hide label"}]`;
    const command = head === ROOT ? `\\deproot${options}` : `\\depedge${options}{${head + 1}}`;
    return `  ${command}{${word + 1}}{${latexText(label)}}`;
  });
  return [
    "\\begin{dependency}",
    "  \\begin{deptext}[column sep=1em]",
    ...rows.map((row) => `    ${row.map((cell) => `{${latexText(cell)}}`).join(" \\& ")} \\\\`),
    "  \\end{deptext}",
    ...edges,
    "\\end{dependency}",
    ...translations.map((text) => `\\par ${LATEX.escape(text)}`),
  ].join("\n");
}

export const tikzTree: Converter = {
  name: "tikz",
  title: "LaTeX trees, for tikz-dependency",
  extensions: [".tex", ".tikz"],
  writer: {
    holds: holdsTree,
    write(sentences) {
      const notice = anyAutomatic(sentences) ? ` ${AUTOMATIC_NOTICE}` : "";
      return `% Needs \\usepackage{tikz-dependency}.${notice}\n${sentences.map(drawingOf).map(tikzOf).join("\n\n")}\n`;
    },
  },
};

/** In pixels. The font is the reader's, so a letter's width is a generous guess. */
const SIZE = { letter: 8.5, labelLetter: 6, gap: 16, level: 22, line: 20, margin: 12, bend: 8, arrow: 6 };
const WIDE_LETTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

function letterCount(text: string): number {
  return graphemes(text).reduce((count, letter) => count + (WIDE_LETTER.test(letter) ? 2 : 1), 0);
}

function svgText(text: string, x: number, y: number, attributes = ""): string {
  // XML has no way to write control characters.
  return `<text x="${x}" y="${y}"${attributes}>${escapeMarkup(text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " "))}</text>`;
}

/** Each column has room for its cells, and each arc for its label. */
function centresOf({ rows, arcs }: Drawing): { centres: number[]; width: number } {
  const labels = new Map(arcs.map((arc) => [arc.word, letterCount(arc.label) * SIZE.labelLetter]));
  let width = SIZE.margin;
  const centres = rows[0].map((_, column) => {
    const cells = rows.map((row) => letterCount(row[column]) * SIZE.letter);
    const own = Math.ceil(Math.max(...cells, 1.5 * (labels.get(column) ?? 0))) + SIZE.gap;
    return (width += own) - own / 2;
  });
  return { centres, width: width + SIZE.margin };
}

function svgArc(arc: Drawing["arcs"][number], centres: readonly number[], base: number): string[] {
  const [to, top] = [centres[arc.word], base - arc.level * SIZE.level];
  const bend = SIZE.bend * Math.sign(arc.word - arc.head);
  const from = arc.head === ROOT ? to : centres[arc.head] + bend / 2;
  const start =
    arc.head === ROOT
      ? `M${to},${top}`
      : `M${from},${base} V${top + SIZE.bend} Q${from},${top} ${from + bend},${top} H${to - bend} Q${to},${top} ${to},${top + SIZE.bend}`;
  const dashes = arc.isAutomatic ? ' stroke-dasharray="4 3"' : "";
  return [
    `<path d="${start} V${base - SIZE.arrow}" fill="none" stroke="black"${dashes}/>`,
    `<path d="M${to},${base} l${-SIZE.arrow / 2},${-SIZE.arrow} h${SIZE.arrow} z"/>`,
    svgText(arc.label, (from + to) / 2, top - 3, ' font-size="11"'),
  ];
}

function svgOf(sentences: readonly Sentence[]): string {
  const shapes: string[] = [];
  let [width, y] = [2 * SIZE.margin, 0];
  const addCaption = (text: string): void => {
    shapes.push(svgText(text, SIZE.margin, (y += SIZE.line), ' text-anchor="start" font-style="italic"'));
    width = Math.max(width, 2 * SIZE.margin + Math.ceil(letterCount(text) * SIZE.letter));
  };
  for (const drawing of sentences.map(drawingOf)) {
    const { centres, width: own } = centresOf(drawing);
    width = Math.max(width, own);
    y += SIZE.margin + SIZE.line + SIZE.level * drawing.arcs.reduce((top, { level }) => Math.max(top, level), 0);
    for (const arc of drawing.arcs) shapes.push(...svgArc(arc, centres, y));
    for (const row of drawing.rows) {
      y += SIZE.line;
      row.forEach((cell, column) => shapes.push(svgText(cell, centres[column], y - 4)));
    }
    drawing.translations.forEach(addCaption);
  }
  if (anyAutomatic(sentences)) addCaption(AUTOMATIC_NOTICE);
  const height = y + SIZE.margin;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="14" text-anchor="middle">`,
    '<rect width="100%" height="100%" fill="white"/>',
    ...shapes,
    "</svg>\n",
  ].join("\n");
}

export const svgTree: Converter = {
  name: "svg",
  title: "Trees as a picture (SVG)",
  extensions: [".svg"],
  writer: { holds: holdsTree, write: svgOf, mostWords: MOST_WORDS_IN_XML },
};
