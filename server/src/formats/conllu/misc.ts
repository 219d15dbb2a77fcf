import { MISC_KEYS } from "../../corpus/fields.ts";

export const AUTOMATIC_KEY = "Auto";
// A bar always separates items. UD spells it this way in its `XML` key.
const BAR = "&#124;";

const FIELD_OF_KEY = new Map(Object.entries(MISC_KEYS).map(([field, key]) => [key, field]));

/** The field that a MISC item holds, if any. */
export function fieldOfItem(item: string): string | undefined {
  const equals = item.indexOf("=");
  return equals < 0 ? undefined : FIELD_OF_KEY.get(item.slice(0, equals));
}

export function miscValue(items: readonly string[], key: string): string | undefined {
  const item = items.find((candidate) => candidate.startsWith(key) && candidate[key.length] === "=");
  return item?.slice(key.length + 1).replaceAll(BAR, "|") || undefined;
}

/** Replaces an item in place, adds it last, or removes it when `value` is undefined. */
export function withMiscValue(items: readonly string[], key: string, value: string | undefined): readonly string[] {
  if (miscValue(items, key) === value) return items;
  const hasKey = (item: string): boolean => item.startsWith(`${key}=`);
  if (value === undefined) return items.filter((item) => !hasKey(item));
  const item = `${key}=${value.replaceAll("|", BAR)}`;
  const at = items.findIndex(hasKey);
  return at < 0 ? [...items, item] : items.with(at, item);
}
