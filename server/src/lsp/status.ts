/** Tells the client what is training, and when there is something new to show. */
import { MessageType, ShowMessageNotification, type WorkDoneProgressServerReporter } from "vscode-languageserver";
import { LAYERS } from "../layers/layers.ts";
import { wordClass } from "../layers/tagging/methods/class-layer.ts";
import { changedNotification, statusRequest, type Status } from "../protocol.ts";
import type { Corpus } from "../workspace/corpus.ts";
import type { Listener } from "../workspace/workspace.ts";
import { ignoreRefusal, type Session } from "./session.ts";

const ADVICE_DELAY = 10;
const ACTIVITY_DELAY = 250;

function trainingOf({ trainer }: Corpus): Status["training"] {
  if (!trainer?.hasStarted) return { titles: ["Reading the corpus"], done: 0 };
  const { activities } = trainer;
  if (activities.length === 0) return undefined;
  return {
    titles: activities.filter(({ progress }) => progress).map(({ task }) => task.title),
    done: trainer.progress,
  };
}

export function serveStatus({ connection, workspace }: Session): void {
  connection.onRequest(statusRequest, ({ uri }) => {
    const { corpus, file } = workspace.get(uri) ?? {};
    if (!corpus || !file) return null;
    const first = corpus.adviceAt(
      file,
      file.passages.findIndex(({ sentence }) => sentence),
    );
    const layers = LAYERS.map((layer) => ({
      name: layer.name,
      title: layer.title,
      isShown: corpus.shown.includes(layer),
      isAnnotated: layer.isAcceptedAlone ? undefined : corpus.annotating.includes(layer),
    }));
    return { layers, isBare: (first?.suggestions(wordClass).length ?? 0) > 0, training: trainingOf(corpus) };
  });
}

/** Calls that come within `delay` of the first become one. */
function gathered(delay: number, call: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const fire = (): void => {
    timer = undefined;
    call();
  };
  return () => void (timer ??= setTimeout(fire, delay));
}

/** `ownsStatusBar` is for our own extension, which would otherwise show the progress twice. */
export function announcer(session: () => Session, ownsStatusBar: boolean): Listener {
  const reported = new Set<string>();
  let progress: Promise<WorkDoneProgressServerReporter | void> | undefined;

  function showProgress(): void {
    const { connection, workspace } = session();
    const training = workspace.openMembers.map(({ corpus }) => trainingOf(corpus)).find(Boolean);
    if (training) {
      progress ??= connection.window
        .createWorkDoneProgress()
        .then((reporter) => (reporter.begin("Glossator", 0), reporter), ignoreRefusal);
      void progress.then((reporter) => reporter?.report(Math.round(100 * training.done), training.titles.join(", ")));
    } else {
      void progress?.then((reporter) => reporter?.done());
      progress = undefined;
    }
  }

  return {
    adviceChanged: gathered(ADVICE_DELAY, () => {
      const { connection, client } = session();
      if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(ignoreRefusal);
      if (client.workspace?.semanticTokens?.refreshSupport)
        connection.languages.semanticTokens.refresh().catch(ignoreRefusal);
      if (ownsStatusBar) void connection.sendNotification(changedNotification, { advice: true });
    }),
    activityChanged: gathered(ACTIVITY_DELAY, () => {
      if (ownsStatusBar) void session().connection.sendNotification(changedNotification, { advice: false });
      else showProgress();
    }),
    report(message) {
      if (!reported.has(message))
        void session().connection.sendNotification(ShowMessageNotification.type, {
          type: MessageType.Warning,
          message,
        });
      reported.add(message);
    },
    withdraw: (message) => reported.delete(message),
  };
}
