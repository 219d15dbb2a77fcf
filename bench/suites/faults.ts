/** Long sessions, and workspaces of many files. Needs Linux, and no data. */
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { serveFolder } from "../../test/support/client.ts";
import { CONLLU, KINDS, PLAIN, type Kind } from "../faults/invented.ts";
import { commandCosts, corpusIn, editorCosts } from "../faults/many-files.ts";
import { RandomSession, type Start } from "../faults/random-session.ts";
import { heapMegabytes, REPORT_HEAP, residentMegabytes } from "../faults/usage.ts";
import { scratchFile, type Figure } from "../kit.ts";
import { newCacheFolder } from "../server.ts";

const STEPS = 10_000;
const READINGS = 5;
const FILE_COUNTS = [10_000, 4];

async function* longSession(kind: Kind): AsyncIterable<Figure> {
  const folder = dirname(scratchFile("README", ""));
  const start: Start = (settings) =>
    serveFolder(folder, { cacheHome: newCacheFolder(), settings, nodeOptions: REPORT_HEAP });
  const session = await RandomSession.begin(kind, 1, folder, start);
  const [heap, resident] = [[] as string[], [] as string[]];
  for (let reading = 0; reading < READINGS; reading++) {
    await session.run(STEPS / READINGS);
    heap.push((await heapMegabytes(session.server)).toFixed(1));
    resident.push(residentMegabytes(session.server).toFixed(0));
  }
  const { hints, freshHints, messages } = await session.end(start);
  const title = `${STEPS.toLocaleString("en")} random steps in ${kind.title}`;
  yield { measure: `${title}: heap after each fifth, MB`, ours: heap.join(", "), goal: "flat" };
  yield { measure: `${title}: the whole process, MB`, ours: resident.join(", "), goal: "flat" };
  const differing = hints.filter((hint, at) => !isDeepStrictEqual(hint, freshHints[at])).length;
  const ours = `${differing + Math.max(freshHints.length - hints.length, 0)} of ${hints.length}; ${messages.length}`;
  yield { measure: `${title}: hints unlike a fresh start's; warnings`, ours, goal: "0; 0" };
}

async function* manyFiles(kind: Kind): AsyncIterable<Figure> {
  const costs: Record<string, number>[] = [];
  for (const count of FILE_COUNTS) {
    const folder = corpusIn(count, kind);
    costs.push({ ...(kind === CONLLU && commandCosts(folder)), ...(await editorCosts(folder, kind)) });
  }
  const [many, few] = costs;
  for (const [measure, ours] of Object.entries(many)) {
    const peer = `${few[measure].toFixed(1)} in ${FILE_COUNTS[1]} files`;
    yield { measure: `${FILE_COUNTS[0].toLocaleString("en")} files of ${kind.title}: ${measure}, CPU ms`, ours, peer };
  }
}

export default async function* faults(): AsyncIterable<Figure> {
  for (const kind of [CONLLU, PLAIN]) yield* manyFiles(kind);
  for (const kind of KINDS) yield* longSession(kind);
}
