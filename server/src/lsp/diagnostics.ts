import { DiagnosticSeverity, type Diagnostic } from "vscode-languageserver";
import type { Problem } from "../corpus/problem.ts";
import type { Passage } from "../formats/block.ts";
import { lineRange } from "../formats/format.ts";
import { placeOf, problemsOf } from "../workspace/problems.ts";
import { headline, type Finding } from "../workspace/review/finding.ts";
import { isSure } from "../workspace/review/review.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Session } from "./session.ts";

const DELAY = 300;
const MOST_DIAGNOSTICS = 1000;
/** The LSP reads a column past the end of a line as its end. */
const LINE_END = 2 ** 31 - 1;
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

function toDiagnostic(
  { line, start = 0, end = LINE_END, severity, code, message, fix }: Problem,
  version: number,
): Diagnostic {
  const range = lineRange(line, start, end);
  const data = fix && { title: fix.title, range, newText: fix.text, version };
  return { range, severity: SEVERITIES[severity], code, message, source: "glossator", data };
}

function doubtDiagnostic(passage: Passage, finding: Finding): Diagnostic {
  const message = `${headline(finding)}: ${finding.reasons[0]}.`;
  return {
    range: placeOf(passage, finding.word, finding.layer),
    severity: DiagnosticSeverity.Hint,
    code: "likely-error",
    message,
    source: "glossator",
  };
}

/** Returns the function to call when a document opens, changes or closes. */
export function serveDiagnostics({ connection, workspace }: Session): (uri: string) => void {
  const timers = new Map<string, NodeJS.Timeout>();

  async function publish(uri: string): Promise<void> {
    timers.delete(uri);
    const { file, version, corpus, settings } = workspace.get(uri) ?? {};
    const diagnostics =
      version === undefined ? [] : (file!.problems ?? []).map((problem) => toDiagnostic(problem, version));
    await eachInSlices(version === undefined ? [] : file!.passages, (passage) => {
      const doubts = passage.sentence ? corpus!.findings.openIn(passage.sentence).filter(isSure) : [];
      diagnostics.push(...doubts.map((finding) => doubtDiagnostic(passage, finding)));
      for (const problem of problemsOf(passage, settings!)) diagnostics.push(toDiagnostic(problem, version!));
      return diagnostics.length < MOST_DIAGNOSTICS && !timers.has(uri);
    });
    if (!timers.has(uri))
      await connection.sendDiagnostics({ uri, version, diagnostics: diagnostics.slice(0, MOST_DIAGNOSTICS) });
  }

  return (uri) => {
    clearTimeout(timers.get(uri));
    timers.set(
      uri,
      setTimeout(() => void publish(uri), DELAY),
    );
  };
}
