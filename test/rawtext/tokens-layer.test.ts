import { expect, test } from "vitest";
import { startServer } from "../support/lsp.ts";

const row = (id: string | number, form: string, upos = "_") => `${id}\t${form}\t_\t${upos}\t_\t_\t_\t_\t_\t_\n`;
const sentence = (id: string, text: string) =>
  `# sent_id = ${id}\n# text = ${text}\n${text
    .split(" ")
    .map((form, at) => row(at + 1, form))
    .join("")}\n`;
const act = (id: string, answer?: string) => ({ kind: "action", id: `tokens.${id}`, answer }) as const;

test("a multiword token is learned, suggested elsewhere, and split everywhere at once", async () => {
  const text = sentence("a", "vino del mar") + sentence("b", "Del río sale") + sentence("c", "cerca del sol");
  const server = await startServer({ "es.conllu": text });
  const file = await server.open("es.conllu");
  await file.decide(act("multiword", "de el"), "2\tdel");
  expect(file.text).toContain(row("2-3", "del") + row(2, "de") + row(3, "el") + row(4, "mar"));
  await server.idle();
  expect(await file.suggested("tokens", "1\tDel")).toBe("De + el");
  await file.decide(act("splitAll"), "2\tde\t");
  expect(file.text.match(/^\d-\d\t\w+/gm)).toEqual(["2-3\tdel", "1-2\tDel", "2-3\tdel"]);
});

test("sentences are joined and split, with IDs of their own", async () => {
  const server = await startServer({ "es.conllu": sentence("a", "vino ayer") + sentence("b", "sale hoy") });
  const file = await server.open("es.conllu");
  await file.decide(act("joinSentences"), "1\tvino");
  expect(file.text).toBe(sentence("a", "vino ayer sale hoy"));
  await file.decide(act("splitSentence"), "2\tayer");
  expect(file.text.replace(/a-\w{7}/, "new")).toBe(sentence("a", "vino") + sentence("new", "ayer sale hoy"));
});

test("a word boundary that the user fixes in Chinese is suggested where it recurs", async () => {
  const server = await startServer({ "news.zh.txt": "舒爾曼在這裡。\n他們喜歡舒爾曼。\n" });
  const file = await server.open("news.zh.txt", "corpustext");
  expect(await file.hints("tokens")).toEqual([]);
  await file.decide({ kind: "set", layer: "tokens", value: "舒爾曼" }, "舒");
  await server.idle();
  expect(await file.suggested("tokens", "他們")).toBe("舒爾曼");
});

test("a transcription gets suggested word boundaries from its raw text", async () => {
  const [subjects, verbs, objects] = ["mika tolu sane buri", "pefo rugi hadu", "wela zoti nimo kube jasa"].map(
    (words) => words.split(" "),
  );
  const lines = subjects.flatMap((subject) =>
    verbs.flatMap((verb) => objects.map((object) => subject + verb + object)),
  );
  const server = await startServer({ "talk.xx.txt": lines.join("\n") });
  const file = await server.open("talk.xx.txt", "corpustext");
  expect(await file.suggested("tokens", "tolurugizoti")).toBe("tolu rugi zoti");
});
