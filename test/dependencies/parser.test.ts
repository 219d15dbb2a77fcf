import { expect, test } from "vitest";
import { ancestors, ROOT } from "../../server/src/corpus/edits/tree.ts";
import { parserAdviser } from "../../server/src/layers/syntax/dependencies/adviser.ts";
import { Parser } from "../../server/src/layers/syntax/dependencies/parser.ts";
import { decidedIn, formsOf, sceneOf, tagsOf } from "../../server/src/layers/syntax/dependencies/scene.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { UD_TAGS } from "../../server/src/models/tagging/universal.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { column } from "../support/corpus.ts";
import { startServer } from "../support/lsp.ts";
import { trees } from "./fixture.ts";

/** The heads and relations that `annotate` gives the first file. */
function annotated(files: Record<string, string>, ...args: string[]) {
  const run = glossator(folderWith(files), "annotate", Object.keys(files)[0], "--layers", "head,deprel", ...args);
  expect([run.status, run.stderr]).toEqual([0, ""]);
  return column(run.stdout, 6).map((head, at) => `${head}:${column(run.stdout, 7)[at]}`);
}

test("with no trees, a sentence gets the tree that UD's guidelines suggest", () => {
  const text = trees("the/DET dog/NOUN slept/VERB in/ADP a/DET box/NOUN ./PUNCT");
  expect(annotated({ "a.conllu": text }).join(" ")).toBe("2:det 3:nsubj 0:root 6:case 6:det 3:obl 3:punct");
});

test("a project's own relations are learned, with crossing arcs", () => {
  const done = trees("ta/DET/3/spec vesin/VERB/0/root miro/NOUN/2/agent duno/NOUN/1/extra").repeat(16);
  const arcs = annotated({ "a.conllu": trees("ta/DET lapin/VERB salo/NOUN peko/NOUN") + done });
  expect(arcs.slice(0, 4)).toEqual(["3:spec", "0:root", "2:agent", "1:extra"]);
});

test("a helper's trees guide a language that has none", () => {
  const helper = trees("ka/PRON/3/expl bo/AUX/3/aux lem/VERB/0/root\nbo/AUX/0/root lem/VERB/1/xcomp").repeat(40);
  const files = { "a.conllu": trees("i/PRON will/AUX go/VERB\nwill/AUX go/VERB"), "xx.conllu": helper };
  expect(annotated(files, "--helper", "xx.conllu").slice(0, 3)).toEqual(["3:expl", "3:aux", "0:root"]);
  const auxiliaryHeads = { ...files, "xx.conllu": trees("bo/AUX/0/root lem/VERB/1/xcomp").repeat(40) };
  expect(annotated(auxiliaryHeads, "--helper", "xx.conllu", "--method", "helpers")[3]).toBe("0:root");
});

test("a translation that a helper can parse settles what the tags leave open", () => {
  const { random } = quietRun(2);
  const nouns = [
    ["miro", "dog"],
    ["salo", "horse"],
    ["peko", "teacher"],
    ["duno", "child"],
  ];
  const verbs = [
    ["vesin", "sees"],
    ["lapin", "eats"],
    ["gotin", "brings"],
  ];
  const picks = Array.from({ length: 40 }, () => [...random.shuffle([...nouns]).slice(0, 2), verbs[random.below(3)]]);
  const relationAfter = ([verb]: string[]) => (verb === "gotin" ? "iobj" : "obj");
  const own = picks.map(([s, o, v]) => `${s[0]}/NOUN ${v[0]}/VERB ${o[0]}/NOUN = the ${s[1]} ${v[1]} the ${o[1]}`);
  const english = picks.map(
    ([s, o, v]) =>
      `the/DET/2/det ${s[1]}/NOUN/3/nsubj ${v[1]}/VERB/0/root the/DET/5/det ${o[1]}/NOUN/3/${relationAfter(v)}`,
  );
  const files = { "a.conllu": trees(own.join("\n")), "en_x-ud-dev.conllu": trees(english.join("\n")) };
  expect(annotated(files, "--helper", "en_x-ud-dev.conllu")).toEqual(
    picks.flatMap(([, , v]) => ["2:nsubj", "0:root", `2:${relationAfter(v)}`]),
  );
});

test.each([1, 2, 9, 40, 81, 300])("any part of a tree of %i words is completed to one tree", (n) => {
  const { random } = quietRun(n);
  const adviser = parserAdviser(
    new Parser(),
    (sentence) => ({ scene: sceneOf(formsOf(sentence), tagsOf(sentence)), decided: decidedIn(sentence) }),
    true,
  );
  for (const share of [0, 0.3, 0.9]) {
    const order = random.permutation(n);
    const heads = new Map([...order].map((word, at) => [word, String(at === 0 ? 0 : order[random.below(at)] + 1)]));
    const words = Array.from({ length: n }, (_, word) => ({
      form: `w${word}`,
      values: {
        upos: UD_TAGS[random.below(UD_TAGS.length)],
        head: random.uniform() < share ? heads.get(word) : undefined,
      },
    }));
    adviser.learn!({ words, comments: [] }, undefined);
    for (const { word, choices } of adviser.suggest!({ words, comments: [] }, "head", { neighbour: () => undefined })) {
      expect(choices[0].probability).toBeGreaterThanOrEqual(0);
      words[word].values.head = choices[0].value;
    }
    expect(words.filter(({ values }) => values.head === "0")).toHaveLength(1);
    expect(words.every((_, word) => ancestors(words, word).at(-1) === ROOT)).toBe(true);
  }
});

test("in the editor, hints name the head, follow each fix and keep DEPS right; a cycle is refused or reported", async () => {
  const text = trees(`
    the/DET dog/NOUN barks/VERB
    sat/VERB/0/root/0:root on/ADP/3/case/3:case mats/NOUN/1/obl/1:obl:on here/ADV/1/advmod/1:advmod
    egg/NOUN/2 hen/NOUN/1 came/VERB`);
  const server = await startServer({ "a.conllu": text }, { layers: ["head", "deprel"] });
  const file = await server.open("a.conllu");
  const set = (layer: string, value: string, piece: string) => file.decide({ kind: "set", layer, value }, piece);
  expect(JSON.stringify((await file.hints("head"))[0].label)).toContain("2 dog");

  await file.decide({ kind: "reject", layer: "head" }, "the\t");
  expect(await file.suggested("head", "the\t")).toBe("3");
  await set("head", "0", "dog\t");
  expect([await file.suggested("head", "barks"), await file.suggested("deprel", "dog\t")]).toEqual(["2", "root"]);

  await set("head", "4", "mats");
  await set("deprel", "discourse", "here");
  expect(column(file.text, 8).slice(3, 7)).toEqual(["0:root", "3:case", "4:obl:on", "1:discourse"]);

  expect((await set("head", "2", "here")).notice).toMatch(/cycle/);
  expect((await set("head", "9", "here")).notice).toMatch(/from 1 to 4/);
  await expect
    .poll(() => file.diagnostics?.find(({ message }) => /leads back/.test(message))?.range.start.line)
    .toBe(file.at("egg").line);
});
