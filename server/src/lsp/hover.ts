import type { Hover, Position, Range } from "vscode-languageserver";
import { tokenize } from "../corpus/tokenize.ts";
import { canonicalLanguage, translationIn } from "../corpus/translations.ts";
import { lineRange } from "../formats/format.ts";
import type { Section } from "../layers/layer.ts";
import type { Advice } from "../workspace/advice.ts";
import { explain } from "../workspace/explaining.ts";
import { placeOf } from "../workspace/problems.ts";
import { toMarkup } from "./markdown.ts";
import { contains, cursorAt, type Session } from "./session.ts";

export interface TranslationToken {
  readonly language: string;
  readonly token: number;
  readonly range: Range;
}

/** Where the words of a sentence's translations stand, for those that the file shows on one line. */
export function translationTokensOf({ sentence, passage }: Advice): TranslationToken[] {
  return sentence.comments.flatMap((comment) => {
    const translation = translationIn(comment);
    const place = translation && passage.layout().comment(comment.key);
    if (!place || place.start.line !== place.end.line) return [];
    const { line, character } = place.start;
    return tokenize(translation.text).map(({ form, start }, token) => ({
      language: canonicalLanguage(translation.language),
      token,
      range: lineRange(line, character + start, character + start + form.length),
    }));
  });
}

export function translationTokenAt(advice: Advice, position: Position): TranslationToken | undefined {
  return translationTokensOf(advice).findLast(({ range }) => contains(range, position));
}

export function serveHovers({ connection, workspace, client }: Session): void {
  const hoverOf = (sections: readonly Section[], range: Range): Hover | null =>
    sections.length === 0 ? null : { contents: toMarkup(sections, client), range };
  connection.onHover(({ textDocument, position }) => {
    const cursor = cursorAt(workspace, textDocument.uri, position);
    if (!cursor) return null;
    const { advice, word, field } = cursor;
    if (word !== undefined) return hoverOf(explain(advice, word), placeOf(advice.passage, word, field));
    const token = translationTokenAt(advice, position);
    return token ? hoverOf(advice.describeTranslation(token.language, token.token), token.range) : null;
  });
}
