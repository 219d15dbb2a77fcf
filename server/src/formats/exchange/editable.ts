/** The formats that are annotated in place, as converters. */
import { InputError } from "../../corpus/problem.ts";
import type { Comment, Sentence } from "../../corpus/sentence.ts";
import { translationIn } from "../../corpus/translations.ts";
import { DRAFT, TAG, TREE } from "../../models/syntax/brackets/notation.ts";
import { brackets } from "../brackets/brackets.ts";
import { declaredColumns, STANDARD_COLUMNS } from "../conllu/columns.ts";
import { conllu } from "../conllu/conllu.ts";
import { Document, writeSentences } from "../document.ts";
import type { Format } from "../format.ts";
import { readEntries } from "../interlinear/entries.ts";
import { interlinear, interlinearDialect } from "../interlinear/interlinear.ts";
import { commentOfEntry, ownTierIn } from "../interlinear/read.ts";
import { styleOf, usualStyle, WORD_FIELDS, type Markers } from "../interlinear/style.ts";
import { HEAD_LENGTH } from "../formats.ts";
import { labelledWords } from "../labelled-words.ts";
import { splitLines } from "../lines.ts";
import { COLUMNS_KEY, conlluWriter, isStandard } from "./conllu-writer.ts";
import { only, type Context, type Converter, type Writer } from "./converter.ts";
import { fieldsIn, withMovedField, withTagsSorted } from "./sentences.ts";

const MOST_WARNINGS = 10;
const NO_TEXT_TIER = '; if its text is not marked \\t or \\tx, put { "markers": { "form": "NAME" } } in glossator.json';
const TOOLBOX_HEADER = "\\_sh v3.0  400  Text\n\n";

/** The comments of a block without words, such as a Toolbox text's title, go to the next sentence. */
function readDocument(
  document: Document,
  { file, notes }: Context,
  commentsIn: (lines: string[]) => Comment[] = () => [],
): Sentence[] {
  if (document.sentencesOrFail(file).length === 0 && document.text.trim() !== "")
    throw new InputError(`it holds no sentence${document.format === interlinear ? NO_TEXT_TIER : ""}`, file);
  document.blocks
    .flatMap((block) => block.problems)
    .forEach(({ line, message }, at) => {
      if (at < MOST_WARNINGS) notes.say(`${file}:${line + 1}: ${message}`);
      else notes.count("More warnings, which glossator check lists", "line");
    });
  let waiting: Comment[] = [];
  const sentences = document.blocks.flatMap((block) => {
    if (!block.sentence) waiting.push(...commentsIn(splitLines(block.text)));
    if (!block.sentence || waiting.length === 0) return block.sentence ?? [];
    const sentence = { ...block.sentence, comments: [...waiting, ...block.sentence.comments] };
    waiting = [];
    return sentence;
  });
  waiting.forEach(() => notes.count("Left out: comments after the last sentence", "line"));
  return sentences;
}

function reading(
  format: Format,
  read: (document: Document, context: Context) => Sentence[],
): Pick<Converter, "read" | "inParts"> {
  return { read: (text, context) => read(new Document(format, text, context), context), inParts: { format, read } };
}

function readConllu(document: Document, context: Context): Sentence[] {
  const commentsIn = (lines: string[]): Comment[] =>
    lines.filter((line) => line.trim()).map((line) => ({ key: line.replace(/^\s*#\s*/, "") }));
  const sentences = readDocument(document, context, commentsIn);
  return sentences.map((sentence, at) =>
    at > 0 ? sentence : { ...sentence, comments: sentence.comments.filter(({ key }) => !key.startsWith(COLUMNS_KEY)) },
  );
}

export const conlluConverter: Converter = {
  name: "conllu",
  title: "CoNLL-U",
  extensions: [".conllu"],
  isEditable: true,
  recognises: (head) => conllu.recognises!(head) && declaredColumns(head) === STANDARD_COLUMNS,
  ...reading(conllu, readConllu),
  writer: { ...conlluWriter(() => STANDARD_COLUMNS, false), appends: true },
};

export const cupt: Converter = {
  ...conlluConverter,
  name: "cupt",
  title: "CUPT (PARSEME)",
  extensions: [".cupt"],
  recognises: (head) => declaredColumns(head).includes("mwe"),
  writer: { ...conlluWriter(() => [...STANDARD_COLUMNS, "mwe"], true), appends: true },
};

export const conlluPlus: Converter = {
  ...conlluConverter,
  name: "conllup",
  title: "CoNLL-U Plus",
  extensions: [".conllup"],
  recognises: (head) => declaredColumns(head) !== STANDARD_COLUMNS,
  writer: conlluWriter(
    (fields) => [...STANDARD_COLUMNS, ...fields.filter((field) => field === "mwe" || !isStandard(field))],
    true,
  ),
};

function readInterlinear(document: Document, context: Context): Sentence[] {
  const style = styleOf(document.text.slice(0, HEAD_LENGTH), context.markers);
  const commentsIn = (lines: string[]): Comment[] =>
    readEntries(lines).flatMap((entry) =>
      entry.text === "" || entry.marker.startsWith("_") ? [] : commentOfEntry(entry, style),
    );
  return readDocument(document, context, commentsIn);
}

function interlinearWriter(isToolbox: boolean): Writer {
  return {
    // Spacing is kept by the `text` comment.
    holds: ({ kind, name }) =>
      kind === "misc"
        ? name === "SpaceAfter" || ownTierIn(name) !== undefined
        : kind === "field"
          ? WORD_FIELDS.includes(name)
          : kind !== "multiword" && kind !== "emptyNode",
    appends: true,
    write(sentences, { notes, markers, sentencesBefore }) {
      const fields = fieldsIn(sentences);
      // A reader can tell that the tags are by morpheme only if some word has several.
      const isByMorpheme = sentences.some(({ words }) => words.some(({ values }) => values.mpos?.includes("-")));
      const style = usualStyle(isToolbox, isByMorpheme && (isToolbox || !fields.includes("upos")) ? "mpos" : "upos");
      const prepared = sentences.map((sentence) => {
        for (const { form, values } of sentence.words) {
          const texts = isToolbox ? [form, values.mseg] : [form, ...Object.values(values)];
          if (texts.some((text) => text?.includes(" "))) notes.count("A space inside a cell is written as _", "word");
        }
        const first = sentence.comments.findIndex(translationIn);
        const { language, text } = (first >= 0 && translationIn(sentence.comments[first])) || {};
        if (language)
          notes.count(
            `The translations in \\${style.markers.translation} are no longer marked as "${language}"`,
            "line",
          );
        return first < 0
          ? sentence
          : { ...sentence, comments: sentence.comments.with(first, { key: "translation", value: text }) };
      });
      // One part cannot tell what the tag tier holds in the others, so there each field goes by its own name.
      const tagMarkers: Markers = sentencesBefore === undefined ? {} : { upos: "upos", mpos: "mpos" };
      const dialect = interlinearDialect({
        ...style,
        markers: { ...style.markers, ...tagMarkers, ...(isToolbox && markers) },
      });
      return (isToolbox && !sentencesBefore ? TOOLBOX_HEADER : "") + writeSentences(prepared, dialect);
    },
  };
}

export const igt: Converter = {
  name: "igt",
  title: "Interlinear text",
  extensions: [".igt"],
  isEditable: true,
  recognises: (head) => interlinear.recognises!(head) && !styleOf(head).isToolbox,
  ...reading(interlinear, readInterlinear),
  writer: interlinearWriter(false),
};

export const toolbox: Converter = {
  ...igt,
  name: "toolbox",
  title: "Toolbox text",
  extensions: [".txt", ".tbt"],
  recognises: (head) => interlinear.recognises!(head) && styleOf(head).isToolbox,
  writer: interlinearWriter(true),
};

export const trees: Converter = {
  name: "brackets",
  title: "Penn-style bracketed trees",
  extensions: brackets.extensions,
  isEditable: true,
  recognises: brackets.recognises,
  ...reading(brackets, readDocument),
  writer: {
    holds: only(...[TAG, TREE, DRAFT].map((field) => `field:${field}`), "automatic"),
    appends: true,
    write: (sentences) => writeSentences(sentences, brackets.open("", {})),
  },
};

export const labels: Converter = {
  name: "labels",
  title: "One word and label a line",
  extensions: [...labelledWords.extensions, ".tsv"],
  isEditable: true,
  recognises: labelledWords.recognises,
  read: (text, context) => withTagsSorted(readDocument(new Document(labelledWords, text), context), "xpos"),
  writer: {
    holds: only("field:upos", "automatic"),
    appends: true,
    write: (sentences) => writeSentences(withMovedField(sentences, "upos", "xpos"), labelledWords.open("", {})),
  },
};
