/** Levels 1 to 3 of Universal Dependencies validation, written from the UD documentation. */
import type { Problem } from "../../corpus/problem.ts";
import { declaredColumns, type Columns } from "../conllu/columns.ts";
import { isBlank, readBlock } from "../conllu/read.ts";
import { BYTE_ORDER_MARK, splitLines } from "../lines.ts";
import { readRows } from "./backbone.ts";
import { checkGuidelines } from "./guidelines.ts";
import { checkLabels } from "./labels.ts";
import { Treebank } from "./metadata.ts";
import { Report, type Rows } from "./rows.ts";
import { readGraph, readTree } from "./structure.ts";

export const HIGHEST_LEVEL = 3;
const HEAD_LENGTH = 2000;

/** Without a treebank, only what one sentence shows is checked, and not its comments. */
function checkContent(sentence: Rows, level: number, report: Report, treebank?: Treebank): void {
  const heads = readTree(sentence, report);
  checkLabels(sentence, report);
  const edges = readGraph(sentence, report);
  if (treebank) {
    treebank.hasFeatures ||= sentence.rows.some(({ feats }) => feats !== "_");
    treebank.check(sentence, report);
    treebank.checkEnhancement(sentence, edges, level, report);
  }
  if (heads && level >= 3) checkGuidelines(sentence, heads, edges, treebank?.hasFeatures ?? false, report);
}

/** The faults of one readable sentence that is still being worked on. */
export function checkSentence(lines: readonly string[], columns: Columns): Problem[] {
  const report = new Report(columns, false);
  const firstLine = lines.findIndex((line) => !isBlank(line));
  const sentence = readRows(
    lines.slice(firstLine, lines.findLastIndex((line) => !isBlank(line)) + 1),
    firstLine,
    report,
  );
  if (sentence) checkContent(sentence, HIGHEST_LEVEL, report);
  return report.problems;
}

/** With a level, the verdict is the official validator's. Without, the file is taken for work in progress. */
export async function validate(
  head: string,
  pieces: Iterable<string> | AsyncIterable<string>,
  level: number | undefined,
  treebank: Treebank,
): Promise<Problem[]> {
  const report = new Report(declaredColumns(head.slice(0, HEAD_LENGTH)), level !== undefined);
  if (head.startsWith(BYTE_ORDER_MARK))
    report.unfinished(0, "byte-order-mark", "The file starts with a byte order mark. Save it as UTF-8 without one.");
  treebank.startFile();

  let lines: string[] = [];
  let line = 0;
  const endSentence = (): void => {
    const [count, firstLine] = [report.problems.length, line - lines.length];
    const sentence = readRows(lines, firstLine, report);
    // Where Glossator itself cannot read the lines, its reader's messages say best what to do.
    const faults = report.isStrict || report.problems.length === count ? [] : readBlock(lines, report.columns).problems;
    if (faults.length > 0)
      report.problems.splice(
        count,
        Infinity,
        ...faults.slice(0, 100).map((fault) => ({ ...fault, line: firstLine + fault.line })),
      );
    const isSound = !report.isStrict || report.problems.length === count;
    if (sentence && isSound && level !== 1) checkContent(sentence, level ?? HIGHEST_LEVEL, report, treebank);
    lines = [];
  };
  const addLine = (content: string): void => {
    if (!isBlank(content)) lines.push(content);
    else {
      if (content !== "") report.unfinished(line, "pseudo-empty-line", "This line looks empty, but holds spaces.", "");
      endSentence();
    }
    line++;
  };
  let hasReturns = false;
  for await (const piece of pieces) {
    splitLines(piece).forEach(addLine);
    hasReturns ||= piece.includes("\r");
  }
  if (lines.length > 0) {
    report.unfinished(line - 1, "missing-empty-line", "The last sentence must be followed by a blank line.");
    endSentence();
  }
  if (hasReturns)
    report.unfinished(line - 1, "non-unix-newline", "The lines of this file end with CRLF or CR. UD wants LF.");
  return report.problems.sort((a, b) => a.line - b.line);
}
