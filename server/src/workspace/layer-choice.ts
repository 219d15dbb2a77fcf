/** Which layers a user annotates and sees, and by which methods. */
import { FIELDS_THAT_MAY_BE_EMPTY } from "../corpus/fields.ts";
import { isPunctuation } from "../corpus/spelling.ts";
import type { Layer } from "../layers/layer.ts";
import { LAYERS } from "../layers/layers.ts";
import type { Setup, Task } from "../layers/task.ts";
import type { Settings } from "./settings.ts";
import { eachInSlices } from "./slices.ts";
import { decidedFields, type Entry } from "./snapshot.ts";
import { taskGraph } from "./training/result.ts";

/** Those chosen, or else those filled in most annotated sentences, or else those that a new file starts with. */
export async function annotatedLayers(
  entries: readonly Entry[],
  settings: Settings,
  firstLayers: readonly string[],
): Promise<Layer[]> {
  const layers = LAYERS.filter(({ isAcceptedAlone }) => !isAcceptedAlone);
  if (settings.layers) return layers.filter(({ name }) => settings.layers!.includes(name));
  const filled = new Map(layers.map(({ name }) => [name, 0]));
  let annotated = 0;
  await eachInSlices(entries, ({ sentence }) => {
    const fields = decidedFields(sentence).filter((field) => filled.has(field));
    for (const field of fields) filled.set(field, filled.get(field)! + 1);
    if (fields.length > 0) annotated++;
  });
  const usual = layers.filter(({ name }) => filled.get(name)! > annotated / 2);
  return usual.length > 0 ? usual : layers.filter(({ name }) => firstLayers.includes(name));
}

const FEWEST_MARKS_TO_JUDGE = 10;
const MOST_MARKS_TO_JUDGE = 50;

/** The layers in which the project's last finished sentences leave punctuation empty, as most glossed texts do. */
export async function layersWithoutPunctuation(entries: readonly Entry[], layers: readonly Layer[]): Promise<Layer[]> {
  const isWithout = async ({ name }: Layer): Promise<boolean> => {
    let [marks, empty] = [0, 0];
    await eachInSlices(entries.toReversed(), ({ sentence }) => {
      if (!decidedFields(sentence).includes(name)) return;
      const open = sentence.words.filter(({ values }) => values[name] === undefined);
      if (!open.every(({ form }) => isPunctuation(form))) return;
      marks += sentence.words.filter(({ form }) => isPunctuation(form)).length;
      empty += open.length;
      return marks < MOST_MARKS_TO_JUDGE;
    });
    return marks >= FEWEST_MARKS_TO_JUDGE && empty === marks;
  };
  const found: Layer[] = [];
  for (const layer of layers)
    if (!FIELDS_THAT_MAY_BE_EMPTY.includes(layer.name) && (await isWithout(layer))) found.push(layer);
  return found;
}

export function shownLayers(annotating: readonly Layer[], settings: Settings, firstLayers: readonly string[]): Layer[] {
  return LAYERS.filter(
    (layer) =>
      settings.show?.[layer.name] ??
      (layer.showsByDefault || annotating.includes(layer) || firstLayers.includes(layer.name)),
  );
}

const PLAIN_SETUP: Setup = { language: "und", methods: {}, resources: [], hasHelpers: false, annotating: [] };

/** The tasks behind a layer that offer a choice of method, the nearest first. */
function tasksWithMethods(layer: Layer, setup: Setup): Task[] {
  return taskGraph([layer.model], setup)
    .filter(({ methods }) => methods)
    .reverse();
}

export function methodsOf(layer: Layer): readonly string[] {
  return tasksWithMethods(layer, PLAIN_SETUP).at(0)?.methods ?? [];
}

/** Users choose a method for a layer; tasks look it up under their own name. */
export function methodsByTask(chosen: Readonly<Record<string, string>>, setup: Setup): Setup["methods"] {
  return Object.fromEntries(
    LAYERS.flatMap((layer) => {
      const method = chosen[layer.name];
      const task = tasksWithMethods(layer, setup).find(({ methods }) => methods!.includes(method));
      return task ? [[task.name, method]] : [];
    }),
  );
}
