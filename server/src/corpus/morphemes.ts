/**
 * A word's split, glosses or categories as one string with the Leipzig marks: `-` for an affix, `=` for a clitic,
 * `~` for reduplication and `<…>` for an infix. Splitting and joining lose nothing.
 */
export interface Morpheme {
  readonly text: string;
  /** The boundary before it. Empty for the first morpheme and for an infix. */
  readonly mark: string;
  /** An infix is listed after its host, and stands at this offset in the host's text. */
  readonly infixAt?: number;
}

// A mark at either end is part of the text: a dash, or a clitic that is written as a word.
const BOUNDARY = /(?<=[^-=~])([-=~]+)(?=[^-=~])/;
const INFIX = /<([^<>]+)>/g;

export function splitMorphemes(value: string): Morpheme[] {
  const parts = value.split(BOUNDARY);
  const morphemes = hostAndInfixes(parts[0], "");
  for (let at = 2; at < parts.length; at += 2) morphemes.push(...hostAndInfixes(parts[at], parts[at - 1]));
  return morphemes;
}

function hostAndInfixes(part: string, mark: string): Morpheme[] {
  const host = part.includes("<") ? part.replace(INFIX, "") : part;
  if (host === part || host === "") return [{ text: part, mark }];
  let removed = 0;
  const infixes = Array.from(part.matchAll(INFIX), (match) => {
    const infixAt = match.index - removed;
    removed += match[0].length;
    return { text: match[1], mark: "", infixAt };
  });
  return [{ text: host, mark }, ...infixes];
}

export function joinMorphemes(morphemes: readonly Morpheme[]): string {
  let joined = "";
  let [host, written] = ["", 0];
  for (const { text, mark, infixAt } of morphemes) {
    if (infixAt === undefined) {
      joined += host.slice(written) + mark;
      [host, written] = [text, 0];
    } else {
      joined += `${host.slice(written, infixAt)}<${text}>`;
      written = Math.max(written, infixAt);
    }
  }
  return joined + host.slice(written);
}

/**
 * Each morpheme by itself, as lexicons and Toolbox list them: `Ø-`, `lem`, `-i`, `<in>`. The morphemes before the one
 * at `stem` carry their mark after them.
 */
export function markedMorphemes(morphemes: readonly Morpheme[], stem = 0): string[] {
  return morphemes.map(({ text, mark, infixAt }, at) => {
    if (infixAt !== undefined) return `<${text}>`;
    if (at === stem) return text;
    return at > stem ? mark + text : text + (morphemes.slice(at + 1).find((next) => next.mark)?.mark ?? "");
  });
}

/** One word from morphemes that carry their own marks. Where neither neighbour has a mark, as in a compound, `-` joins them. */
export function joinMarked(marked: readonly string[]): string {
  return marked.reduce((word, next) => {
    const [after, before] = [/[-=~]$/.test(word), /^[-=~]/.test(next)];
    if (after && before) return word + next.slice(1);
    return after || before || word === "" || /^<.*>$/.test(next) ? word + next : `${word}-${next}`;
  }, "");
}

/** Whether this is a way of writing a morpheme that has no sound. */
export function isZero(text: string): boolean {
  return text === "∅" || text === "Ø" || text === "0";
}
