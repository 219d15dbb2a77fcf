const graphemeSegmenter = new Intl.Segmenter(undefined, { granularity: "grapheme" });
// Intl.Segmenter is slow. Of the letters that are one code unit, only Hangul jamo and five others join a neighbour.
const MAY_COMBINE =
  /[^\u0020-\u02ff\p{L}\p{N}\p{P}]|[\u{10000}-\u{10ffff}\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]|\u0d4e|\u0e33|\u0eb3|\uff9e|\uff9f/u;

export function graphemes(text: string): string[] {
  return MAY_COMBINE.test(text)
    ? Array.from(graphemeSegmenter.segment(text), ({ segment }) => segment)
    : text.split("");
}

/** The spelling under which models count a word. */
export function fold(form: string): string {
  return form.toLowerCase().normalize("NFC");
}

export function withoutAccents(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

export function isPunctuation(form: string): boolean {
  return /^[\p{P}\p{S}]+$/u.test(form);
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export function hasRightToLeft(text: string): boolean {
  return RIGHT_TO_LEFT.test(text);
}
