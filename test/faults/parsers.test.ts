import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../server/src/corpus/problem.ts";
import { Document } from "../../server/src/formats/document.ts";
import { FORMATS } from "../../server/src/formats/formats.ts";
import { mergedCompanions } from "../../server/src/workspace/plain/merging.ts";
import { parseQuery } from "../../server/src/workspace/study/query.ts";
import { versionsIn } from "../../server/src/workspace/team/markers.ts";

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

const textsOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));

test("any search is understood or refused with a message", () => {
  const property = fc.property(textsOf(...' /\\()[]|!=*?_:&~"', "upos", "a", "__", "𞤀", "constructor"), (text) => {
    try {
      parseQuery(text, ["upos"]);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("however conflict markers are jumbled, each other line is in some version", () => {
  const lines = ["<<<<<<< ours\n", "=======\n", ">>>>>>> theirs\r\n", "a\n", "$&\n"];
  const property = fc.property(textsOf(...lines), (text) => {
    const { ours = text, theirs = "" } = versionsIn(text) ?? {};
    for (const line of lines.slice(-2))
      expect((ours + theirs).split(line).length).toBeGreaterThanOrEqual(text.split(line).length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("merging companions keeps every tag that either side added", () => {
  const note = fc.tuple(fc.nat(2), fc.constantFrom("line 1 a b", "line 2 c d", "deleted"), fc.constantFrom("ka", "mo"));
  const companionBy = (side: string) =>
    fc
      .array(note, { maxLength: 3 })
      .map((notes) =>
        notes
          .map(
            ([id, place, form], at) =>
              `# sent_id = ${id}\n# place = ${place}\n1\t${form}\t_\t${side}${at}${"\t_".repeat(6)}\n\n`,
          )
          .join(""),
      );
  const property = fc.property(companionBy("OLD"), companionBy("OURS"), companionBy("THEIRS"), (base, ours, theirs) => {
    const merged = mergedCompanions(base, ours, theirs, "companion");
    for (const added of (ours + theirs).match(/(OURS|THEIRS)\d/g) ?? []) expect(merged).toContain(added);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
