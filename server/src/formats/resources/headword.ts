/** Finds an entry in a lexicon's file, whether that is a table, Toolbox or LIFT. */
import { lineRange, type Range } from "../format.ts";

/** The lines of an entry that are searched for its gloss. */
const ENTRY_LINES = 12;

/** The form where it fills a cell, a field or an element by itself; of homographs, the one that the gloss follows soonest. */
export function headwordPlace(lines: readonly string[], form: string, gloss: string | undefined): Range | undefined {
  const escaped = form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const headword = new RegExp(`(?<=(?:^(?:\\\\\\w+ )?|[\\t,;>"]) *'?[-=<]?)${escaped}(?=[-=>]?(?:$|[\\t,;<" ]))`, "iu");
  const found = lines.flatMap((text, line) => {
    const match = headword.exec(text.normalize("NFC"));
    if (!match) return [];
    const distance = lines
      .slice(line, line + ENTRY_LINES)
      .findIndex((other) => other.includes(gloss?.split(".")[0] ?? ""));
    return {
      range: lineRange(line, match.index, match.index + match[0].length),
      distance: distance < 0 ? ENTRY_LINES : distance,
    };
  });
  return found.sort((a, b) => a.distance - b.distance)[0]?.range;
}
