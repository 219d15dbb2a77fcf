/** XML as plain trees. The parser knows only XML's five entities, and never opens a DTD or any other file. */
import sax from "sax";
import { InputError } from "../../corpus/problem.ts";
import type { Notes } from "./converter.ts";

export interface XmlElement {
  readonly name: string;
  readonly attributes: Record<string, string | undefined>;
  children: XmlNode[];
  /** Counts from 1. Absent in a new element. */
  readonly line?: number;
  /** It was read with elements inside and no line break among them, so any space between them may be text. */
  isInline?: boolean;
}

/** An element, text, or a comment or declaration as it was written. */
export type XmlNode = XmlElement | string | { readonly name?: undefined; readonly markup: string };

const DEEPEST_NESTING = 100;
const LARGEST_XML_MEGABYTES = 200;
const MOST_ELEMENTS = 4_000_000;
/** A glossed word takes up to a kilobyte, and what is written must be small enough to read again. */
export const MOST_WORDS_IN_XML = 200_000;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

export function element(
  name: string,
  attributes: XmlElement["attributes"] = {},
  ...children: (XmlNode | readonly XmlNode[])[]
): XmlElement {
  return { name, attributes, children: ([] as XmlNode[]).concat(...children) };
}

export function isElement(node: XmlNode): node is XmlElement {
  return typeof node !== "string" && node.name !== undefined;
}

/** The elements at the end of a path of names. `*` stands for any name. */
export function find(parent: XmlElement, ...path: readonly string[]): XmlElement[] {
  let found = [parent];
  for (const name of path) {
    const parents = found;
    found = [];
    for (const { children } of parents) {
      for (const node of children) if (isElement(node) && (name === "*" || node.name === name)) found.push(node);
    }
  }
  return found;
}

/** All the text inside, except that in the elements named by `skipped`. */
export function textIn(node: XmlNode | undefined, skipped: readonly string[] = []): string {
  if (node === undefined || typeof node === "string") return node ?? "";
  return isElement(node) && !skipped.includes(node.name)
    ? node.children.map((child) => textIn(child, skipped)).join("")
    : "";
}

/** The `lang` that most of these elements have. */
export function commonestLanguage(elements: readonly XmlElement[]): string | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { attributes } of elements) counts.set(attributes.lang, (counts.get(attributes.lang) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function hasRoot(head: string, name: string): boolean {
  return /^\s*</.test(head) && /<([^?!\s>/]+)/.exec(head.replace(/<!--[^]*?(-->|$)/g, ""))?.[1] === name;
}

export interface XmlDocument {
  readonly root: XmlElement;
  /** The root, with the comments and declarations around it. */
  readonly nodes: readonly XmlNode[];
}

/** Counting is far quicker than parsing, so a file that would exhaust the memory is refused at once. */
function refuseTooLarge(text: string, file: string): void {
  let elements = 0;
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) if (text[at + 1] !== "/") elements++;
  if (text.length <= LARGEST_XML_MEGABYTES * 1e6 && elements <= MOST_ELEMENTS) return;
  const limit = `${LARGEST_XML_MEGABYTES} MB or ${MOST_ELEMENTS.toLocaleString("en")} elements`;
  throw new InputError(`this is over the limit of ${limit} for XML; split it into parts`, file);
}

export function parseXml(text: string, file: string, rootName: string): XmlDocument {
  refuseTooLarge(text, file);
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions);
  const open = [element("")];
  const add = (node: XmlNode): void => void open[open.length - 1].children.push(node);
  const fail = (cause: string): never => {
    throw new InputError(cause, file, parser.line + 1);
  };
  parser.onerror = ({ message }) => fail(`this is not well-formed XML: ${message.split("\n")[0].toLowerCase()}`);
  // Names and indents repeat on every line, and one copy of each will do.
  const copies = new Map<string, string>();
  const shared = (piece: string): string => copies.get(piece) ?? (copies.set(piece, piece), piece);
  parser.ontext = parser.oncdata = (piece) => add(piece.startsWith("\n") ? shared(piece) : piece);
  parser.oncomment = (comment) => add({ markup: `<!--${comment}-->` });
  parser.ondoctype = (doctype) => add({ markup: `<!DOCTYPE${doctype}>` });
  parser.onprocessinginstruction = ({ name, body }) => name !== "xml" && add({ markup: `<?${name} ${body}?>` });
  parser.onopentag = ({ name, attributes }) => {
    if (open.length > DEEPEST_NESTING) fail(`elements are nested more than ${DEEPEST_NESTING} deep`);
    if (open.length === 1 && name !== rootName)
      fail(`the file starts with <${name}>, where this format has <${rootName}>`);
    if (open.length === 1 && open[0].children.some(isElement))
      fail("this is not well-formed XML: it has a second root element");
    const opened = {
      name: shared(name),
      attributes: attributes as Record<string, string>,
      children: [],
      line: parser.line + 1,
    };
    add(opened);
    open.push(opened);
  };
  parser.onclosetag = () => {
    const closed = open.pop()!;
    // An array that grew by pushing has room for sixteen more.
    closed.children = closed.children.slice();
    const breaksLine = (node: XmlNode): boolean => typeof node === "string" && node.includes("\n");
    if (closed.children.some(isElement) && !closed.children.some(breaksLine)) closed.isInline = true;
  };
  parser.write(text.replace(/\r\n?/g, "\n")).close();
  return { root: open[0].children.find(isElement) ?? fail(`it has no <${rootName}> element`), nodes: open[0].children };
}

const ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\r": "&#13;",
};
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => ESCAPES[character]);
}

/** Elements that hold only elements are indented. Any other content is written as it is. */
export function writeXml(nodes: readonly XmlNode[], notes: Notes, step = "  "): string {
  const isBlank = (node: XmlNode): boolean => typeof node === "string" && node.trim() === "";
  const write = (node: XmlNode, indent: string | undefined): string => {
    if (!isElement(node)) return typeof node === "string" ? escapeMarkup(node) : node.markup;
    const attributes = Object.entries(node.attributes).map(([key, value]) =>
      value === undefined
        ? ""
        : ` ${key}="${escapeMarkup(value).replace(/[\t\n]/g, (space) => `&#${space.charCodeAt(0)};`)}"`,
    );
    const start = `<${node.name}${attributes.join("")}`;
    if (node.children.length === 0) return `${start}/>`;
    const isInline =
      indent === undefined ||
      node.isInline ||
      !node.children.some(isElement) ||
      node.children.some((child) => typeof child === "string" && !isBlank(child));
    const content = isInline
      ? node.children.map((child) => write(child, undefined)).join("")
      : node.children.map((child) => (isBlank(child) ? "" : indent + step + write(child, indent + step))).join("") +
        indent;
    return `${start}>${content}</${node.name}>`;
  };
  const text = [DECLARATION, ...nodes.filter((node) => !isBlank(node)).map((node) => write(node, "\n")), ""].join("\n");
  return text.replace(NOT_IN_XML, () => {
    notes.count("Left out: control characters, which XML cannot hold", "character");
    return "";
  });
}
