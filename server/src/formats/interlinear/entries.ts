/** The backslash-marked lines that `.igt` files and Toolbox databases are made of. */

export interface Token {
  readonly text: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** A marker and its content, which may go on over lines without a marker. */
export interface Entry {
  /** Without the backslash. Empty for text that comes before any marker. */
  readonly marker: string;
  readonly line: number;
  /** The line after its last. */
  readonly endLine: number;
  /** Its lines joined with a space. */
  readonly text: string;
  /** The first line after the marker and one space. Toolbox counts columns from here. */
  readonly content: string;
  readonly contentStart: number;
  readonly tokens: readonly Token[];
}

const MARKER = /^\s*\\(\S+)[ \t]?/;

export function markerOf(line: string): string | undefined {
  return MARKER.exec(line)?.[1];
}

function readEntry(lines: readonly string[], line: number, endLine: number): Entry {
  const [prefix, marker] = MARKER.exec(lines[line]) ?? ["", ""];
  const content = lines[line].slice(prefix.length);
  const parts = [content, ...lines.slice(line + 1, endLine)];
  const tokens = parts.flatMap((part, at) =>
    Array.from(part.matchAll(/\S+/g), ({ 0: text, index }) => {
      const start = index + (at === 0 ? prefix.length : 0);
      return { text, line: line + at, start, end: start + text.length };
    }),
  );
  const text = parts.flatMap((part) => part.trim() || []).join(" ");
  return { marker, line, endLine, text, content, contentStart: prefix.length, tokens };
}

export function readEntries(lines: readonly string[]): Entry[] {
  const spans: [line: number, endLine: number][] = [];
  lines.forEach((text, line) => {
    if (text.trim() === "") return;
    if (spans.length === 0 || MARKER.test(text)) spans.push([line, line + 1]);
    else spans[spans.length - 1][1] = line + 1;
  });
  return spans.map(([line, endLine]) => readEntry(lines, line, endLine));
}

export function entryLine(marker: string, content: string): string {
  return `\\${marker} ${content.replace(/[\r\n]+/g, " ")}`.trimEnd();
}
