import { InputError } from "../../corpus/problem.ts";
import { checkLabel, readKeyedLists, type ListShape } from "./keyed-lists.ts";

const SHAPE: ListShape = {
  key: "tag",
  items: "new tag",
  example: "NNS<TAB>NOUN",
  titles: [
    /^(from|fine|old|source|original|xpos|tag|label)( tag)?s?$/i,
    /^(to|coarse|new|target|universal|upos|ud)( tag)?s?$/i,
  ],
};

/** From each tag of one set to its tag in another. */
export function readTagMap(text: string, file: string): ReadonlyMap<string, string> {
  const map = new Map<string, string>();
  for (const { key, items, line } of readKeyedLists(text, file, SHAPE)) {
    const [first, second] = new Set([map.get(key) ?? items[0], ...items]);
    if (second !== undefined)
      throw new InputError(`the tag ${key} is mapped to both ${first} and ${second}`, file, line);
    checkLabel(first, file, line);
    map.set(key, first);
  }
  return map;
}
