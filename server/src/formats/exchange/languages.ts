import { fold, withoutAccents } from "../../corpus/spelling.ts";

/** The languages that fieldwork is most often translated into. Any other is named by its code. */
const CONTACT_LANGUAGES = "en es fr pt de ru zh id ms ar sw hi it nl ja tr fi th vi fa ne tpi".split(" ");

let codes: ReadonlyMap<string, string> | undefined;

/** The code for a heading or a tier's name such as `English` or `Español`. */
export function languageNamed(name: string): string | undefined {
  const key = (text: string): string => withoutAccents(fold(text.trim()));
  const nameIn = (locale: string, code: string): string =>
    new Intl.DisplayNames(locale, { type: "language" }).of(code)!;
  codes ??= new Map(
    CONTACT_LANGUAGES.flatMap((code) => ["en", code].map((locale) => [key(nameIn(locale, code)), code] as const)),
  );
  return codes.get(key(name));
}
