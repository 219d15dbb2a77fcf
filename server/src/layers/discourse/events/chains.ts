/** Clusters events into chains, and orders each by the votes of the whole corpus. */
import { arrowsOf, inVotedOrder, WINDOW, type Narratives } from "../../../models/discourse/narrative.ts";
import { tally } from "../../../models/math/tally.ts";
import type { Graph, Table } from "../../layer.ts";
import type { Tree } from "../tree.ts";
import { narrativesOf, spreadIn, type Occurrence, type Story } from "./stories.ts";

const MOST_CHAINS = 500;
const MOST_EXAMPLES = 8;
const EXAMPLE_CONTEXT = 6;
const PROTAGONISTS_SHOWN = 3;
const COMPANIONS_SHOWN = 6;

/** From 1, for an earlier occurrence that surely happens first, to -1; a person's decision counts for more. */
export type Vote = (earlier: Occurrence, later: Occurrence) => number;

export interface EventChains {
  readonly table: Table;
  /** For each event that recurs, those likeliest to have the same protagonist. */
  readonly companions: ReadonlyMap<string, string>;
}

interface Ballot {
  readonly margins: Map<string, number>;
  /** The occurrences that share their story with another event of the chain. */
  readonly occurrences: Set<Occurrence>;
  readonly stories: Set<Story>;
}

function holdVotes(stories: readonly Story[], ballots: ReadonlyMap<string, Ballot>, vote: Vote): void {
  for (const story of stories) {
    story.forEach((earlier, at) => {
      const ballot = ballots.get(earlier.event);
      for (const later of ballot ? story.slice(at + 1, at + 1 + WINDOW) : []) {
        if (ballots.get(later.event) !== ballot || later.event === earlier.event) continue;
        const pair = `${earlier.event}\t${later.event}`;
        ballot!.margins.set(pair, (ballot!.margins.get(pair) ?? 0) + vote(earlier, later));
        ballot!.occurrences.add(earlier).add(later);
        ballot!.stories.add(story);
      }
    });
  }
}

function graphOf(cluster: readonly number[], names: readonly string[], ballot: Ballot, trees: readonly Tree[]): Graph {
  const votes = (a: number, b: number): number => ballot.margins.get(`${names[a]}\t${names[b]}`) ?? 0;
  const margin = (a: number, b: number): number => votes(a, b) - votes(b, a);
  const chain = inVotedOrder(cluster, margin);
  const exampleOf = ({ sentence, verb }: Occurrence): { words: string[]; verb: number } => {
    const start = Math.max(verb - EXAMPLE_CONTEXT, 0);
    return {
      words: trees[sentence].words.slice(start, verb + EXAMPLE_CONTEXT).map(({ form }) => form),
      verb: verb - start,
    };
  };
  const nodes = chain.map((event) => {
    const own = [...ballot.occurrences].filter((occurrence) => occurrence.event === names[event]);
    return { label: names[event], examples: own.slice(0, MOST_EXAMPLES).map(exampleOf) };
  });
  return { nodes, arrows: arrowsOf(chain, margin) };
}

function companionsOf(narratives: Narratives, names: readonly string[]): Map<string, string> {
  const recurring = [...names.keys()].filter((event) => narratives.frequencies[event] > 1);
  return new Map(
    recurring.flatMap((event) => {
      const others = recurring.filter((other) => narratives.together(event, other) > 1);
      if (others.length === 0) return [];
      const chances = narratives.expectations([event]);
      const best = others.sort((a, b) => chances[b] - chances[a]).slice(0, COMPANIONS_SHOWN);
      return [[names[event], best.map((other) => names[other]).join(", ")]];
    }),
  );
}

export function eventChains(
  stories: readonly Story[],
  trees: readonly Tree[],
  documents: Int32Array,
  vote: Vote,
): EventChains {
  const { narratives, events } = narrativesOf(stories, spreadIn(trees, documents));
  const chains = narratives
    .clusters()
    .map((cluster) => {
      const ballot: Ballot = { margins: new Map(), occurrences: new Set(), stories: new Set() };
      return { cluster, ballot, strength: narratives.strength(cluster) };
    })
    .sort((a, b) => b.strength - a.strength || b.cluster.length - a.cluster.length)
    .slice(0, MOST_CHAINS);
  const ballots = chains.flatMap(({ cluster, ballot }) =>
    cluster.map((event) => [events.items[event], ballot] as const),
  );
  holdVotes(stories, new Map(ballots), vote);
  const voted = chains.filter(({ ballot }) => ballot.stories.size > 0);
  const graphs = voted.map(({ cluster, ballot }) => graphOf(cluster, events.items, ballot, trees));
  const rows = voted.map(({ ballot }, at) => {
    const protagonists = tally(Array.from(ballot.occurrences, ({ protagonist }) => protagonist));
    const commonest = protagonists.slice(0, PROTAGONISTS_SHOWN).map(([lemma]) => lemma);
    return [ballot.stories.size, graphs[at].nodes.map(({ label }) => label).join(" → "), commonest.join(", ")];
  });
  return {
    table: { title: "Event chains", columns: ["Stories", "Events in order", "Protagonists"], rows, graphs },
    companions: companionsOf(narratives, events.items),
  };
}
