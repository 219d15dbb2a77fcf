/** The status bar item, and the switches for layers behind it. */
import { commands, ConfigurationTarget, StatusBarAlignment, window, workspace, type TextDocument } from "vscode";
import { percent } from "../server/src/corpus/percent.ts";
import { focusNotification, statusRequest, type LayerStatus, type Status } from "../server/src/protocol.ts";
import { activeCorpusEditor, addCorpusCommand, onViewActivity, uriOf, type Context } from "./context.ts";

function statusOf(context: Context, document: TextDocument): Promise<Status | null> {
  return context.client.sendRequest(statusRequest, { uri: uriOf(context, document) });
}

export function saveSetting(name: string, value: unknown): Thenable<void> {
  const target = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  return workspace.getConfiguration("glossator").update(name, value, target);
}

async function pickLayers(
  title: string,
  layers: readonly LayerStatus[],
  isOn: (layer: LayerStatus) => boolean,
): Promise<string[] | undefined> {
  const items = layers.map((layer) => ({ label: layer.title, description: layer.name, picked: isOn(layer) }));
  return (await window.showQuickPick(items, { title, canPickMany: true, matchOnDescription: true }))?.map(
    ({ description }) => description,
  );
}

function switches(): Record<string, boolean> {
  return { ...workspace.getConfiguration("glossator").get<Record<string, boolean>>("show") };
}

async function chooseAnnotated({ layers }: Status): Promise<void> {
  const choices = layers.filter(({ isAnnotated }) => isAnnotated !== undefined);
  const names = await pickLayers(
    "Which layers should accepting write?",
    choices,
    ({ isAnnotated }) => isAnnotated === true,
  );
  if (!names) return;
  await saveSetting("layers", names);
  const hidden = names.filter((name) => switches()[name] === false);
  if (hidden.length > 0)
    await saveSetting("show", { ...switches(), ...Object.fromEntries(hidden.map((name) => [name, true])) });
}

async function chooseShown({ layers }: Status): Promise<void> {
  const names = await pickLayers("Which layers should show?", layers, ({ isShown }) => isShown);
  if (!names) return;
  const flipped = layers.filter(({ name, isShown }) => names.includes(name) !== isShown);
  await saveSetting("show", {
    ...switches(),
    ...Object.fromEntries(flipped.map(({ name, isShown }) => [name, !isShown])),
  });
}

export function addStatus(context: Context): void {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  Object.assign(item, { name: "Glossator", command: "glossator.chooseLayers" });

  async function update(): Promise<void> {
    const editor = activeCorpusEditor();
    const status = editor && (await statusOf(context, editor.document));
    if (!status || !activeCorpusEditor()) return item.hide();
    const { layers, training } = status;
    const written =
      layers
        .filter(({ isAnnotated, isShown }) => isAnnotated && isShown)
        .map(({ name }) => name)
        .join(", ") || "nothing";
    const accepts = layers.some(({ isShown }) => isShown) || !training ? `Accepts ${written}` : "Glossator";
    item.text = training ? `$(sync~spin) ${accepts} · training ${percent(training.done)}` : `$(check) ${accepts}`;
    item.tooltip = [
      `Glossator: accepting writes ${written}. Click to change.`,
      ...(training?.titles ?? []).map((title) => `${title}…`),
    ].join("\n");
    item.show();
  }

  let focused: TextDocument | undefined;
  function followFocus(): void {
    const document = activeCorpusEditor()?.document;
    if (document === focused) return;
    focused = document;
    void commands.executeCommand("setContext", "glossator.isCorpus", document !== undefined);
    if (document) void context.client.sendNotification(focusNotification, { uri: uriOf(context, document) });
    void update();
  }

  for (const [name, choose] of [
    ["chooseLayers", chooseAnnotated],
    ["showLayers", chooseShown],
  ] as const) {
    addCorpusCommand(context, name, async ({ document }) => {
      const status = await statusOf(context, document);
      if (status) await choose(status);
    });
  }
  context.keep(
    item,
    context.onChange(() => void update()),
    window.onDidChangeActiveTextEditor(followFocus),
    onViewActivity(followFocus),
    // A change of language mode arrives as a newly opened document.
    workspace.onDidOpenTextDocument(followFocus),
  );
  followFocus();
}
