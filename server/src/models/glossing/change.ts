import { memoised } from "./memo.ts";

/** How two spellings differ, with what they share at both ends left out. */
export interface Change {
  readonly site: "none" | "start" | "inside" | "end";
  readonly from: string;
  readonly to: string;
}

export const NO_CHANGE: Change = { site: "none", from: "", to: "" };

/** The number of letters that two texts share from these offsets on. */
export function sharedStart(a: string, b: string, inA = 0, inB = 0): number {
  const most = Math.min(a.length - inA, b.length - inB);
  let length = 0;
  while (length < most && a.charCodeAt(inA + length) === b.charCodeAt(inB + length)) length++;
  return length;
}

export function changeBetween(source: string, target: string): Change {
  if (source === target) return NO_CHANGE;
  const start = sharedStart(source, target);
  const room = Math.min(source.length, target.length) - start;
  let end = 0;
  while (end < room && source[source.length - 1 - end] === target[target.length - 1 - end]) end++;
  return {
    site: end === 0 ? "end" : start === 0 ? "start" : "inside",
    from: source.slice(start, source.length - end),
    to: target.slice(start, target.length - end),
  };
}

/** A change as text, to be counted. Words hold no tabs. */
export function changeText({ site, from, to }: Change): string {
  return `${site}\t${from}\t${to}`;
}

export const readChange = memoised((text): Change => {
  const [site, from, to] = text.split("\t");
  return { site: site as Change["site"], from, to };
});
