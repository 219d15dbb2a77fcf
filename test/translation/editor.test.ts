import { expect, test } from "vitest";
import { conllu } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";
import { inventWords } from "./languages.ts";

const STORY = conllu(`
  alika mihinana = dogs eat
  saka mihinana = cats eat
  alika matory = dogs sleep
  saka matory = cats sleep
  vorona matory = birds sleep
  vorona mihinana = birds eat
  alika mivovo = dogs barked
`);

async function openStory(text = STORY, settings = {}, others = {}) {
  const server = await startServer({ "story.mg.conllu": text, ...others }, settings);
  return { server, file: await server.open("story.mg.conllu") };
}

test("a hover is a dictionary entry, from either side and for each language", async () => {
  const { file } = await openStory(STORY.replace("# text_en = dogs eat", "$&\n# text_fr = chiens mangent"));
  const entry = await file.hover("alika\t");
  expect(entry).toMatch(/English[^]*here: \*\*dogs\*\*[^]*linked 3 times[^]*\*\*alika\*\* matory — \*\*dogs\*\* sleep/);
  expect(entry).toMatch(/French[^]*\*\*chiens\*\*/);
  expect(await file.hover("sleep")).toMatch(/here: \*\*matory\*\*/);
});

test("a fixed link is stored in the file, shown at once, and can be forgotten", async () => {
  const { file } = await openStory();
  await file.decide({ kind: "action", id: "links.fix", answer: "dogs barked" }, "mivovo\t");
  expect(file.text).toContain("\tLinks=en:1+2\n");
  expect(await file.hover("mivovo\t")).toContain("here: **dogs barked** (decided)");
  await file.decide({ kind: "action", id: "links.toggle", answer: "en:0" }, "mivovo\t");
  expect(file.text).toContain("\tLinks=en:2\n");
  await file.decide({ kind: "action", id: "links.clear" }, "mivovo\t");
  expect(file.text).toBe(STORY);
});

test("glosses come from the translation's lemmas, and follow a decision", async () => {
  const { file } = await openStory(STORY, { layers: ["gloss"] });
  expect(await file.suggested("gloss", "mivovo\t")).toBe("bark");
  expect(await file.suggested("gloss", "saka\t")).toBe("cat");
  await file.decide({ kind: "set", layer: "gloss", value: "hound.PL" }, "alika\t");
  expect((await file.hints("gloss")).filter(({ data }) => data.value === "hound.PL")).toHaveLength(2);
});

test("a related language lends its cognates with their annotation, and says when it guesses", async () => {
  const words = inventWords(60, 5);
  const textOf = (spell: (word: string) => string) =>
    conllu(words.map((_, at) => [0, 1, 3].map((step) => spell(words[(at + step) % 60])).join(" ")).join("\n"));
  const related = textOf((word) => `${word.replaceAll("p", "f")}/NOUN`);
  const { file } = await openStory(
    textOf((word) => word),
    {},
    { "tales.id.conllu": related },
  );
  const word = words.find((candidate) => candidate.includes("p"))!;
  const hover = await file.hover(`${word}\t`);
  expect(hover).toMatch(
    new RegExp(`Indonesian: likely cognates[^]*\\*\\*${word.replaceAll("p", "f")}\\*\\* \\d+%: NOUN`),
  );
  expect(hover).toContain("a guess from unrelated text");
});
