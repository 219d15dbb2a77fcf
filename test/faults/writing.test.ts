import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeText } from "../../server/src/workspace/disk.ts";
import { CLI, folderWith, glossator } from "../support/cli.ts";
import { conllu } from "../support/corpus.ts";
import { atMidWrite, isLinux, SURVIVE_FULL_DISK } from "./support.ts";

const CORPUS = conllu("ka/DET mosi/NOUN\n".repeat(100));
const MAPPED = CORPUS.replaceAll("NOUN", "PROPN");
const MAP_IN_PLACE = "map-tags a.conllu --map tags.map --from upos -o a.conllu".split(" ");

function project(files = {}) {
  const folder = folderWith({ "a.conllu": CORPUS, "tags.map": "DET\tDET\nNOUN\tPROPN\n", ...files });
  const run = (program: string, ...args: string[]) => spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  const read = (name = "a.conllu") => readFileSync(join(folder, name), "utf8");
  return { folder, run, read };
}

test("a command that is killed in mid-write leaves the file as it was, and can be run again", () => {
  const { folder, run, read } = project();
  const killing = atMidWrite("a.conllu", `process.kill(process.pid, "SIGKILL")`);
  expect(run(process.execPath, ...killing, CLI, ...MAP_IN_PLACE).stderr).toBe("");
  expect(readdirSync(folder)).toContainEqual(expect.stringMatching(/^a\.conllu\.\d+$/));
  expect(read()).toBe(CORPUS);
  expect(glossator(folder, ...MAP_IN_PLACE).status).toBe(0);
  expect(read()).toBe(MAPPED);
});

test("an error in making the text is not blamed on the file", async () => {
  const { folder, read } = project();
  const failing = { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new RangeError("in a model")) }) };
  await expect(writeText(join(folder, "a.conllu"), failing)).rejects.toThrow(RangeError);
  expect(read()).toBe(CORPUS);
});

test.each([MAP_IN_PLACE.join(" "), "merge b.conllu a.conllu b.conllu", "convert b.conllu --force -o a.conllu"])(
  "a file that someone saves while a command runs is not replaced: %s",
  (call) => {
    const { run, read } = project({ "b.conllu": CORPUS });
    const saving = atMidWrite("a.conllu", `fs.appendFileSync("a.conllu", "# saved\\n")`);
    expect(run(process.execPath, ...saving, CLI, ...call.split(" "))).toMatchObject({
      status: 1,
      stderr: "a.conllu: another program changed this file meanwhile, so it was not replaced\n",
    });
    expect(read()).toBe(`${CORPUS}# saved\n`);
  },
);

test.runIf(isLinux)("on a full disk, a command says so and leaves the folder as it was", () => {
  const { folder, run, read } = project();
  const { status, stderr } = run(
    "prlimit",
    "--fsize=1000",
    process.execPath,
    ...SURVIVE_FULL_DISK,
    CLI,
    ...MAP_IN_PLACE,
  );
  expect({ status, stderr }).toEqual({ status: 1, stderr: "a.conllu: cannot write this file: file too large\n" });
  expect(read()).toBe(CORPUS);
  expect(readdirSync(folder)).toEqual(["a.conllu", "tags.map"]);
});

test.runIf(isLinux)("a full disk under standard output gets a message too", () => {
  const { run } = project();
  const call = [process.execPath, CLI, ...MAP_IN_PLACE.slice(0, -2)];
  expect(run("sh", "-c", `"$@" > /dev/full`, "sh", ...call)).toMatchObject({
    status: 1,
    stderr: "standard output: cannot write this file: no space left on device\n",
  });
});

test.runIf(isLinux)("a link stays a link, a pipe stays a pipe, and permissions are kept", async () => {
  const { folder, read } = project();
  const [file, link, pipe] = ["a.conllu", "link.conllu", "pipe"].map((name) => join(folder, name));
  chmodSync(file, 0o660);
  symlinkSync("a.conllu", link);
  expect(glossator(folder, ...MAP_IN_PLACE.with(-1, "link.conllu")).status).toBe(0);
  expect([read(), lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([MAPPED, true, 0o660]);

  execFileSync("mkfifo", [pipe]);
  expect((await Promise.all([readFile(pipe, "utf8"), writeText(pipe, "through")]))[0]).toBe("through");
  expect(statSync(pipe).isFIFO()).toBe(true);
});

test.skipIf(process.getuid?.() === 0)("a read-only file is not replaced", () => {
  const { folder, read } = project();
  chmodSync(join(folder, "a.conllu"), 0o444);
  expect(glossator(folder, ...MAP_IN_PLACE).stderr).toMatch(/^a.conllu: cannot write this file/);
  expect(read()).toBe(CORPUS);
});

test.each([
  "check a.conllu -o ./a.conllu",
  "annotate b.conllu --learn-from a.conllu -o a.conllu",
  "annotate story.mg.txt -o story.mg.txt",
  "convert story.mg.txt --to conllu --force -o story.en.txt",
  "annotate story.mg.txt -o story.mg.txt.conllu",
])("an input is never replaced by something else: %s", (call) => {
  const { folder, read } = project({
    "b.conllu": CORPUS,
    "story.mg.txt": "ka mosi\n",
    "story.en.txt": "the dog\n",
    "story.mg.txt.conllu": CORPUS,
  });
  const args = call.split(" ");
  const before = read(args.at(-1));
  const { status, stderr } = glossator(folder, ...args);
  expect([status, read(args.at(-1))]).toEqual([1, before]);
  expect(stderr).toContain("the result would replace this input");
});
