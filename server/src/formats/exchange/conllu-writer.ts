/** Writes a new CoNLL-U, CoNLL-U Plus or CUPT file, with all that their specifications require. */
import { decision, MISC_KEYS } from "../../corpus/fields.ts";
import { commentOf, spelledText, withComment, withEntry, type Sentence, type Word } from "../../corpus/sentence.ts";
import { columnName, STANDARD_COLUMNS, type Columns } from "../conllu/columns.ts";
import { conlluDialect } from "../conllu/conllu.ts";
import { withMiscValue } from "../conllu/misc.ts";
import { writeSentences } from "../document.ts";
import type { Writer } from "./converter.ts";
import { commentsFrom, fieldsIn, fileStem, unusedId, withSpacing } from "./sentences.ts";

export const COLUMNS_KEY = "global.columns";

export function isStandard(field: string): boolean {
  return STANDARD_COLUMNS.includes(field) || field in MISC_KEYS;
}

/** In PARSEME's column `*` says "no expression", and `_` that nobody has looked. */
function withExpressionsSpelled(sentence: Sentence): Sentence {
  const withCode = (word: Word, code: string | undefined): Word => ({
    ...word,
    values: withEntry(word.values, "mwe", code),
    misc: word.misc && withMiscValue(word.misc, MISC_KEYS.mwe, undefined),
  });
  const words = sentence.words.map((word, at) => withCode(word, decision(sentence, at, "mwe")));
  const multiwords = sentence.multiwords?.map(({ first, last, token }) => ({
    first,
    last,
    token: withCode(token, token.values.mwe ?? (words[first].values.mwe && "*")),
  }));
  return { ...sentence, words, multiwords };
}

/** Gives a sentence the comments that UD requires, and if asked the one that PARSEME does. */
function completed(sentence: Sentence, id: string, isParseme: boolean): Sentence {
  const missing = commentsFrom([
    ["sent_id", id],
    ["source_sent_id", isParseme ? `. . ${id}` : undefined],
    ["text", spelledText(sentence)],
  ]).filter(({ key }) => !commentOf(sentence, key));
  const at = sentence.comments.findLastIndex(({ key }) => /^(new(doc|par)|sent_id$)/.test(key)) + 1;
  return withSpacing(
    withComment({ ...sentence, comments: sentence.comments.toSpliced(at, 0, ...missing) }, "sent_id", id),
  );
}

export function conlluWriter(columnsFor: (fields: readonly string[]) => Columns, declares: boolean): Writer {
  return {
    holds: () => true,
    write(sentences, { file, sentencesBefore = 0 }) {
      const fields = fieldsIn(sentences);
      const columns = columnsFor(fields);
      const homeless = fields.filter((field) => !isStandard(field) && !columns.includes(field));
      const intoMisc = (word: Word): Word => ({
        ...word,
        misc: homeless.reduce((misc, field) => withMiscValue(misc, field, word.values[field]), word.misc ?? []),
      });
      const stem = fileStem(file);
      const ids = new Set<string>();
      const written = sentences.map((sentence, at) => {
        const id = unusedId(commentOf(sentence, "sent_id") || `${stem}-${sentencesBefore + at + 1}`, ids);
        const placed = homeless.length > 0 ? { ...sentence, words: sentence.words.map(intoMisc) } : sentence;
        const isParseme = columns.includes("mwe");
        return completed(isParseme ? withExpressionsSpelled(placed) : placed, id, isParseme);
      });
      const header =
        declares && sentencesBefore === 0 ? `# ${COLUMNS_KEY} = ${columns.map(columnName).join(" ")}\n` : "";
      return header + writeSentences(written, conlluDialect(columns));
    },
  };
}
