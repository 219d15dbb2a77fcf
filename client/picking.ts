/** The list of other values and actions for a word. */
import { QuickPickItemKind, window, type QuickPickItem } from "vscode";
import { chance } from "../server/src/corpus/percent.ts";
import { optionsRequest, type ActionOffer, type Intent, type LayerOffers } from "../server/src/protocol.ts";
import { addCorpusCommand, asLabel, placeOf, type Context, type CorpusEditor } from "./context.ts";
import { decide, inTurn, showNotice, unlessStale } from "./deciding.ts";

const OFFERS_OF_OTHER_LAYERS = 3;

type Item<Value> = QuickPickItem & { readonly value?: Value };

/** A list that also takes what is typed, which comes last so that a listed match wins. */
export function pickOrType<Value>(
  title: string,
  items: readonly Item<Value>[],
  typed: (text: string) => Item<Value>[],
): Promise<Value | undefined> {
  const pick = window.createQuickPick<Item<Value>>();
  Object.assign(pick, { title, items, placeholder: "Pick a value or type one" });
  pick.onDidChangeValue((text) => {
    const isListed = items.some(({ label }) => label === asLabel(text.trim()));
    pick.items = [...items, ...(text.trim() && !isListed ? typed(text.trim()) : [])];
  });
  return new Promise<Value | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.value));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}

/** A typed item's label must not match the filter, or it would be sorted above the listed values. */
export function typedItem<Value>(text: string, description: string, value: Value): Item<Value> {
  return { label: "$(edit)", description: `“${asLabel(text)}” ${description}`, alwaysShow: true, value };
}

function layerItems({ layer, title, current, offers }: LayerOffers, rank: number): Item<Intent>[] {
  const items = (rank === 0 ? offers : offers.slice(0, OFFERS_OF_OTHER_LAYERS)).map(
    ({ value, label = value, probability, meaning }) => ({
      label: asLabel(label),
      description: asLabel(
        [probability === undefined ? "" : chance(probability), meaning, value === current ? "(now)" : ""]
          .filter(Boolean)
          .join("  "),
      ),
      value: { kind: "set", layer, value } as const,
    }),
  );
  return items.length === 0 ? [] : [{ label: title, kind: QuickPickItemKind.Separator }, ...items];
}

/** Asks the action's question, if it has one. */
async function intentOf({ id, ask }: ActionOffer): Promise<Intent | undefined> {
  if (!ask) return { kind: "action", id };
  const choices = ask.choices?.map((choice) => ({ label: asLabel(choice), value: choice }));
  const answer = await (choices
    ? pickOrType(ask.prompt, choices, (text) => [typedItem(text, "", text)])
    : window.showInputBox({ title: ask.prompt, value: ask.initial }));
  return answer === undefined ? undefined : { kind: "action", id, answer };
}

async function pickAction(form: string, actions: readonly ActionOffer[], id: unknown): Promise<Intent | undefined> {
  const items = actions.map((action) => ({ label: asLabel(action.title), action }));
  const action =
    typeof id === "string"
      ? actions.find((offer) => offer.id === id)
      : (await window.showQuickPick(items, { title: form }))?.action;
  if (typeof id === "string" && !action) showNotice("That cannot be done with the selected words.");
  return action && intentOf(action);
}

async function choose(context: Context, editor: CorpusEditor, actionId: unknown, wantsAction: boolean): Promise<void> {
  const [place, options] = await inTurn(async () => {
    const here = placeOf(context, editor);
    return [here, await unlessStale(context.client.sendRequest(optionsRequest, here))] as const;
  });
  if (!options) return showNotice("Put the cursor on a word first.");
  const { form, layers, actions } = options;
  const typed = (value: string): Item<Intent>[] =>
    layers
      .filter(({ takesTyping }) => takesTyping)
      .map(({ layer }) => typedItem(value, `as ${layer}`, { kind: "set", layer, value }));
  const intent = await (wantsAction
    ? pickAction(form, actions, actionId)
    : pickOrType(form, layers.flatMap(layerItems), typed));
  if (intent) await decide(context, editor, intent, place);
}

export function addPicking(context: Context): void {
  addCorpusCommand(context, "pick", (editor) => choose(context, editor, undefined, false));
  addCorpusCommand(context, "act", (editor, id) => choose(context, editor, id, true));
}
