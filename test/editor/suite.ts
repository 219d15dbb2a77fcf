/** The main job, through the `vscode` API. The editor calls `run` on the folder that `api.test.ts` makes. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { column } from "../support/corpus.ts";

async function until(what: string, holds: () => unknown) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, `timed out waiting until ${what}`);
    await sleep(100);
  }
  console.log(`ok: ${what}`);
}

export async function run() {
  const inFolder = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  const document = await vscode.workspace.openTextDocument(inFolder("udhr.mg.conllu"));
  const editor = await vscode.window.showTextDocument(document);
  const original = document.getText();
  assert.equal(document.languageId, "conllu");

  const command = <Result>(name: string, ...args: unknown[]) => vscode.commands.executeCommand<Result>(name, ...args);
  const linesOf = (form: string) =>
    original.split("\n").flatMap((line, at) => (line.split("\t")[1] === form ? at : []));
  const tagHint = async (line: number) => {
    const hints = await command<vscode.InlayHint[]>(
      "vscode.executeInlayHintProvider",
      document.uri,
      document.lineAt(line).range,
    );
    return hints.map(({ label }) => String(label).replace("?", "")).find((label) => /^[A-Z]+$/.test(label));
  };
  const tagCount = () => column(document.getText(), 3).filter((tag) => tag !== "_").length;
  const lengths = original.split("\n\n").map((sentence) => column(sentence, 0).length);

  await until("tags show", async () => (await tagHint(linesOf(".")[0])) === "PUNCT");
  await until("the hover translates", async () => {
    const hovers = await command<vscode.Hover[]>(
      "vscode.executeHoverProvider",
      document.uri,
      new vscode.Position(linesOf("zo")[0], 4),
    );
    return hovers.some(({ contents }) => /right/.test((contents[0] as vscode.MarkdownString).value));
  });

  // Two presses in a row must accept two sentences.
  await Promise.all([command("glossator.acceptSentence"), command("glossator.acceptSentence")]);
  assert.equal(tagCount(), lengths[0] + lengths[1]);
  assert.match(document.lineAt(editor.selection.active.line).text, /^1\t[^\t]+\t_\t_/);
  await command("undo");
  await until("one undo takes back one sentence", () => tagCount() === lengths[0]);
  await command("undo");
  await until("two undos give back the text", () => document.getText() === original);

  const [first, second] = linesOf("olona");
  const guess = await tagHint(second);
  assert.notEqual(guess, "INTJ");
  const cell = document.lineAt(first).text.indexOf("\t_\t_") + 3;
  await editor.edit((edit) => edit.replace(new vscode.Range(first, cell, first, cell + 1), "INTJ"));
  await until("a fix changes later suggestions", async () => (await tagHint(second)) === "INTJ");
  await command("undo");
  await until("undoing unlearns", async () => (await tagHint(second)) !== "INTJ");

  editor.selection = new vscode.Selection(first, 0, first, 0);
  await command("glossator.acceptWord");
  assert.equal(tagCount(), 1);
  assert.equal(editor.selection.active.line, first + 1);
  await document.save();
  assert.equal(readFileSync(document.uri.fsPath, "utf8"), document.getText());

  const exported = async (name: string, withSuggestions: boolean) => {
    await command("glossator.export", { to: "conllu", target: inFolder(name).fsPath, withSuggestions });
    return readFileSync(inFolder(name).fsPath, "utf8");
  };
  assert.equal(await exported("decisions.out", false), document.getText());
  const all = await exported("all.out", true);
  assert.ok(!column(all, 3).includes("_"));
  assert.equal(column(all, 9).filter((misc) => !misc.includes("Auto=upos:")).length, 1);

  writeFileSync(inFolder("toolbox.txt").fsPath, "\\_sh v3.0  400  Text\n\n\\ref 1\n\\tx ka pela\n");
  const toolbox = await vscode.workspace.openTextDocument(inFolder("toolbox.txt"));
  await until("a Toolbox text is known by its markers", () => toolbox.languageId === "interlinear");

  const [unseen] = linesOf("fahafahana");
  writeFileSync(inFolder("more.mg.conllu").fsPath, "1\tfahafahana\t_\tSYM\t_\t_\t_\t_\t_\t_\n\n".repeat(20));
  await until("a file that appears on disk is learned from", async () => (await tagHint(unseen)) === "SYM");
}
