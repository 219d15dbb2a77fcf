import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../server/src/formats/document.ts";
import { FORMATS } from "../../server/src/formats/formats.ts";

test.each(FORMATS.map((format) => [format.name, format] as const))(
  "any text can be read as %s, and keeps its bytes",
  (_, format) => {
    const pieces = [
      "\n",
      "\r\n",
      "\n\n",
      "\t",
      " ",
      "1",
      "2",
      "1-2",
      "_",
      "#",
      "=",
      "-",
      "|",
      "(",
      ")",
      "a",
      "é",
      "𞤀",
      "\\t ",
      "\\m ",
      "\\g ",
      "\\tx ",
      "\t_".repeat(8),
    ];
    const property = fc.property(fc.array(fc.constantFrom(...pieces), { size: "medium" }), (parts) => {
      const document = new Document(format, parts.join(""));
      for (const block of document.blocks) {
        for (const { line } of [...block.problems, ...block.check()])
          expect(line - block.line).toBeLessThan(block.lineCount);
        block.sentence?.words.forEach((_word, at) =>
          expect(block.layout().form(at).start.line).toBeGreaterThanOrEqual(block.line),
        );
      }
      expect(document.rewritten((sentence) => [{ ...sentence }])).toBe(parts.join(""));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  },
);
