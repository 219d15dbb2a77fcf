import type { Change } from "../../models/glossing/change.ts";

/** `1 time`, `3 times` */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeChange({ from, to }: Omit<Change, "site">): string {
  return from === "" ? `${to} is added` : to === "" ? `${from} is lost` : `${from} becomes ${to}`;
}
