/** The valency lexicon: each verb's frames, and the words that fill its roles. */
import { ADJUNCT, ROLES } from "../../../models/discourse/linkings.ts";
import { tally } from "../../../models/math/tally.ts";
import type { Section, Table } from "../../layer.ts";
import type { Tree } from "../tree.ts";
import { NO_ROLE, type Labelled } from "./labeller.ts";

const FRAMES_SHOWN = 5;
const FILLERS_SHOWN = 4;

/** One use of a verb: its core arguments, in the order of their roles. */
export type Use = readonly { readonly role: string; readonly position: string; readonly filler: string }[];

export interface Frame {
  readonly links: readonly (readonly [role: string, position: string])[];
  readonly count: number;
  readonly fillers: string;
}

/** By lemma, the commonest frame first. */
export type Lexicon = ReadonlyMap<string, readonly Frame[]>;

export function useOf(tree: Tree, labelled: readonly Labelled[]): Use {
  return labelled
    .map(({ slot, roles }) => ({ role: roles[0].candidate, position: slot.position, filler: tree.lemma(slot.word) }))
    .filter(({ role }) => role !== NO_ROLE && !role.includes(ROLES[ADJUNCT]) && !/^[RC]-|^V$/.test(role))
    .sort((a, b) => Number(a.role > b.role) - Number(a.role < b.role));
}

function frameOf(uses: readonly Use[]): Frame {
  const fillers = uses[0].map(({ role }, at) => {
    const commonest = tally(uses.map((use) => use[at].filler)).slice(0, FILLERS_SHOWN);
    return `${role}: ${commonest.map(([filler]) => filler).join(", ")}`;
  });
  return {
    links: uses[0].map(({ role, position }) => [role, position]),
    count: uses.length,
    fillers: fillers.join("; "),
  };
}

export function lexiconOf(uses: Iterable<readonly [lemma: string, use: Use]>): Lexicon {
  const byVerb = new Map<string, Map<string, Use[]>>();
  for (const [lemma, use] of uses) {
    const frames = byVerb.get(lemma) ?? byVerb.set(lemma, new Map()).get(lemma)!;
    const key = use.map(({ role, position }) => `${role} ${position}`).join();
    if (!frames.get(key)?.push(use)) frames.set(key, [use]);
  }
  return new Map(
    Array.from(byVerb, ([lemma, frames]) => [
      lemma,
      Array.from(frames.values(), frameOf).sort((a, b) => b.count - a.count),
    ]),
  );
}

function nameOf({ links }: Frame): string {
  return links.map(([role, position]) => `${role}=${position}`).join(" ") || "no arguments";
}

/** The roles that stand in more than one position. */
function alternationsOf(frames: readonly Frame[]): string[] {
  const positions = new Map<string, Set<string>>();
  for (const [role, position] of frames.flatMap(({ links }) => links))
    positions.set(role, (positions.get(role) ?? new Set<string>()).add(position));
  return [...positions].flatMap(([role, all]) => (all.size > 1 ? `${role} alternates: ${[...all].join(" ~ ")}` : []));
}

export function describeVerb(lexicon: Lexicon, lemma: string): Section[] {
  const frames = lexicon.get(lemma)?.slice(0, FRAMES_SHOWN);
  if (!frames) return [];
  const rows = frames.map((frame) => [nameOf(frame), String(frame.count), frame.fillers]);
  const table = { columns: ["Frame", "Uses", "Typical fillers"], rows };
  return [{ title: `Frames of ${lemma}`, lines: alternationsOf(frames), table }];
}

export function valencyTable(lexicon: Lexicon): Table {
  const usesOf = (frames: readonly Frame[]): number => frames.reduce((total, { count }) => total + count, 0);
  const rows = [...lexicon]
    .sort((a, b) => usesOf(b[1]) - usesOf(a[1]))
    .flatMap(([lemma, frames]) => frames.map((frame) => [lemma, nameOf(frame), frame.count, frame.fillers]));
  return { title: "Valency lexicon", columns: ["Verb", "Frame", "Uses", "Typical fillers"], rows };
}
