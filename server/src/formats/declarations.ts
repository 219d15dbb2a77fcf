/** The comments that a format wants at the top of a file before a field is used, such as CorefUD's `global.Entity`. */
import type { Sentence } from "../corpus/sentence.ts";
import type { Dialect } from "./format.ts";

const COMES_FIRST = /^(newdoc|global\.)/;

/** For a file's first sentence. */
export function withDeclarations(
  first: Sentence,
  dialect: Pick<Dialect, "declarations">,
  isUsed: (field: string) => boolean,
): Sentence {
  const { comments } = first;
  const added = Object.entries(dialect.declarations ?? {}).flatMap(([field, declaration]) =>
    comments.every(({ key }) => key !== declaration.key) && isUsed(field) ? declaration : [],
  );
  const at = comments.findLastIndex(({ key }) => COMES_FIRST.test(key)) + 1;
  return added.length === 0 ? first : { ...first, comments: comments.toSpliced(at, 0, ...added) };
}
