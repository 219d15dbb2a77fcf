/** Faults to plant in a child process, and ways to see what they left. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../support/cli.ts";
import type { OpenFile } from "../support/client.ts";

export const isLinux = process.platform === "linux";

/** A limit on the size of files stands in for a full disk. Both cut a write short, but only the limit sends a signal. */
export const SURVIVE_FULL_DISK = ["--import", `data:text/javascript,process.on("SIGXFSZ", () => {})`];

export function preloading(code: string) {
  return ["-r", join(folderWith({ "fault.cjs": code }), "fault.cjs")];
}

/** Runs `code` when half of a file with `name` in its path is written. */
export function atMidWrite(name: string, code: string) {
  return preloading(`
    const fs = require("node:fs");
    const { writeFile } = fs.promises;
    fs.promises.writeFile = async (path, parts, options) => {
      if (!path.includes(${JSON.stringify(name)})) return writeFile(path, parts, options);
      let text = "";
      for await (const part of parts) text += part;
      fs.writeFileSync(path, text.slice(0, text.length / 2));
      ${code};
      return writeFile(path, text, options);
    };
    require("node:module").syncBuiltinESMExports();`);
}

/** Trains little, so that a server is soon idle. */
export const ONLY_TAGS = { layers: ["upos"], show: { mseg: false, mwe: false } };

export const tag = (value: string) => ({ kind: "set", layer: "upos", value }) as const;

/** The tags that a plain text shows as decided, as `word/TAG`. */
export async function decidedIn(file: OpenFile) {
  const lines = file.text.split("\n");
  return (await file.hints("upos"))
    .filter(({ data }) => data.isDecided)
    .map(
      ({ position, data }) => `${/\w+$/.exec(lines[position.line].slice(0, position.character))?.[0]}/${data.value}`,
    );
}

/** The same for the tags in a CoNLL-U file. */
export function tagsIn(path: string) {
  const rows = readFileSync(path, "utf8").matchAll(/^\d+\t(\S+)\t\S+\t([A-Z]+)\t/gm);
  return Array.from(rows, ([, form, value]) => `${form}/${value}`);
}
