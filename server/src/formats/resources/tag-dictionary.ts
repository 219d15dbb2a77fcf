import type { Resources } from "../../corpus/resources.ts";
import { checkLabel, checkLabelCount, merged, readKeyedLists, withoutCommas } from "./keyed-lists.ts";

export function readTagDictionary(text: string, file: string): NonNullable<Resources["tagDictionary"]> {
  const shape = { key: "word", items: "labels", example: "walk<TAB>NOUN VERB" };
  const lists = readKeyedLists(text, file, shape).map(withoutCommas);
  for (const { items, line } of lists) for (const label of items) checkLabel(label, file, line);
  checkLabelCount(
    lists.flatMap(({ items }) => items),
    file,
  );
  return merged(lists);
}
