/** The one place where the user is told what a format cannot hold. */
import { MISC_KEYS } from "../../corpus/fields.ts";
import type { Sentence, Values, Word } from "../../corpus/sentence.ts";
import { translationIn } from "../../corpus/translations.ts";
import { AUTOMATIC_KEY } from "../conllu/misc.ts";
import type { Notes, Part, Writer } from "./converter.ts";

// These MISC items are read into fields, and written from them.
const FIELD_KEYS = new Set([...Object.values(MISC_KEYS), AUTOMATIC_KEY]);

function describe({ kind, name }: Part): string {
  if (kind === "field") return name;
  if (kind === "misc") return `${name} in MISC`;
  if (kind === "comment") return "free comments";
  if (kind === "translation") return name === "first" ? "translations" : "translations after the first";
  return { multiword: "multiword tokens", emptyNode: "empty nodes", automatic: "automatic values" }[kind];
}

export function hasAutomatic({ automatic = {} }: Word): boolean {
  return Object.values(automatic).some((value) => value !== undefined);
}

export function withoutAutomatic(sentence: Sentence, notes: Notes): Sentence {
  if (!sentence.words.some(hasAutomatic)) return sentence;
  const words = sentence.words.map((word) => {
    if (!hasAutomatic(word)) return word;
    notes.count("Automatic values are left out, since suggestions were not asked for", "word");
    return { ...word, automatic: undefined };
  });
  return { ...sentence, words };
}

/** The sentences without what `writer` has no place for. Automatic values go too, unless they are wanted and can be marked. */
export function fitted(
  sentences: readonly Sentence[],
  writer: Writer,
  wantsAutomatic: boolean,
  notes: Notes,
): Sentence[] {
  const keeps = (part: Part, unit: string): boolean => {
    if (writer.holds(part)) return true;
    if (part.kind === "comment" && part.name)
      notes.count("This format has no place for these comments:", unit, part.name);
    else notes.count("This format has no place for", unit, describe(part));
    return false;
  };
  const heldValues = (values: Values): Values => {
    const kept = Object.entries(values).filter(
      ([name, value]) => value !== undefined && keeps({ kind: "field", name }, "word"),
    );
    return Object.fromEntries(kept);
  };
  const fitWord = (word: Word): Word => ({
    form: word.form,
    values: heldValues(word.values),
    automatic:
      hasAutomatic(word) && keeps({ kind: "automatic", name: "" }, "word") ? heldValues(word.automatic!) : undefined,
    misc: word.misc?.filter((item) => {
      const [name] = item.split("=", 1);
      return FIELD_KEYS.has(name) || keeps({ kind: "misc", name }, "word");
    }),
  });
  return sentences.map((sentence) => {
    const { words, comments, multiwords, emptyNodes } = wantsAutomatic ? sentence : withoutAutomatic(sentence, notes);
    let translations = 0;
    return {
      words: words.map(fitWord),
      comments: comments.filter((comment) =>
        translationIn(comment)
          ? keeps({ kind: "translation", name: translations++ === 0 ? "first" : "further" }, "line")
          : keeps({ kind: "comment", name: comment.value === undefined ? "" : comment.key }, "line"),
      ),
      multiwords: multiwords?.filter(() => keeps({ kind: "multiword", name: "" }, "token")),
      emptyNodes: emptyNodes?.filter(() => keeps({ kind: "emptyNode", name: "" }, "node")),
    };
  });
}
