import { expect, test } from "vitest";
import { find, parseXml, textIn } from "../../server/src/formats/exchange/xml.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { trees } from "./fixture.ts";

const exported = (fixture: string, to: string) =>
  glossator(folderWith({ "a.conllu": trees(fixture) }), "convert", "a.conllu", "--to", to).stdout;

test("tikz-dependency gets an edge for each decided head, and words stay text", () => {
  const lines = exported("R&D/NOUN/2/nsubj 50%/VERB/0/root open", "tikz").split(/\n\s*/);
  expect(lines).toContain("{R\\symbol{38}D} \\& {50\\%} \\& {open} \\\\");
  expect(lines.filter((line) => /^\\dep/.test(line))).toEqual([
    "\\depedge[edge height=3ex]{2}{1}{nsubj}",
    "\\deproot[edge height=6ex]{2}{root}",
  ]);
});

test("a picture is well-formed SVG, and a right-to-left sentence starts at its right", () => {
  const svg = exported("<b>/X/2/dep &/X/0/root\nئىت/NOUN/2/nsubj كەلدى/VERB/0/root", "svg");
  const texts = find(parseXml(svg, "a.svg", "svg").root, "text").map((text) => textIn(text));
  expect(texts).toEqual(["dep", "root", "<b>", "&", "X", "X", "nsubj", "root", "كەلدى", "ئىت", "VERB", "NOUN"]);
});
