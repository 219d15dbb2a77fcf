import { basename } from "node:path";
import { canonicalLanguage } from "../corpus/translations.ts";

const TREEBANK_NAME = /^([a-z]{2,3})_[a-z0-9]+-ud-/;
const CODED_NAME = /[^.]\.([a-z]{2,3})\.(?:txt\.conllu|(?!conllu\.)[A-Za-z]+)$/;
// People put these where a language code would go, and mean no language by them.
const NOT_CODES = new Set("all bak dev new old out raw ref seg src sys tgt tmp tok txt".split(" "));

/** The language that a name such as `wo_wtb-ud-test.conllu` or `story.mg.txt` states. */
export function languageOfName(path: string): string | undefined {
  const code = (TREEBANK_NAME.exec(basename(path)) ?? CODED_NAME.exec(basename(path)))?.[1];
  return code === undefined || NOT_CODES.has(code) ? undefined : canonicalLanguage(code);
}
