const graphemeSegmenter = new Intl.Segmenter(undefined, { granularity: "grapheme" });
// Below the combining marks every code unit is a grapheme, and Intl.Segmenter is slow.
const MAY_COMBINE = /[^\u0020-\u02ff]/;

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
