/** Faults to plant in a child process, as options for Node. */
import { join } from "node:path";
import { folderWith } from "../support/cli.ts";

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
    fs.promises.writeFile = (path, text, options) => {
      if (path.includes(${JSON.stringify(name)})) {
        fs.writeFileSync(path, text.slice(0, text.length / 2));
        ${code};
      }
      return writeFile(path, text, options);
    };
    require("node:module").syncBuiltinESMExports();`);
}
