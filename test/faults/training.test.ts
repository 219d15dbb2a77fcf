/** Faults of the cache and of training, which may cost time and nothing else. */
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCached, writeCached } from "../../server/src/workspace/training/cache.ts";
import { folderWith } from "../support/cli.ts";
import { withCacheIn } from "../support/client.ts";
import { conllu } from "../support/corpus.ts";
import { openWindow } from "../support/lsp.ts";
import { isLinux, ONLY_TAGS, preloading, SURVIVE_FULL_DISK } from "./support.ts";

const SECRET = "zyzzyva";
const CORPUS = conllu(`ka/DET mosi/NOUN runo/VERB = the dog runs
  ka/DET pela/NOUN tulu/VERB = the cat sleeps
  ka ${SECRET} runo = the bird runs`);

function windowWith(cacheFolder: string, nodeOptions?: string[]) {
  return openWindow(folderWith({ "a.conllu": CORPUS }), { settings: { ...ONLY_TAGS, cacheFolder }, nodeOptions });
}

async function hintsIn(starting: ReturnType<typeof windowWith>) {
  const server = await starting;
  const hints = await (await server.open("a.conllu")).hints("upos");
  expect([hints.length, server.messages, server.log]).toEqual([3, [], []]);
  await server.kill();
  return hints.map(({ label, position }) => ({ label, position }));
}

const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

test("the cache keeps within its bound by dropping what was used least, and deletes nothing else", async () => {
  const folder = folderWith();
  const [old, used, newest] = ["a", "b", "c"].map((digit) => digit.repeat(40));
  for (const [age, name] of [used, old, "notes.txt"].entries()) {
    writeFileSync(join(folder, name), "");
    truncateSync(join(folder, name), 300e6);
    utimesSync(join(folder, name), 1000 - age, 1000 - age);
  }
  await writeCached(folder, newest, Buffer.alloc(10e6));
  expect(readdirSync(folder)).toEqual([used, newest, "notes.txt"]);
});

test("a cached result comes back whole or not at all", async () => {
  const [folder, bytes] = [join(folderWith(), "cache"), Buffer.from("a result")];
  await writeCached(folder, "key", bytes);
  expect(await readCached(folder, "key")).toEqual(bytes);
  const stored = readFileSync(join(folder, "key"));
  for (const damaged of [stored.subarray(0, -1), stored.subarray(0, 2), Buffer.from(stored.with(6, 0))]) {
    writeFileSync(join(folder, "key"), damaged);
    expect(await readCached(folder, "key")).toBeUndefined();
  }
});

test("suggestions are the same whatever has happened to the cache", async () => {
  const cache = folderWith();
  const first = await hintsIn(windowWith(cache));
  expect(await hintsIn(windowWith(cache)), "in use").toEqual(first);

  for (const path of filesIn(cache)) writeFileSync(path, Buffer.alloc(statSync(path).size, 7));
  chmodSync(cache, 0o500);
  expect(await hintsIn(windowWith(cache)), "corrupt and read-only").toEqual(first);
  chmodSync(cache, 0o700);
  expect(await hintsIn(windowWith(join(filesIn(cache)[0], "cache"))), "under a file").toEqual(first);

  const killed = folderWith();
  const dying = await windowWith(
    killed,
    preloading(`
      const fs = require("node:fs");
      fs.promises.writeFile = (path, parts) => {
        fs.writeFileSync(path, Buffer.concat(parts).subarray(0, -1));
        process.kill(process.pid, "SIGKILL");
      };
      require("node:module").syncBuiltinESMExports();`),
  );
  await dying.show("a.conllu");
  await dying.ended;
  expect(filesIn(killed)).not.toEqual([]);
  expect(await hintsIn(windowWith(killed)), "left by a server killed in mid-training").toEqual(first);
});

test.runIf(isLinux)("on a full disk, training goes on and leaves nothing in the cache", async () => {
  const cache = folderWith();
  const starting = windowWith(cache, SURVIVE_FULL_DISK);
  execFileSync("prlimit", [`--pid=${(await starting).pid}`, "--fsize=5"]);
  await hintsIn(starting);
  expect(filesIn(cache)).toEqual([]);
});

test("results from another version are not read", async () => {
  const [folder, other] = [folderWith({ "a.conllu": CORPUS }), folderWith({ "package.json": `{ "type": "module" }` })];
  const cacheHome = folderWith();
  const annotate = (dist: string) =>
    execFileSync(process.execPath, [join(dist, "cli.js"), "annotate", join(folder, "a.conllu")], {
      env: withCacheIn(cacheHome),
      encoding: "utf8",
    });
  cpSync("dist", other, { recursive: true, filter: (path) => !path.endsWith(".map") });
  appendFileSync(join(other, "worker.js"), "\n// another version\n");
  const expected = annotate(other);
  const stored = readdirSync(cacheHome, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(stored).not.toEqual([]);
  for (const { parentPath, name } of stored) await writeCached(parentPath, name, Buffer.from("in another layout"));
  expect(annotate("dist")).toBe(expected);
});

test("no corpus text reaches the log, even when training fails on it", async () => {
  const failing = preloading(`
    if (!require("node:worker_threads").isMainThread)
      require("node:v8").Serializer.prototype.releaseBuffer = () => BigInt("${SECRET}");`);
  const server = await windowWith(folderWith(), failing);
  const file = await server.open("a.conllu");
  await file.setText(`${CORPUS}1\t${SECRET}\n\n${SECRET}`);
  await file.hints();
  await file.decide({ kind: "action", id: SECRET }, SECRET);
  await server.idle();
  expect(server.messages).toContainEqual(expect.stringContaining("failed"));
  expect(server.log.join("")).toMatch(/SyntaxError\n +at /);
  expect([...server.log, ...server.messages].join("\n")).not.toContain(SECRET);
});
