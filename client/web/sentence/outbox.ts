/**
 * An edit to a large file takes the editor up to a second, most of it for its own backup of the text. So where a
 * decision's result can be foreseen, that is drawn at once, and the decision waits here for its turn.
 */
import type { Cell, Intent, SentenceView } from "../../../server/src/protocol.ts";
import type { SentenceHost } from "../../views/messages.ts";

function withDecided(view: SentenceView, word: number, layer?: string, given?: string): SentenceView | undefined {
  const row = view.layers.findIndex(({ name }) => name === layer);
  const { cells } = view.words[word];
  const value = given ?? cells[row]?.value;
  if (row < 0 || !value) return undefined;
  const cell: Cell = { state: "decided", value, choices: [] };
  return { ...view, word, words: view.words.with(word, { ...view.words[word], cells: cells.with(row, cell) }) };
}

/** What the view should show after a decision on a word. `following` is the next sentence, if it is known. */
export function foresee(
  view: SentenceView,
  following: SentenceView | undefined,
  word: number,
  intent: Intent,
): SentenceView | undefined {
  const next = following && following.index > view.index && !following.fault ? { ...following, word: 0 } : undefined;
  if (intent.kind === "acceptSentence") return next;
  if (intent.kind === "set") return withDecided(view, word, intent.layer, intent.value);
  if (intent.kind !== "acceptWord") return undefined;
  if (word + 1 === view.words.length) return next;
  const accepted = withDecided(view, word, intent.layer);
  return accepted && { ...accepted, word: word + 1 };
}

function asSeen(intent: Intent, { layers, words }: SentenceView): Intent {
  if (intent.kind !== "acceptSentence" && intent.kind !== "acceptWord") return intent;
  const rows = layers.map(({ name }, row) => [name, words.map(({ cells }) => cells[row].value ?? null)] as const);
  return { ...intent, seen: Object.fromEntries(rows) };
}

export class Outbox {
  private last: Promise<SentenceView | null> | undefined;

  constructor(private readonly host: SentenceHost) {}

  get isEmpty(): boolean {
    return this.last === undefined;
  }

  async whenEmpty(): Promise<void> {
    while (this.last) await this.last.catch(() => {});
  }

  /** Sends a decision after those before it. If it is still the last when it is made, `show` gets the result. */
  async send(
    seen: SentenceView,
    words: readonly number[],
    intent: Intent,
    show: (actual: SentenceView) => void,
  ): Promise<void> {
    const sent = (this.last ?? Promise.resolve(seen)).then((view) => {
      // The decision before this one was refused, and the user is taken back to it.
      if (view?.index !== seen.index || view.words.length !== seen.words.length) return view;
      const cursor = { version: view.version, position: view.words[words[0]].position, words };
      return this.host.decide(view.index, cursor, asSeen(intent, seen));
    });
    this.last = sent;
    let actual: SentenceView | null = null;
    try {
      actual = await sent;
    } finally {
      if (this.last === sent) {
        this.last = undefined;
        if (actual) show(actual);
      }
    }
  }
}
