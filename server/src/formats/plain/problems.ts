/** What the user should know about a plain text: sentences without a translation, and decisions without a word. */
import type { Problem } from "../../corpus/problem.ts";
import { spelledText } from "../../corpus/sentence.ts";
import type { Note } from "./notes.ts";
import { translationOf, type Pairing } from "./pairing.ts";
import type { SourceText } from "./source.ts";
import type { Span } from "./split.ts";

const MOST_LINES_LISTED = 20;
const LONGEST_QUOTATION = 80;

function listed(lines: readonly number[]): string {
  const distinct = [...new Set(lines)];
  const shown = distinct.slice(0, MOST_LINES_LISTED).map((line) => line + 1);
  const more = distinct.length > shown.length ? ` and ${distinct.length - shown.length} more` : "";
  return `${distinct.length > 1 ? "lines" : "line"} ${shown.join(", ")}${more}`;
}

/** A run of unpaired sentences is one problem. */
export function pairingProblems(pairing: Pairing, sentences: readonly Span[], source: SourceText): Problem[] {
  const { file, unpairedLines } = pairing;
  const isUnpaired = sentences.map((span) => translationOf(pairing, span) === "");
  const problems = sentences.flatMap((span, at): Problem | [] => {
    if (!isUnpaired[at] || isUnpaired[at - 1]) return [];
    const run = (isUnpaired.indexOf(false, at) + 1 || sentences.length + 1) - 1 - at;
    const [start, end] = [source.positionAt(span.start), source.positionAt(span.end)];
    const subject = run > 1 ? `This sentence and the next ${run - 1} have` : "This sentence has";
    const message = `${subject} no sure translation in ${file.name}.`;
    const columns = { start: start.character, end: end.line === start.line ? end.character : undefined };
    return { line: start.line, ...columns, severity: "warning", code: "unpaired-sentence", message };
  });
  if (unpairedLines.length === 0) return problems;
  const message = `In ${file.name}, ${listed(unpairedLines)} could not be paired with this text.`;
  return [{ line: 0, end: 0, severity: "warning", code: "unpaired-translation", message }, ...problems];
}

export function orphanProblem({ sentence, anchor }: Note, line: number): Problem {
  const decided = sentence.words.filter(({ values }) => Object.keys(values).length > 0);
  const text = anchor ? spelledText(sentence) : decided.map(({ form }) => form).join(" ");
  const quoted = text.length > LONGEST_QUOTATION ? `${[...text].slice(0, LONGEST_QUOTATION).join("")}…` : text;
  const message = `"${quoted}" is no longer in the text. Its decisions are kept in the companion file.`;
  return { line, end: 0, severity: "warning", code: "orphaned-decisions", message };
}
