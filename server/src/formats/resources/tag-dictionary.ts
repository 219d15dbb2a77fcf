import type { Resources } from "../../corpus/resources.ts";
import { WORD_TITLE } from "../word-lists.ts";
import { checkLabel, checkLabelCount, LABEL_TITLE, merged, readKeyedLists, withoutCommas } from "./keyed-lists.ts";

export function readTagDictionary(text: string, file: string): NonNullable<Resources["tagDictionary"]> {
  const shape = {
    key: "word",
    items: "labels",
    example: "walk<TAB>NOUN VERB",
    titles: [WORD_TITLE, LABEL_TITLE],
  } as const;
  const lists = readKeyedLists(text, file, shape).map(withoutCommas);
  for (const { items, line } of lists) for (const label of items) checkLabel(label, file, line);
  checkLabelCount(
    lists.flatMap(({ items }) => items),
    file,
  );
  return merged(lists);
}
