/** The settings, which come from a corpus's `glossator.json` and from the editor. The editor's win. */
import { dirname, join, resolve } from "node:path";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { InputError } from "../corpus/problem.ts";
import { BYTE_ORDER_MARK } from "../formats/lines.ts";
import { LAYOUTS } from "../formats/plain/split.ts";
import { LAYERS } from "../layers/layers.ts";
import { readText } from "./disk.ts";

export const CONVENTIONS_FILE = "glossator.json";

function described<Type extends z.ZodMiniType>(type: Type, description: string): Type {
  return type.check(z.describe(description));
}

const byLayer = <Type extends z.ZodMiniType>(type: Type): z.ZodMiniRecord<z.ZodMiniString, Type> =>
  z.record(z.string(), type);

export const settingsSchema = z.partial(
  z.strictObject({
    $schema: z.string(),
    language: described(z.string(), "The code of the corpus's language, for files whose name does not give one."),
    translations: described(
      z.array(z.string()),
      "The codes of the languages into which every sentence must be translated.",
    ),
    layers: described(z.array(z.string()), "The layers that accepting writes."),
    show: described(byLayer(z.boolean()), "Switches each named layer's suggestions on or off."),
    methods: described(byLayer(z.string()), "For each named layer, one method to run alone in place of the best."),
    labels: described(
      byLayer(z.array(z.string())),
      "For each named layer, the only tags, features or gloss abbreviations allowed.",
    ),
    alphabet: described(z.string(), "All the letters and accents that words may have."),
    blind: described(
      z.number().check(z.gte(0), z.lte(1)),
      "The share of sentences that get no suggestions, from 0 to 1.",
    ),
    exclude: described(z.array(z.string()), "Glob patterns of files not to learn from."),
    markers: described(
      byLayer(z.string()),
      "The interlinear marker of each field, where a project does not use the usual one.",
    ),
    tiers: described(byLayer(z.string()), "The ELAN tier that holds each field, where its name does not tell."),
    letters: described(
      z.string(),
      "Characters that the orthography uses as letters, so that they stay inside the words of a plain text.",
    ),
    textLayout: described(z.enum(LAYOUTS), "How plain texts are divided into sentences."),
    prototypes: described(z.string(), "A file with a few words for each tag."),
    tagDictionary: described(z.string(), "A file with the tags that each word may have."),
    dictionary: described(z.string(), "A bilingual dictionary."),
    lexicon: described(z.string(), "A lexicon of morphemes."),
  }),
);

export type Settings = z.infer<typeof settingsSchema>;

const PATHS = ["prototypes", "tagDictionary", "dictionary", "lexicon"] as const;

function isUnset(value: unknown): boolean {
  return (
    value === null ||
    value === undefined ||
    value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0)
  );
}

function languageCode(given: string, source: string): string {
  const code = /^\W*([a-z]{2,3})((?:[-_][a-z\d]+)*)\W*$/i.exec(given);
  if (!code) throw new InputError(`"${given}" is not a language code, such as mg or nhi`, source);
  return code[1].toLowerCase() + code[2];
}

/** A rule for a mistyped layer would otherwise pass every check. */
function refuseUnknownLayers({ layers = [], show, methods, labels }: Settings, source: string): void {
  const known = LAYERS.map(({ name }) => name);
  const unknown = [...layers, ...Object.keys({ ...show, ...methods, ...labels })].find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`there is no layer "${unknown}"; the layers are ${known.join(", ")}`, source);
}

/** An empty value counts as not given, since editors send one for every setting. Paths start from `folder`. */
export function toSettings(given: unknown, source: string, folder: string): Settings {
  const parsed = settingsSchema.safeParse(
    Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => !isUnset(value))),
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const known = Object.keys(settingsSchema.shape).slice(1).join(", ");
    if (issue.code === "unrecognized_keys")
      throw new InputError(`there is no setting "${issue.keys[0]}"; the settings are ${known}`, source);
    throw new InputError(
      `"${issue.path.join(".")}" ${issue.code === "invalid_type" ? `must be of type ${issue.expected}` : "is out of range"}`,
      source,
    );
  }
  const settings = parsed.data;
  refuseUnknownLayers(settings, source);
  if (settings.language) settings.language = languageCode(settings.language, source);
  if (settings.translations) settings.translations = settings.translations.map((code) => languageCode(code, source));
  for (const key of PATHS) if (settings[key]) settings[key] = resolve(folder, settings[key]);
  return settings;
}

/** The conventions file in this folder or the nearest one above it. */
export async function readConventions(folder: string): Promise<Settings> {
  const path = join(folder, CONVENTIONS_FILE);
  if (!existsSync(path)) return dirname(folder) === folder ? {} : readConventions(dirname(folder));
  const text = (await readText(path)).replace(BYTE_ORDER_MARK, "");
  try {
    return toSettings(JSON.parse(text), path, folder);
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(`this is not valid JSON: ${error.message}`, path) : error;
  }
}
