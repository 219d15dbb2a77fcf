import { expect, test, vi } from "vitest";
import type { CompletionItem, CompletionList } from "vscode-languageserver-protocol";
import { Treebank } from "../../server/src/formats/ud/metadata.ts";
import { validate } from "../../server/src/formats/ud/validate.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";

/** A sentence from words such as `dog/NOUN/2/nsubj/Number=Sing`. */
function tree(fixture: string) {
  const words = fixture.split(" ").map((word) => word.split("/"));
  const rows = words.map(([form, tag = "_", head = "_", relation = "_", feats = "_"], at) =>
    [at + 1, form, "_", tag, "_", feats, head, relation, "_", "_"].join("\t"),
  );
  return `# sent_id = 1\n# text = ${words.map(([form]) => form).join(" ")}\n${rows.join("\n")}\n\n`;
}

const faults = async (text: string, level?: number) =>
  (await validate(text, [text], level, new Treebank())).flatMap(({ code, severity }) =>
    level && severity !== "error" ? [] : code,
  );
const SOUND = tree("dogs/NOUN/2/nsubj bark/VERB/0/root");

test.each([
  [1, "non-unix-newline", SOUND.replaceAll("\n", "\r\n")],
  [1, "missing-empty-line", SOUND.slice(0, -1)],
  [1, "unicode-normalization", SOUND.replace("\t_", "\te\u0301")],
  [1, "invalid-whitespace", SOUND.replace("NOUN", "NOUN ")],
  [2, "unknown-upos", tree("a/n/0/root")],
  [2, "unsorted-features", tree("a/X/0/root/Number=Sing|Case=Nom")],
  [2, "non-tree", tree("a/X/2/dep b/X/1/dep")],
  [2, "non-unique-sent-id", SOUND + SOUND],
  [2, "missing-spaceafter", SOUND.replace("dogs bark", "dogsbark")],
  [3, "rel-upos-aux", tree("a/VERB/2/aux b/VERB/0/root")],
  [3, "right-to-left-conj", tree("a/NOUN/2/conj b/NOUN/0/root")],
  [3, "too-many-subjects", tree("a/NOUN/3/nsubj b/NOUN/3/nsubj c/VERB/0/root")],
  [3, "leaf-mark-case", tree("a/ADJ/2/amod b/ADP/3/case c/NOUN/0/root")],
  [3, "punct-is-nonproj", tree("a/NOUN/2/nsubj b/VERB/0/root ,/PUNCT/1/punct")],
  [3, "punct-causes-nonproj", tree("a/VERB/0/root b/ADJ/4/amod ,/PUNCT/1/punct c/NOUN/1/obj")],
])("level %i, and no lower, finds %s", async (level, code, text) => {
  expect(await faults(text, level)).toEqual([code]);
  if (level > 1) expect(await faults(text, level - 1)).toEqual([]);
});

test("work in progress is no fault", async () => {
  expect(
    await faults(
      `\uFEFF${tree("e\u0301/n.sg b c/VERB/0/main")
        .replace(/^#.*\n/gm, "")
        .replaceAll("\n", "\r\n")
        .trim()}`,
    ),
  ).toEqual([]);
});

test("check lists faults, and fails only for errors", () => {
  const folder = folderWith({ "a.conllu": tree("a/X/7/dep"), "b.igt": "\\t a b\n\\g A\n" });
  expect(glossator(folder, "check", "b.igt")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^b.igt:2: warning: .* \[tier-word-count\]\n$/),
  });
  expect(glossator(folder, "check", "a.conllu")).toMatchObject({
    status: 1,
    stdout: "a.conllu:3: error: There is no word 7 in this sentence. [unknown-head]\n",
  });
});

test("the editor mends the order of features, and completes features and relations", async () => {
  const server = await startServer({ "a.conllu": tree("a/NOUN/0/root/Number=Sing|Case=Nom") });
  const file = await server.open("a.conllu");
  await vi.waitFor(() => expect(file.diagnostics).toHaveLength(1), 10_000);
  await file.edit([file.diagnostics![0].data]);
  expect(file.text).toContain("\tCase=Nom|Number=Sing\t");
  const offered = async (piece: string) => {
    const found = await file.request<CompletionList | CompletionItem[]>("textDocument/completion", {
      position: file.at(piece),
    });
    return ("items" in found ? found.items : found).map(({ label }) => label);
  };
  expect(await offered("oot")).toContain("nsubj:pass");
  expect(await offered("Number")).toContain("Case=Nom|Number=Plur");
});
