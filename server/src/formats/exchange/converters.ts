/** Every format that sentences can come from or go to. */
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { HEAD_LENGTH } from "../formats.ts";
import { conllx, tagged } from "./columns.ts";
import type { Context, Converter, Writer } from "./converter.ts";
import { conlluConverter, conlluPlus, cupt, igt, labels, toolbox, trees } from "./editable.ts";
import { eaf } from "./elan/eaf.ts";
import { flextext } from "./flex/flextext.ts";
import { lift, toolboxLexicon } from "./lexicons.ts";
import { fitted } from "./losses.ts";
import { pairs, pharaoh, plainText, tmx, translationLines } from "./parallel.ts";
import { expex, gb4e, html, jsonLines } from "./printed.ts";
import { fieldsIn, withMovedField, withSplitsSpelled } from "./sentences.ts";
import { cldf, csv, tsv } from "./tables.ts";
import { svgTree, tikzTree } from "./trees.ts";

/** A file's content is tried against them in this order, so a narrower format comes before a wider one. */
export const CONVERTERS: readonly Converter[] = [
  ...[conllx, cupt, conlluPlus, conlluConverter, igt, toolbox, flextext, eaf, lift, toolboxLexicon, tmx],
  ...[trees, csv, cldf, tsv, pairs, tagged, labels, plainText, translationLines, pharaoh],
  ...[jsonLines, gb4e, expex, html, svgTree, tikzTree],
];

export function converterNamed(name: string): Converter | undefined {
  return CONVERTERS.find((converter) => converter.name === name);
}

/** Files of many formats go by these names. */
const LOOSE_NAME = /\.(txt|conllx?|db|sfm)$/i;

/** The name decides, as far as it tells; among the formats that it leaves open, the content does. */
export function converterFor(path: string, text: string): Converter {
  const head = text.slice(0, HEAD_LENGTH);
  const fits = (converter: Converter): boolean => converter.recognises?.(head) ?? false;
  const named = CONVERTERS.filter(({ extensions }) => extensions.some((end) => path.toLowerCase().endsWith(end)));
  if (named.includes(conlluConverter)) return [cupt, conlluPlus].find(fits) ?? conlluConverter;
  const usual = named.includes(plainText) ? plainText : named.find(({ read }) => read);
  const found = (usual && !LOOSE_NAME.test(path) ? named : CONVERTERS).find(fits) ?? usual;
  if (!found) throw new InputError("its name and content do not tell its format; name that with --from", path);
  return found;
}

/**
 * Gives the text for each part of a corpus in turn: its decisions, and its automatic values if those are wanted. What
 * is lost goes to `context.notes`.
 */
export function exporter(
  writer: Writer,
  wantsAutomatic: boolean,
  context: Context,
): (sentences: readonly Sentence[], sentencesBefore?: number) => string {
  const hasOnePlace = !writer.holds({ kind: "field", name: "xpos" }) && writer.holds({ kind: "field", name: "upos" });
  let tagField: string | undefined;
  return (sentences, sentencesBefore) => {
    const { mostWords = Infinity } = writer;
    if (sentences.reduce((count, { words }) => count + words.length, 0) > mostWords) {
      const limit = mostWords.toLocaleString("en");
      throw new InputError(
        `that format is written for at most ${limit} words; split this file into texts`,
        context.file,
      );
    }
    const spelled = sentences.map(withSplitsSpelled);
    // A format with one place for a tag takes the project's own tags, if there are no universal ones.
    if (hasOnePlace) tagField ??= fieldsIn(sentences).find((field) => field === "upos" || field === "xpos");
    const placed = tagField === "xpos" ? withMovedField(spelled, "xpos", "upos") : spelled;
    return writer.write(fitted(placed, writer, wantsAutomatic, context.notes), { ...context, sentencesBefore });
  };
}

export function exportSentences(
  sentences: readonly Sentence[],
  writer: Writer,
  wantsAutomatic: boolean,
  context: Context,
): string {
  return exporter(writer, wantsAutomatic, context)(sentences);
}
