import { readFileSync } from "node:fs";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { compareWithOfficial } from "../formats/ud.ts";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";

const MILLION = 1_000_000;
const SMALL_COPIES = 1;
const LARGE_COPIES = 2;

/** Copies of a treebank with enhanced dependencies and features, under new identifiers. */
function millionWords(): string {
  const text = readFileSync(dataPath("treebanks/en_ewt-ud-dev.conllu"), "utf8");
  const copies = Math.ceil(MILLION / text.match(/^\d+\t/gm)!.length);
  return Array.from({ length: copies }, (_, copy) => text.replaceAll("# sent_id = ", `# sent_id = ${copy}-`)).join("");
}

async function* validation(): AsyncIterable<Figure> {
  const rows = await compareWithOfficial();
  const share = (count: number, total = rows.length): string => `${count} of ${total}`;
  const verdicts = rows.filter(({ ours, official }) => ours.errors.length > 0 === official.errors.length > 0);
  yield { measure: "UD validation: verdicts that agree", ours: share(verdicts.length), goal: "94" };
  for (const kind of ["errors", "warnings"] as const) {
    const listed = rows.flatMap(({ ours, official }) => official[kind].map((line) => ours[kind].includes(line)));
    const extra = rows.flatMap(({ ours, official }) => ours[kind].filter((line) => !official[kind].includes(line)));
    const found = share(listed.filter(Boolean).length, listed.length);
    yield {
      measure: `UD validation: the official lines with ${kind} that we report`,
      ours: `${found}, and ${extra.length} more`,
    };
  }
}

function* speed(): Generator<Figure> {
  const text = millionWords();
  const before = process.cpuUsage();
  new Document(conllu, text).sentencesOrFail("million");
  const { user, system } = process.cpuUsage(before);
  yield { measure: "Reading a million words of CoNLL-U, CPU s", ours: (user + system) / 1e6, goal: "1" };
  const file = scratchFile("million.conllu", text);
  yield {
    measure: "check --ud-level 3 on them, CPU s",
    ours: runGlossator("check", file, "--ud-level", "3").cpuSeconds,
    goal: "3",
  };
  yield { measure: "check on them, CPU s", ours: runGlossator("check", file).cpuSeconds, goal: "3" };
}

function* growth(): Generator<Figure> {
  const glossed = readFileSync(dataPath("morphology/igt/ddo.train.txt"), "utf8");
  for (const format of ["toolbox", "eaf", "flextext", "csv"]) {
    const seconds = [SMALL_COPIES, LARGE_COPIES].map((copies) => {
      const written = runGlossator("convert", scratchFile("ddo.igt", `${glossed}\n`.repeat(copies)), "--to", format);
      const read = runGlossator("convert", scratchFile("ddo", written.stdout), "--from", format, "--to", "conllu");
      return (written.cpuSeconds + read.cpuSeconds).toFixed(1);
    });
    yield {
      measure: `To ${format} and back, 30,000 and 60,000 glossed words, CPU s`,
      ours: seconds.join(" and "),
      goal: "linear",
    };
  }
}

export default async function* formats(): AsyncIterable<Figure> {
  yield* validation();
  yield* speed();
  yield* growth();
}
