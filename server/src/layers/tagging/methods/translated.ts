/** The methods that learn from the tags of translations. */
import type { Text } from "../../../corpus/text.ts";
import type { Run } from "../../../models/run.ts";
import type { Projected } from "../../../models/tagging/methods/projection.ts";
import type { Tagging } from "../../../models/tagging/methods/tagging.ts";
import { UD_TAGS } from "../../../models/tagging/universal.ts";
import { corpusText } from "../../corpus-text.ts";
import type { Evidence } from "../../task.ts";
import { alignment } from "../../translation/alignment.ts";
import { translationTags } from "../translation-tags.ts";
import { NO_TAGGING, openTagging, spelledWords, type MethodTask } from "./view.ts";

const CONFIDENT_LINK = 0.5;

/** The confident links into all the translations that could be tagged vote together. */
function votesOf(evidence: Evidence): Float64Array {
  const size = evidence.need(corpusText).words.tokens.length;
  const votes = new Float64Array(size * UD_TAGS.length);
  evidence.need(alignment).forEach(({ links: { starts, targets, probabilities } }, side) => {
    const tags = evidence.need(translationTags)[side]?.tags;
    for (let token = 0; tags && token < size; token++)
      for (let link = starts[token]; link < starts[token + 1]; link++)
        if (probabilities[link] >= CONFIDENT_LINK)
          votes[token * UD_TAGS.length + tags[targets[link]]] += probabilities[link];
  });
  return votes;
}

export function translatedMethod(
  name: string,
  model: (text: Text, projected: Projected, run: Run) => Tagging,
): MethodTask {
  return {
    name: `tags-by-${name}`,
    title: `Tagging by ${name}`,
    needs: () => [corpusText, alignment, translationTags],
    compute({ evidence }, run) {
      const votes = votesOf(evidence);
      return votes.some((vote) => vote > 0)
        ? model(spelledWords(evidence), { labels: UD_TAGS, votes }, run)
        : NO_TAGGING;
    },
    open: openTagging,
  };
}
