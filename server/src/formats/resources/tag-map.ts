import { InputError } from "../../corpus/problem.ts";
import { checkLabel, readKeyedLists } from "./keyed-lists.ts";

/** From each tag of one set to its tag in another. */
export function readTagMap(text: string, file: string): ReadonlyMap<string, string> {
  const map = new Map<string, string>();
  for (const { key, items, line } of readKeyedLists(text, file, {
    key: "tag",
    items: "new tag",
    example: "NNS<TAB>NOUN",
  })) {
    const [first, second] = new Set([map.get(key) ?? items[0], ...items]);
    if (second !== undefined)
      throw new InputError(`the tag ${key} is mapped to both ${first} and ${second}`, file, line);
    checkLabel(first, file, line);
    map.set(key, first);
  }
  return map;
}
