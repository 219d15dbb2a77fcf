/** The same sentences in many files and in few, through the language server and the command line. */
import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../server/src/models/math/random.ts";
import { serveFolder } from "../../test/support/client.ts";
import { runGlossator, scratchFile } from "../kit.ts";
import { newCacheFolder } from "../server.ts";
import { CONLLU, inventWords, TAGS, type Kind } from "./invented.ts";
import { costOf } from "./usage.ts";

const SENTENCES = 60_000;
const OPEN_SENTENCES = 20;
const SENTENCES_FOR_EACH_TAGGED = 100;
const ROUNDS = 5;
const HINT_ROUNDS = 50;
const SETTLING_MILLISECONDS = 2000;
const IDLE_SECONDS = 10;
const WATCHING = {
  workspace: { workspaceEdit: { documentChanges: true }, didChangeWatchedFiles: { dynamicRegistration: true } },
};

/** One small file to open, and the rest in `count` others. Returns their folder. */
export function corpusIn(count: number, kind: Kind): string {
  const random = new Random(1);
  const sentence = (_: unknown, at: number): string => {
    const forms = inventWords(random);
    const tags = forms.map((form) => TAGS[form.charCodeAt(0) % TAGS.length]);
    return kind.write(forms, at % SENTENCES_FOR_EACH_TAGGED === 1 ? tags : []);
  };
  const folder = dirname(
    scratchFile(`open.mg.${kind.extension}`, Array.from({ length: OPEN_SENTENCES }, sentence).join("")),
  );
  const [sentences, size] = [Array.from({ length: SENTENCES }, sentence), SENTENCES / count];
  for (let part = 0; part < count; part++)
    writeFileSync(
      join(folder, `${part}.mg.${kind.extension}`),
      sentences.slice(part * size, (part + 1) * size).join(""),
    );
  return folder;
}

/** CPU milliseconds for each thing that an annotator does. Changes are measured until all training is done. */
export async function editorCosts(folder: string, kind: Kind): Promise<Record<string, number>> {
  const settings = { layers: ["upos"], show: { mseg: false, mwe: false } };
  const server = await serveFolder(folder, { cacheHome: newCacheFolder(), settings, capabilities: WATCHING });
  const file = await server.show(`open.mg.${kind.extension}`, kind.languageId);
  const answering = async (work: (round: number) => Promise<unknown>, rounds = ROUNDS): Promise<number> =>
    (await costOf(server, (round) => work(round).then(server.idle), rounds)).answering;
  const onDisk = (name: string): Promise<void> => {
    appendFileSync(join(folder, `${name}.mg.${kind.extension}`), kind.write(["kamo", "sipe"]));
    return server.diskChanged(`${name}.mg.${kind.extension}`);
  };
  const opening = await costOf(server, server.idle);
  const untagged = file.text.split("\n\n").slice(2);
  const costs = {
    "opening and training, all threads": opening.all,
    "opening and training": opening.answering,
    hints: (await costOf(server, () => file.hints(), HINT_ROUNDS)).answering,
    "an accept and its refit": await answering((round) => file.decide({ kind: "acceptSentence" }, untagged[round])),
    "a save": await answering(() => file.save()),
    "a change on disk": await answering(() => onDisk("0"), 1),
    "a new file on disk": await answering(() => onDisk("new"), 1),
  };
  await sleep(SETTLING_MILLISECONDS);
  const idle = (await costOf(server, () => sleep(1000 * IDLE_SECONDS))).all;
  await server.kill();
  return { ...costs, [`idle for ${IDLE_SECONDS} s, all threads`]: idle };
}

export function commandCosts(folder: string): Record<string, number> {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const open = join(folder, `open.mg.${CONLLU.extension}`);
  const milliseconds = (...args: string[]): number => 1000 * runGlossator(...args).cpuSeconds;
  return {
    "`check`": milliseconds("check", ...paths),
    "`annotate --learn-from`": milliseconds("annotate", open, ...paths.map((path) => `--learn-from=${path}`)),
  };
}
