import { expect, test } from "vitest";
import type { Decision, Question } from "../../server/src/protocol.ts";
import { TREEBANK } from "../brackets/fixtures.ts";
import { parsed } from "../discourse/fixture.ts";
import { cupt } from "../phrases/fixture.ts";
import { startServer } from "../support/lsp.ts";

const NAMES = ["Mira", "Tavo", "Lenu", "Sabi", "Oren", "Kesi", "Daro", "Nuna", "Pavi", "Rumi", "Vela", "Zino"];
const each = (lines: (name: string, at: number) => string) => NAMES.map(lines).join("\n");

const PHRASES = cupt(
  NAMES.flatMap((name) => [`${name} gave/give/VERB/1:VPC it up/up/ADP/1`, `${name} saw/see/VERB it`]),
  "*",
);
const ENTITIES = parsed(
  each(
    (name, at) => `§ ${name}/2/nsubj/Entity=(a${at}) fed/0/root goats/2/obj/Entity=(b${at})
      they/2/nsubj/Entity=(b${at}) thanked/0/root ${name}/2/obj/Entity=(a${at})`,
  ),
);
const ROLES = parsed(each((name) => `${name}/2/nsubj fed/0/root/Roles=feed.01,1:ARG0,3:ARG1 goats/2/obj`));
const ORDER = parsed(
  each((name) => `§ ${name}/2/nsubj sold/0/root\n${name}/2/nsubj left/0/root/EventOrder=after:sold`),
);
const TREES = NAMES.map((name) => TREEBANK.replaceAll("mosi", name)).join("");

/** Opens a file with one slip in it, and asks for the worst doubt. */
async function reviewed(name: string, layer: string, text: string) {
  const file = await (await startServer({ [name]: text }, { layers: [layer] })).open(name);
  const ask = async () => {
    await file.request("glossator/review", { uri: file.uri });
    const params = { uri: file.uri, kind: "errors", skipped: [] };
    return (await file.request<{ question?: Question }>("glossator/question", params)).question;
  };
  const answer = async ({ answers, position, word, version }: Question, key: number) => {
    const place = { uri: file.uri, version, selections: [{ start: position, end: position }], words: [word] };
    const { changes } = await file.request<Decision>("glossator/decide", { ...place, intent: answers[key - 1].intent });
    await file.edit(changes[0].edits);
  };
  return { file, ask, answer };
}

const withoutExpression = PHRASES.replace("1:VPC", "*").replace("\t1\n", "\t*\n");

test.each([
  ["a.cupt", "mwe", PHRASES, withoutExpression, /“gave __ up” has mwe none, but VPC/],
  ["a.conllu", "entity", ENTITIES, ENTITIES.replace(/(obj\t_\tEntity=)\(a5\)/, "$1(b5)"), /b5 “goats”, but a5 “Kesi”/],
  ["a.conllu", "roles", ROLES, ROLES.replace("3:ARG1", "3:ARG2"), /“fed: goats” has roles ARG2, but ARG1/],
  ["a.conllu", "order", ORDER, ORDER.replace("after:", "before:"), /before “sold”, but after “sold”/],
  [
    "a.ptb",
    "tree",
    TREES,
    TREES.replace("(NP (D ka) (N pela))", "(PP (D ka) (N pela))"),
    /“ka pela” has tree PP, but NP/,
  ],
  ["a.ptb", "tree", TREES, TREES.replace("(NP (D ka) (N pela))", "(D ka) (N pela)"), /“ka pela” has tree none, but NP/],
])("in %s a slip in %s is found, and one key mends it", async (name, layer, clean, slipped, headline) => {
  const { file, ask, answer } = await reviewed(name, layer, slipped);
  const question = (await ask())!;
  expect(question.lines[0]).toMatch(headline);
  await answer(question, 1);
  expect(file.text).toBe(clean);
});

test("that some words are rightly no expression is remembered", async () => {
  const { ask, answer } = await reviewed("a.cupt", "mwe", withoutExpression);
  await answer((await ask())!, 2);
  expect(await ask()).toBeUndefined();
});
