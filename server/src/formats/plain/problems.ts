/** What the user should know about a plain text: sentences without a translation, and decisions without a word. */
import type { Problem } from "../../corpus/problem.ts";
import { spelledText } from "../../corpus/sentence.ts";
import type { Note } from "./notes.ts";
import { pairsIn, type Pair, type Pairing } from "./pairing.ts";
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

/** For each doubt about a sentence's translation: its code, and what to say of "this sentence". */
const DOUBTS = {
  "unpaired-sentence": (file: string) => `no sure translation in ${file}.`,
  "unsure-pairing": (file: string) => `been paired with ${file} by order alone. Check that no line has slipped there.`,
};

function doubtAbout(pairs: readonly Pair[]): keyof typeof DOUBTS | undefined {
  if (pairs.length === 0) return "unpaired-sentence";
  return pairs.every(({ isSure }) => isSure) ? undefined : "unsure-pairing";
}

/** A run of sentences with the same doubt is one problem. */
export function pairingProblems(pairing: Pairing, sentences: readonly Span[], source: SourceText): Problem[] {
  const { file, unpairedLines } = pairing;
  const doubts = sentences.map((span) => doubtAbout(pairsIn(pairing, span)));
  const problems = doubts.flatMap((code, at): Problem | [] => {
    if (code === undefined || doubts[at - 1] === code) return [];
    let more = 0;
    while (doubts[at + more + 1] === code) more++;
    const [start, end] = [source.positionAt(sentences[at].start), source.positionAt(sentences[at].end)];
    const subject = more > 0 ? `This sentence and the next ${more} have` : "This sentence has";
    const columns = { start: start.character, end: end.line === start.line ? end.character : undefined };
    return {
      line: start.line,
      ...columns,
      severity: "warning",
      code,
      message: `${subject} ${DOUBTS[code](file.name)}`,
    };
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
