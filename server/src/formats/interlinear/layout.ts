import type { Layout, Range, Source } from "../format.ts";
import { readInterlinear } from "./bundles.ts";
import type { Token } from "./entries.ts";
import { AUTOMATIC_FIELD, WORD_FIELDS, type Style } from "./style.ts";

function rangeOf(tokens: readonly Token[]): Range | undefined {
  if (tokens.length === 0) return undefined;
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  return { start: { line: first.line, character: first.start }, end: { line: last.line, character: last.end } };
}

export function layoutOf({ lines, sentence }: Source, style: Style): Layout {
  const { bundles, remarks } = readInterlinear(lines, style);
  const forms = bundles.flatMap(({ text }) => text.tokens);
  const form = (word: number): Range => rangeOf([forms[word]])!;

  function value(word: number, field: string): Range | undefined {
    const { tiers, firstWord } = bundles.findLast((bundle) => bundle.firstWord <= word)!;
    return rangeOf(tiers.find((tier) => tier.field === field)?.cells[word - firstWord].flat() ?? []);
  }

  return {
    form,
    value,
    hintAt: (word, field) => (value(word, field) ?? form(word)).end,
    comment: (key) => rangeOf(remarks[sentence.comments.findIndex((comment) => comment.key === key)]?.tokens ?? []),
    at({ line, character }) {
      for (const { text, tiers, firstWord } of bundles) {
        const tier = tiers.find(({ entry }) => entry.line <= line && line < entry.endLine);
        if (!tier && (line < text.line || line >= text.endLine)) continue;
        const cells = tier?.cells.map((wordCells) => wordCells.flat()) ?? text.tokens.map((token) => [token]);
        const at = cells.findLastIndex((cell) => cell.some((token) => token.line === line && token.start <= character));
        // Past the end of a tier that is still being typed, the cursor is on the next word.
        const isPast = at >= 0 && character > cells[at].at(-1)!.end && cells[at + 1]?.length === 0;
        const field =
          tier && tier.field !== AUTOMATIC_FIELD && WORD_FIELDS.includes(tier.field) ? tier.field : undefined;
        return { word: firstWord + Math.max(at, 0) + Number(isPast), field };
      }
      return undefined;
    },
  };
}
