import { expect, test } from "vitest";
import { brackets } from "../../server/src/formats/brackets/brackets.ts";
import { Document } from "../../server/src/formats/document.ts";
import { bracketActions } from "../../server/src/layers/brackets/actions.ts";

function act(text: string, id: string, selection: number[], answer = "") {
  return new Document(brackets, text).rewritten((sentence) =>
    [
      bracketActions(sentence, selection, [])
        .find((action) => action.id === id)!
        .run(sentence, answer),
    ].flat(),
  );
}

const TREE = "(ROOT (S (NP (D a) (N b))\n  (V c)))";

test.each([
  ["(ROOT a b c)", "tree.add", [0, 1], "NP", "(ROOT (NP a b) c)"],
  ["(ROOT a b c)", "tree.add", [2], "VP", "(ROOT a b (VP (_ c)))"],
  [TREE, "tree.add", [2], "VP", "(ROOT (S (NP (D a) (N b))\n  (VP (V c))))"],
  [TREE, "tree.add", [1, 2], "VP", "(ROOT-DRAFT (S (D a) (VP (N b)\n  (V c))))"],
  [TREE, "tree.relabel", [1], "NP-SBJ", TREE.replace("NP", "NP-SBJ")],
  [TREE, "tree.remove", [0, 1], "", "(ROOT (S (D a) (N b)\n  (V c)))"],
  [TREE, "tree.reopen", [0], "", TREE.replace("ROOT", "ROOT-DRAFT")],
])("%s: %s at %j", (text, id, selection, answer, expected) => {
  expect(act(text, id, selection, answer)).toBe(expected);
});

test("a label that would break the file is refused", () => {
  expect(() => act(TREE, "tree.add", [2], "V P)")).toThrow("one word");
});
