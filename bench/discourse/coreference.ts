/** MUC and B-cubed, without the entities that have one mention. */
import { entityOf, HEAD_PART, mentionsOf, type Mention } from "../../server/src/corpus/mentions.ts";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { documentNumbers } from "../../server/src/layers/discourse/documents.ts";
import { tally } from "../../server/src/models/math/tally.ts";

/** The entity of each mention, by the mention's place. */
export type Grouping = ReadonlyMap<string, string>;

export function groupingOf(
  sentences: readonly Sentence[],
  nameOf: (mention: Mention, sentence: Sentence) => string | undefined = entityOf,
): Grouping {
  const documents = documentNumbers(sentences);
  return new Map(
    sentences.flatMap(({ words }, at) =>
      mentionsOf(words)!.map((mention) => [
        `${at} ${mention.first} ${mention.last}`,
        `${documents[at]} ${nameOf(mention, sentences[at])}`,
      ]),
    ),
  );
}

function entitiesOf(grouping: Grouping): string[][] {
  const entities = new Map<string, string[]>();
  for (const [mention, entity] of grouping) if (!entities.get(entity)?.push(mention)) entities.set(entity, [mention]);
  return [...entities.values()].filter((mentions) => mentions.length > 1);
}

function recalls(gold: Grouping, found: Grouping): [muc: number, bCubed: number] {
  const foundIn = new Map(entitiesOf(found).flatMap((mentions, entity) => mentions.map((each) => [each, entity])));
  let [links, allLinks, overlap, allMentions] = [0, 0, 0, 0];
  for (const mentions of entitiesOf(gold)) {
    const parts = tally(mentions.flatMap((mention) => foundIn.get(mention) ?? []));
    for (const [, shared] of parts) [links, overlap] = [links + shared - 1, overlap + shared ** 2 / mentions.length];
    [allLinks, allMentions] = [allLinks + mentions.length - 1, allMentions + mentions.length];
  }
  return [links / allLinks, overlap / allMentions];
}

/** The two F1 scores, in percent. */
export function coreferenceScores(gold: Grouping, found: Grouping): string {
  const precisions = recalls(found, gold);
  return recalls(gold, found)
    .map((recall, at) => ((200 * recall * precisions[at]) / (recall + precisions[at])).toFixed(1))
    .join("; ");
}

/** The baseline: mentions with the same head word are one entity. */
export function sameHeadGrouping(sentences: readonly Sentence[]): Grouping {
  return groupingOf(sentences, ({ first, parts }, { words }) =>
    words[first + Number(parts[HEAD_PART]) - 1].form.toLowerCase(),
  );
}
