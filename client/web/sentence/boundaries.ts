/** Edits to a word's split, such as `tam-u=la`, as keys and clicks make them. */

export interface Letter {
  readonly letter: string;
  /** The boundary marks between this letter and the next. */
  readonly marks: string;
}

const MARK = /^[-=~<>]$/;

export function lettersOf(split: string): Letter[] {
  const letters: Letter[] = [];
  for (const { segment } of new Intl.Segmenter().segment(split)) {
    const last = letters.at(-1);
    if (last && MARK.test(segment)) letters[letters.length - 1] = { ...last, marks: last.marks + segment };
    else letters.push({ letter: segment, marks: "" });
  }
  return letters;
}

function spell(letters: readonly Letter[]): string {
  return letters.map(({ letter, marks }) => letter + marks).join("");
}

/** Adds or removes the boundary after a letter. */
export function toggleBoundary(split: string, after: number): string {
  const letters = lettersOf(split);
  return spell(letters.with(after, { ...letters[after], marks: letters[after].marks ? "" : "-" }));
}

/** Moves the first or last boundary by one letter. Past a word's edge it goes; in a whole word it comes from the edge. */
export function moveBoundary(split: string, which: "first" | "last", step: -1 | 1): string {
  const letters = lettersOf(split);
  const end = letters.length - 1;
  const cuts = [...letters.keys()].filter((at) => at < end && letters[at].marks);
  const from = cuts.at(which === "first" ? 0 : -1) ?? (step < 0 ? end : -1);
  const marks = letters[from]?.marks || "-";
  const marksAt = (at: number): string => (at === from ? "" : at === from + step ? marks : letters[at].marks);
  return spell(letters.map((letter, at) => (at < end ? { ...letter, marks: marksAt(at) } : letter)));
}
