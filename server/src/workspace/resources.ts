import type { Resources } from "../corpus/resources.ts";
import { readDictionary } from "../formats/resources/dictionary.ts";
import { readLexicon } from "../formats/exchange/read-lexicon.ts";
import { readPrototypes } from "../formats/resources/prototypes.ts";
import { readTagDictionary } from "../formats/resources/tag-dictionary.ts";
import { readText } from "./disk.ts";
import type { Settings } from "./settings.ts";

const READERS: { readonly [Name in keyof Resources]: (text: string, file: string) => Resources[Name] } = {
  lexicon: readLexicon,
  prototypes: readPrototypes,
  tagDictionary: readTagDictionary,
  dictionary: readDictionary,
};

/** Reads the word lists and dictionaries that the settings name. */
export async function readResources(settings: Settings, encoding?: string): Promise<Resources> {
  const resources: Record<string, unknown> = {};
  for (const [name, read] of Object.entries(READERS)) {
    const path = settings[name as keyof Resources];
    if (path !== undefined) resources[name] = read(await readText(path, encoding), path);
  }
  return resources;
}
