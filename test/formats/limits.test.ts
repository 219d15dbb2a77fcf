import { expect, test } from "vitest";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { CONVERTERS, exporter } from "../../server/src/formats/exchange/converters.ts";
import { origins } from "../../server/src/formats/exchange/sentences.ts";
import { read, write } from "../exchange/support.ts";
import { recording } from "./recording.ts";

const STORY = read("a.igt", "\\t sulim\n\\m suli-m\n\\l Birds.\n\n\\t ewa\n\\l Alas.\n\n\\t ni ka\n\\m ni ka\n");

test.each(
  CONVERTERS.filter(({ writer, name }) => writer?.appends && name !== "jsonl").map(
    (each) => [each.name, each] as const,
  ),
)("%s is the same when it is written a part at a time", (name, { writer }) => {
  const writePart = exporter(writer!, false, { file: "story", notes: new Notes() });
  expect(writePart(STORY.slice(0, 2), 0) + writePart(STORY.slice(2), 2)).toBe(write(STORY, name).text);
});

test.each([
  ["cells", () => read("a.csv", `text\n${"a\t".repeat(1001)}`), "a.csv:2: this row is over the limit of 1,000 cells"],
  [
    "tiers",
    () => read("a.eaf", recording(Array.from({ length: 501 }, (_, at) => [`t${at}`, "t", "", "top"]))),
    "over the limit of 500 tiers",
  ],
  ["elements", () => read("a.lift", "<a/>".repeat(4_000_001)), "4,000,000 elements"],
  ["words", () => write(Array(200_001).fill(STORY[1]), "eaf"), "at most 200,000 words"],
])("too many %s are refused", (_, job, message) => expect(job).toThrow(message));

test("one changed word in a huge sentence leaves the others where they were", () => {
  const words = Array.from({ length: 50_000 }, (_, at) => `w${at}`);
  expect(origins(words, words.toSpliced(7, 0, "new"))).toEqual([...words.keys()].toSpliced(7, 0, -1));
});
