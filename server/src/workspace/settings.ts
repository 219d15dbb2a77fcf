/** The settings, which come from a corpus's `glossator.json` and from the editor. The editor's win. */
import { dirname, join, resolve } from "node:path";
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { InputError } from "../corpus/problem.ts";
import { BYTE_ORDER_MARK } from "../formats/lines.ts";
import { readText } from "./disk.ts";

export const CONVENTIONS_FILE = "glossator.json";

const names = z.array(z.string());

export const settingsSchema = z.partial(
  z.object({
    language: z.string(),
    layers: names,
    show: z.record(z.string(), z.boolean()),
    methods: z.record(z.string(), z.string()),
    exclude: names,
    markers: z.record(z.string(), z.string()),
    prototypes: z.string(),
    tagDictionary: z.string(),
    dictionary: z.string(),
    lexicon: z.string(),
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

/** An empty value counts as not given, since editors send one for every setting. Paths start from `folder`. */
export function toSettings(given: unknown, source: string, folder: string): Settings {
  const parsed = settingsSchema.safeParse(
    Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => !isUnset(value))),
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new InputError(
      `"${issue.path.join(".")}" must be ${"expected" in issue ? `of type ${issue.expected}` : "changed"}`,
      source,
    );
  }
  const settings = parsed.data;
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
