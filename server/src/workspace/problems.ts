/** All that is wrong with a passage: by its format, by the project's conventions, and left over from a merge. */
import { conflictsOf, rivalryOf } from "../corpus/conflicts.ts";
import type { Problem } from "../corpus/problem.ts";
import type { Sentence } from "../corpus/sentence.ts";
import { fold } from "../corpus/spelling.ts";
import { canonicalLanguage, translationsOf } from "../corpus/translations.ts";
import type { Passage } from "../formats/block.ts";
import type { Range } from "../formats/format.ts";
import { labelsIn } from "./review/labels.ts";
import { CONVENTIONS_FILE, type Settings } from "./settings.ts";
import { decidedFields } from "./snapshot.ts";

interface Fault {
  readonly word: number;
  readonly field?: string;
  readonly code: string;
  readonly message: string;
}

function* conflictsIn(sentence: Sentence): Generator<Fault> {
  const rivalry = rivalryOf(sentence);
  if (rivalry)
    yield {
      word: 0,
      code: "merge-conflict",
      message: `A merge left this version (${rivalry.side}) to be settled: ${rivalry.cause}.`,
    };
  for (const [word, marked] of decidedFields(sentence).includes("conflict") ? sentence.words.entries() : []) {
    for (const { field, values } of conflictsOf(marked)) {
      yield {
        word,
        field,
        code: "merge-conflict",
        message: `A merge left ${field} to be settled: ${values.map((value) => value || "nothing").join(" or ")}.`,
      };
    }
  }
}

function* breachesIn(sentence: Sentence, { labels = {}, alphabet, translations = [] }: Settings): Generator<Fault> {
  const languages =
    translations.length > 0 ? translationsOf(sentence).map(({ language }) => canonicalLanguage(language)) : [];
  for (const language of translations.filter(
    (code) => !languages.includes(canonicalLanguage(code)) && !languages.includes("und"),
  )) {
    yield {
      word: 0,
      code: "missing-translation",
      message: `${CONVENTIONS_FILE} asks for a translation into "${language}".`,
    };
  }
  if (!alphabet && Object.keys(labels).length === 0) return;
  const letters = alphabet && fold(alphabet).normalize("NFD");
  for (const [word, { form, values }] of sentence.words.entries()) {
    const stranger =
      letters &&
      fold(form)
        .normalize("NFD")
        .match(/[\p{L}\p{M}]/gu)
        ?.find((letter) => !letters.includes(letter));
    if (stranger)
      yield { word, code: "unknown-letter", message: `"${stranger}" is not in the alphabet in ${CONVENTIONS_FILE}.` };
    for (const [field, allowed] of Object.entries(labels)) {
      for (const label of labelsIn(field, values[field]).filter((used) => !allowed.includes(used))) {
        yield {
          word,
          field,
          code: "unknown-label",
          message: `"${label}" is not among the ${field} labels in ${CONVENTIONS_FILE}.`,
        };
      }
    }
  }
}

export function placeOf(passage: Passage, word: number, field?: string): Range {
  const layout = passage.layout();
  return (field ? layout.value(word, field) : undefined) ?? layout.form(word);
}

export function problemsOf(passage: Passage, settings: Settings): Problem[] {
  const { sentence } = passage;
  const faults = sentence ? [...conflictsIn(sentence), ...breachesIn(sentence, settings)] : [];
  const located = faults.map(({ word, field, code, message }): Problem => {
    const { start, end } = placeOf(passage, word, field);
    return { line: start.line, start: start.character, end: end.character, severity: "error", code, message };
  });
  return [...passage.problems, ...(passage.check?.() ?? []), ...located];
}
