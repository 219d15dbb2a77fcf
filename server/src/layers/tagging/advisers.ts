/** A trained tagger as the editor sees it. */
import { decisions } from "../../corpus/fields.ts";
import { isUdTag, UD_MEANINGS } from "../../models/tagging/universal.ts";
import type { Adviser, Choice, Suggestion } from "../layer.ts";
import type { MethodTags } from "./methods/view.ts";
import { reasonsFor } from "./reasons.ts";
import { sceneOf, sourcesOf, type Clues } from "./scene.ts";
import type { TagModel } from "./tag-model.ts";

const MOST_CHOICES = 5;

function rankedChoices(labels: readonly string[], probabilities: ArrayLike<number>, word: number, scale = 1): Choice[] {
  const choices: Choice[] = [];
  for (let label = 0; label < labels.length; label++) {
    const probability = scale * probabilities[word * labels.length + label];
    if (probability <= (choices.length === MOST_CHOICES ? choices[MOST_CHOICES - 1].probability : 0)) continue;
    let rank = Math.min(choices.length, MOST_CHOICES - 1);
    for (; rank > 0 && choices[rank - 1].probability < probability; rank--) choices[rank] = choices[rank - 1];
    choices[rank] = { value: labels[label], probability };
  }
  return choices;
}

function lookUp(
  labels: readonly string[],
  probabilities: ArrayLike<number>,
  word: number,
  scale = 1,
): (value: string) => number {
  return (value) => (labels.includes(value) ? scale * probabilities[word * labels.length + labels.indexOf(value)] : 0);
}

function vocabularyOf(tags: readonly string[]): ReturnType<NonNullable<Adviser["vocabulary"]>> {
  return tags.map((value) => ({ value, meaning: isUdTag(value) ? UD_MEANINGS[value] : undefined }));
}

export function modelAdviser(field: string, model: TagModel, clues: Clues): Adviser {
  return {
    suggest(sentence) {
      if (model.tags.size === 0) return [];
      const [scene, decided] = [sceneOf(sentence, clues), decisions(sentence, field)];
      const probabilities = model.probabilities(scene, decided);
      const scale = model.chanceOfKnownTag(sourcesOf(clues));
      return decided.flatMap((decision, word): Suggestion[] => {
        if (decision !== undefined) return [];
        const choices = rankedChoices(model.tags.items, probabilities, word, scale);
        const reasons = (): string[] => reasonsFor({ sentence, scene, word, tag: choices[0].value }, model, clues);
        const probabilityOf = lookUp(model.tags.items, probabilities, word, scale);
        return [{ word, choices, reasons, probabilityOf }];
      });
    },
    learn(sentence, before) {
      const [decided, earlier] = [decisions(sentence, field), before ? decisions(before, field) : []];
      if (decided.join("\t") === earlier.join("\t")) return;
      if (before && earlier.some(Boolean)) model.remember(sceneOf(before, clues), earlier, -1);
      if (decided.some(Boolean)) model.learn(sceneOf(sentence, clues), decided);
    },
    vocabulary: () => vocabularyOf(model.tags.items),
  };
}

/** The suggestions of one method, with nothing added. */
export function methodAdviser(name: string, tags: MethodTags | undefined): Adviser {
  return {
    suggest(sentence) {
      const probabilities = tags?.inSentence(sentence);
      if (!tags || !probabilities) return [];
      const reasons = (): string[] => [`the method ${name} chose it`];
      return sentence.words.map((_, word) => ({
        word,
        choices: rankedChoices(tags.labels, probabilities, word),
        reasons,
        probabilityOf: lookUp(tags.labels, probabilities, word),
      }));
    },
    vocabulary: () => vocabularyOf(tags?.labels ?? []),
  };
}
