/** Trains the editor's own models on the files of one call. */
import { InvalidArgumentError, type Command } from "commander";
import { canonicalLanguage, UNKNOWN_LANGUAGE } from "../corpus/translations.ts";
import type { Task } from "../layers/task.ts";
import { LAYERS } from "../layers/layers.ts";
import { Corpus, type Host } from "../workspace/corpus.ts";
import type { CorpusFile } from "../workspace/corpus-file.ts";
import { languageOfName } from "../workspace/language.ts";
import { readResources } from "../workspace/resources.ts";
import type { Settings } from "../workspace/settings.ts";
import { Pool } from "../workspace/training/pool.ts";
import { readWhole } from "./documents.ts";
import { repeated, type ModelOptions } from "./options.ts";
import { withProgressBar } from "./progress.ts";

export interface TrainingOptions extends ModelOptions {
  readonly layers?: string[];
  readonly learnFrom?: readonly string[];
  readonly helper?: readonly string[];
}

function layerNames(list: string): string[] {
  const names = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const known = LAYERS.filter(({ isAcceptedAlone }) => !isAcceptedAlone).map(({ name }) => name);
  if (names.length === 0 || !names.every((name) => known.includes(name)))
    throw new InvalidArgumentError(`The layers are ${known.join(", ")}.`);
  return names;
}

export function withTrainingOptions(command: Command): Command {
  return command
    .option("--layers <a,b>", "the layers to work on (default: those that the corpus mostly has)", layerNames)
    .option("--learn-from <file>", "an annotated file in the same language; may be repeated", repeated)
    .option("--helper <file>", "an annotated file in another language; may be repeated", repeated);
}

/** Gives `work` a corpus and the workers to train it. The first of `files` decides the language. */
export async function withCorpus<Value>(
  files: ReadonlyMap<string, CorpusFile>,
  settings: Settings,
  options: TrainingOptions,
  work: (corpus: Corpus) => Promise<Value>,
): Promise<Value> {
  const helpers = new Map<string, Corpus>();
  let showProgress: Host["activityChanged"] = () => {};
  let fault: Error | undefined;
  const host: Host = {
    pool: new Pool(),
    isInteractive: false,
    seed: options.seed,
    othersThan: (asker) => (asker === corpus ? [...helpers.values()] : []),
    adviceChanged: () => {},
    activityChanged: (training) => showProgress(training),
    failed(task: Task, error, willRetry) {
      if (willRetry) console.error(`${task.title}: a worker stopped unexpectedly and was restarted.`);
      else fault ??= error;
    },
  };
  const [[firstPath, firstFile]] = files;
  const corpus: Corpus = new Corpus(languageOfName(firstPath) ?? canonicalLanguage(settings.language), host);
  host.pool.started();
  try {
    for (const [path, file] of files) corpus.setFile(path, file);
    for (const path of options.learnFrom ?? [])
      if (!files.has(path)) corpus.setFile(path, await readWhole(path, options));
    for (const path of options.helper ?? []) {
      const language = languageOfName(path);
      const helper = helpers.get(language ?? path) ?? new Corpus(language ?? UNKNOWN_LANGUAGE, host);
      helpers.set(language ?? path, helper);
      helper.setFile(path, await readWhole(path, options));
    }
    corpus.setFocus(firstFile);
    corpus.configure(
      { ...settings, layers: options.layers ?? settings.layers },
      await readResources(settings, options.encoding),
    );
    const value = await withProgressBar((show) => {
      showProgress = ({ trainer }) =>
        show(trainer!.activities.find(({ progress }) => progress)?.task.title ?? "", trainer!.progress);
      return work(corpus);
    });
    if (fault) throw fault;
    return value;
  } finally {
    await host.pool.stop();
  }
}

/** Only the layers being annotated are trained. */
export function trainedCorpus(
  files: ReadonlyMap<string, CorpusFile>,
  settings: Settings,
  options: TrainingOptions,
): Promise<Corpus> {
  return withCorpus(files, settings, options, (corpus) =>
    corpus
      .train()
      .whenIdle()
      .then(() => corpus),
  );
}
