/** A tagger for a translation's language, trained on a helper file in that language. */
import { decisions } from "../../corpus/fields.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import { toText, Vocabulary } from "../../corpus/text.ts";
import { argmax } from "../../models/math/vectors.ts";
import type { Run } from "../../models/run.ts";
import type { Analyser } from "../../models/tagging/kinds.ts";
import { profilesOf } from "../../models/tagging/profiles.ts";
import { UD_TAGS } from "../../models/tagging/universal.ts";
import { Reader } from "./reader.ts";
import { sceneOf, sourcesOf } from "./scene.ts";
import { TagModel } from "./tag-model.ts";

/** It learns UD's tags alone, and gives each word as its own lemma. */
export function analyserFrom(sentences: readonly Sentence[], run: Run): Analyser {
  const forms = sentences.map(({ words }) => words.map(({ form }) => form));
  const words = toText(forms);
  const types = new Vocabulary(words.types);
  const profiles = profilesOf(words, toText(forms, String));
  const clues = { reader: new Reader(profiles, (form) => types.idOf(fold(form))) };
  const model = new TagModel({ tags: UD_TAGS });
  const decided = sentences.map((sentence) => decisions(sentence, "upos"));
  model.train(sourcesOf(clues), decided, (at) => sceneOf(sentences[at], clues), run);
  return (tokens) => {
    const sentence = { words: tokens.map((form) => ({ form, values: {} })), comments: [] };
    const probabilities = model.probabilities(sceneOf(sentence, clues), []);
    return tokens.map((form, at) => ({
      tag: UD_TAGS[argmax(probabilities, at * UD_TAGS.length, (at + 1) * UD_TAGS.length)],
      lemma: form,
    }));
  };
}
