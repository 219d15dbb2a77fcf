import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { languageOfName } from "../language.ts";
import { eachInSlices } from "../slices.ts";
import { isPlainTextName, stemOf, textOf } from "./names.ts";

/** A text of which only the companion is left. */
interface Gone {
  readonly path: string;
  /** Some of its sentences, once someone has read them. */
  sample?: Promise<string[]>;
}

interface Listing {
  readonly textsByStem: ReadonlyMap<string, readonly string[]>;
  readonly gone: readonly Gone[];
}

async function list(folder: string): Promise<Listing> {
  const names = new Set(await readdir(folder).catch(() => []));
  const [textsByStem, gone] = [new Map<string, string[]>(), [] as Gone[]];
  await eachInSlices(names, (name) => {
    if (!names.has(textOf(name))) gone.push({ path: join(folder, textOf(name)) });
    if (isPlainTextName(name)) textsByStem.set(stemOf(name), [...(textsByStem.get(stemOf(name)) ?? []), name]);
  });
  return { textsByStem, gone };
}

/** What lies beside plain texts. Each folder is listed once, however many texts it has, so keep this only briefly. */
export class Neighbours {
  private readonly listings = new Map<string, Promise<Listing>>();

  /** The texts beside this one that have its stem and another language. */
  async translationsOf(path: string): Promise<string[]> {
    if (!isPlainTextName(path)) return [];
    return ((await this.beside(path)).textsByStem.get(stemOf(path)) ?? [])
      .filter((name) => languageOfName(name) !== languageOfName(path))
      .sort()
      .map((name) => join(dirname(path), name));
  }

  async textsGoneBeside(path: string): Promise<readonly Gone[]> {
    return (await this.beside(path)).gone;
  }

  private beside(path: string): Promise<Listing> {
    const folder = dirname(path);
    return this.listings.get(folder) ?? this.listings.set(folder, list(folder)).get(folder)!;
  }
}
