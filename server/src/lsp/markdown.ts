import type { ClientCapabilities, MarkupContent } from "vscode-languageserver";
import type { RichText, Section } from "../layers/layer.ts";

/** Corpus text must stay text: no emphasis, link, image, table or HTML can come of it. */
function escaped(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replace(/\s+/g, " ");
}

function inline(text: RichText): string {
  if (typeof text === "string") return escaped(text);
  // Emphasis is not recognised where its edge is punctuation; a word joiner is neither that nor a space.
  const bold = (marked: string): string =>
    `**${escaped(marked)
      .replace(/^[\p{P}\p{S}\s]/u, "\u2060$&")
      .replace(/[\p{P}\p{S}\s]$/u, "$&\u2060")}**`;
  return text.map((piece) => (typeof piece === "string" ? escaped(piece) : bold(piece.marked))).join("");
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(" | ")} |`;
}

function sectionText({ title, lines = [], table }: Section): string {
  const prose = [...(title ? [inline([{ marked: title }])] : []), ...lines.map(inline)].join("  \n");
  if (!table) return prose;
  const rows = [
    table.columns.map(escaped),
    table.columns.map(() => ":--"),
    ...table.rows.map((row) => row.map(inline)),
  ];
  return `${prose}\n\n${rows.map(tableRow).join("\n")}`;
}

function plainText({ title, lines = [], table }: Section): string {
  const plain = (text: RichText): string =>
    [text]
      .flat()
      .map((piece) => (typeof piece === "string" ? piece : piece.marked))
      .join("");
  const rows = table ? [table.columns, ...table.rows].map((row) => row.map(plain).join("\t")) : [];
  return [...(title ? [title] : []), ...lines.map(plain), ...rows].join("\n");
}

/** A hover's content, in the format that the client prefers. */
export function toMarkup(sections: readonly Section[], client: ClientCapabilities): MarkupContent {
  return client.textDocument?.hover?.contentFormat?.[0] === "plaintext"
    ? { kind: "plaintext", value: sections.map(plainText).join("\n\n") }
    : { kind: "markdown", value: sections.map(sectionText).join("\n\n---\n\n") };
}
