import type { Resources } from "../../corpus/resources.ts";
import { checkLabel, checkLabelCount, LABEL_TITLE, merged, readKeyedLists, withoutCommas } from "./keyed-lists.ts";

type Prototypes = NonNullable<Resources["prototypes"]>;

/** A word under two labels may have either. */
export function readPrototypes(text: string, file: string): Prototypes {
  const lists = readKeyedLists(text, file, {
    key: "label",
    items: "words",
    example: "NOUN<TAB>dog house",
    titles: [LABEL_TITLE, /^(word|form|prototype|example)s?$/i],
  });
  for (const { key, line } of lists) checkLabel(key, file, line);
  checkLabelCount(
    lists.map(({ key }) => key),
    file,
  );
  return merged(lists.map(withoutCommas));
}
