/** Changes to many words at once. Each is previewed first, and is one undo step. */
import { decision } from "../../corpus/fields.ts";
import { InputError } from "../../corpus/problem.ts";
import { filledValue, type Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { LAYERS } from "../../layers/layers.ts";
import { commitRequest, previewRequest, type BulkChange, type Place, type Preview } from "../../protocol.ts";
import { asAutomatic, filled, withChoice, withTyped } from "../../workspace/deciding.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { carryOut, changeEverywhere, layersMeant, type Changes } from "../decide.ts";
import { selectionAt, type Session } from "../session.ts";

const EXAMPLES_SHOWN = 12;

interface Plan {
  readonly changes: Changes;
  /** Goes after the count of values. */
  readonly remark: string;
}

async function setHits(
  workspace: Workspace,
  { uri }: Place,
  { hits, layer: name, value }: Extract<BulkChange, { kind: "setHits" }>,
): Promise<Plan> {
  const layer = LAYERS.find((candidate) => candidate.name === name)!;
  const bySentence = new Map<string, typeof hits>();
  for (const hit of hits)
    bySentence.set(`${hit.index} ${hit.uri}`, [...(bySentence.get(`${hit.index} ${hit.uri}`) ?? []), hit]);
  let found = 0;
  const changes = await changeEverywhere(
    await workspace.freshMembersOf(workspace.get(uri)!.corpus),
    (sentence, member, index) => {
      const here =
        bySentence.get(`${index} ${member.uri}`)?.filter(({ word, form }) => sentence.words[word]?.form === form) ?? [];
      found += here.length;
      return here.reduce((changed, { word }) => withTyped(changed, layer, word, value), sentence);
    },
  );
  if (found < hits.length) throw new InputError("The words have changed since the search. Search again.");
  return { changes, remark: "will be set" };
}

/** Gives the word's decisions to the same word wherever it has none yet. */
async function likeThis(workspace: Workspace, place: Place): Promise<Plan> {
  const selection = selectionAt(workspace, place);
  if (selection?.word === undefined) throw new InputError("Put the cursor on a word first.");
  const { advice, word, member } = selection;
  const { form, values } = advice.sentence.words[word];
  // A value that names other words means nothing in another sentence.
  const layers = layersMeant(selection, undefined).filter(
    (layer) => values[layer.name] !== undefined && !layer.refersTo && !layer.isAcceptedAlone,
  );
  if (layers.length === 0) throw new InputError("Decide a value for this word first.");
  const changes = await changeEverywhere(await workspace.freshMembersOf(member.corpus), (sentence, { file }) => {
    sentence.words.forEach((other, at) => {
      const open =
        fold(other.form) === fold(form)
          ? layers.filter(({ name }) => file.dialect.holds(name) && decision(sentence, at, name) === undefined)
          : [];
      for (const layer of open) sentence = withChoice(sentence, layer, at, values[layer.name]!);
    });
    return sentence;
  });
  return { changes, remark: `will be set where “${form}” has no decision yet` };
}

async function fill(workspace: Workspace, { uri }: Place, leastProbability: number): Promise<Plan> {
  const member = workspace.get(uri)!;
  let expectedErrors = 0;
  const changes = await changeEverywhere([member], (_, { corpus, file }, index) => {
    const advice = corpus.adviceOnce(file, index)!;
    for (const { choices } of advice.accepting.flatMap((layer) => advice.visible(layer))) {
      if (choices[0].probability >= leastProbability) expectedErrors += 1 - choices[0].probability;
    }
    return filled(advice, advice.accepting, leastProbability);
  });
  return {
    changes,
    remark: `will be filled in and marked as automatic. Expect about ${Math.round(expectedErrors)} of them to be wrong`,
  };
}

async function planOf(workspace: Workspace, place: Place, change: BulkChange): Promise<Plan> {
  if (change.kind === "setHits") return setHits(workspace, place, change);
  if (change.kind === "likeThis") return likeThis(workspace, place);
  if (change.kind === "fill") return fill(workspace, place, change.leastProbability);
  const changes = await changeEverywhere([workspace.get(place.uri)!], (sentence) =>
    asAutomatic(sentence, change.layers),
  );
  return { changes, remark: "will be marked as automatic, and not learned from until they are accepted" };
}

function differences(before: Sentence, after: Sentence): string[] {
  return after.words.flatMap((word, at) => {
    const old = before.words[at];
    const fields = word === old ? [] : Object.keys({ ...old.values, ...word.values, ...word.automatic });
    const changed = fields.filter(
      (field) => old.values[field] !== word.values[field] || old.automatic?.[field] !== word.automatic?.[field],
    );
    const context = (): string =>
      after.words
        .slice(Math.max(at - 2, 0), at + 3)
        .map((near) => (near === word ? `[${near.form}]` : near.form))
        .join(" ");
    return changed.map(
      (field) => `${context()}:  ${filledValue(old, field) ?? "_"} → ${filledValue(word, field) ?? "_"}`,
    );
  });
}

function previewOf({ changes, remark }: Plan): Preview {
  const all = [...changes.values()].flatMap((changed) =>
    [...changed].flatMap(([{ sentence }, [after]]) => differences(sentence!, after)),
  );
  if (all.length === 0) return { summary: "There is nothing to change.", examples: [] };
  const files = changes.size > 1 ? ` in ${changes.size} files` : "";
  return {
    summary: `${all.length.toLocaleString("en")} ${all.length === 1 ? "value" : "values"}${files} ${remark}.`,
    examples: all.slice(0, EXAMPLES_SHOWN),
  };
}

export function serveBulkChanges({ connection, workspace }: Session): void {
  let previewed: { readonly changes: Changes; readonly isFresh: () => boolean } | undefined;
  connection.onRequest(previewRequest, async ({ change, ...place }) => {
    try {
      const plan = await planOf(workspace, place, change);
      const seen = [...plan.changes.keys()].map((member) => ({ member, passages: member.file.passages }));
      const isFresh = (): boolean =>
        seen.every(({ member, passages }) => workspace.get(member.uri) === member && member.file.passages === passages);
      previewed = { changes: plan.changes, isFresh };
      return previewOf(plan);
    } catch (error) {
      if (error instanceof InputError) return { summary: error.message, examples: [] };
      throw error;
    }
  });
  connection.onRequest(commitRequest, () => {
    const edits = previewed?.isFresh() ? carryOut(workspace, previewed.changes) : null;
    previewed = undefined;
    return edits;
  });
}
