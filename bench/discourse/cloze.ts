/** The narrative cloze: take one event out of a held-out story, and rank all known events as the missing one. */
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { Chains } from "../../server/src/layers/discourse/entity/chains.ts";
import { resolutionOf } from "../../server/src/layers/discourse/entity/resolution.ts";
import { narrativesOf, spreadIn, storiesOf, type Story } from "../../server/src/layers/discourse/events/stories.ts";
import { Tree } from "../../server/src/layers/discourse/tree.ts";
import { quietRun } from "../../server/src/models/run.ts";
import { mean } from "../kit.ts";

function studied(sentences: readonly Sentence[]): { stories: Story[]; spreadOf: (event: string) => number } {
  const trees = sentences.map(({ words }) => new Tree(words));
  const chains = new Chains(resolutionOf(sentences, trees, quietRun()));
  return { stories: storiesOf(sentences, trees, chains), spreadOf: spreadIn(trees, chains.resolution.documents) };
}

/** Among the events that the story does not already have. Ties share their ranks. */
function rankOf(missing: number, scores: Float64Array, given: readonly number[]): number {
  let rank = 0.5;
  scores.forEach((score, event) => {
    if (score >= scores[missing] && !given.includes(event)) rank += score === scores[missing] ? 0.5 : 1;
  });
  return rank;
}

export interface Cloze {
  readonly questions: number;
  readonly events: number;
  /** Mean ranks. */
  readonly ours: number;
  readonly summedPmi: number;
  readonly frequency: number;
  /** The back-off alone, which ignores the story. */
  readonly spread: number;
}

/** Events that training never saw are left out, since no method can rank them. */
export function cloze(training: readonly Sentence[], heldOut: readonly Sentence[]): Cloze {
  const { stories, spreadOf } = studied(training);
  const { narratives, events } = narrativesOf(stories, spreadOf);
  const spreads = Float64Array.from(events.items, spreadOf);
  const questions = studied(heldOut)
    .stories.map((story) => [...new Set(story.map(({ event }) => events.idOf(event)))].filter((event) => event >= 0))
    .filter((story) => story.length > 1)
    .flatMap((story) => story.map((missing) => ({ missing, given: story.filter((event) => event !== missing) })));
  const meanRank = (score: (given: readonly number[]) => Float64Array): number =>
    Math.round(mean(questions.map(({ missing, given }) => rankOf(missing, score(given), given))));
  return {
    questions: questions.length,
    events: events.size,
    ours: meanRank((given) => narratives.expectations(given)),
    summedPmi: meanRank((given) =>
      narratives.frequencies.map((_, event) => given.reduce((sum, other) => sum + narratives.score(other, event), 0)),
    ),
    frequency: meanRank(() => narratives.frequencies),
    spread: meanRank(() => spreads),
  };
}
