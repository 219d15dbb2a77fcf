/** The state of the sentence view, and all that can be done in it. */
import type { Cell, Intent, Offer, Question, Section, SentenceView, ViewLayer } from "../../../server/src/protocol.ts";
import type { Cursor, Outcome, SentenceHost, ViewCommand } from "../../views/messages.ts";
import { foresee, Outbox } from "./outbox.ts";

const DETAILS_DELAY = 120;

/** While letters are shown on words, translation words or gaps between letters, the next key picks one. */
export type Picking = "word" | "link" | "boundary";

export class Desk {
  view: SentenceView | undefined;
  word = 0;
  /** The layer that the cursor is in, by name, since rows come and go. */
  layerName = "";
  /** Words selected beside the current one. */
  marked: readonly number[] = [];
  /** Defined while a value is being typed. */
  typed: string | undefined;
  completion = -1;
  picking: Picking | undefined;
  showsHelp = false;
  notice = "";
  asked: { readonly question: Question; readonly left: number; readonly end: (outcome: Outcome) => void } | undefined;
  offers: readonly Offer[] | undefined;
  reasons: readonly Section[] = [];
  private numbered = { version: 0, place: "", choices: [] as readonly Offer[] };
  private following: SentenceView | undefined;
  readonly outbox: Outbox;
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  private isRefreshing = false;
  private isStale = false;
  private detailsTimer = 0;

  constructor(
    readonly host: SentenceHost,
    readonly draw: () => void,
  ) {
    this.outbox = new Outbox(host);
  }

  get row(): number {
    const layers = this.view?.layers ?? [];
    const named = layers.findIndex(({ name }) => name === this.layerName);
    return named >= 0
      ? named
      : Math.max(
          layers.findIndex(({ isAnnotated }) => isAnnotated),
          0,
        );
  }

  get layer(): ViewLayer | undefined {
    return this.view?.layers[this.row];
  }

  get cell(): Cell | undefined {
    return this.view?.words[this.word]?.cells[this.row];
  }

  /** What the number keys pick from, or while typing, the values that start that way. */
  get choices(): readonly Offer[] {
    const typed = this.typed?.toLowerCase();
    const own = this.cell?.choices ?? [];
    if (typed !== undefined) return (this.offers ?? own).filter(({ value }) => value.toLowerCase().startsWith(typed));
    // A refit must not change what a number means between reading it and pressing it.
    const { version = 0, index } = this.view ?? {};
    const place = [index, this.word, this.layer?.name, this.cell?.state === "decided"].join();
    if (this.numbered.version !== version || this.numbered.place !== place || this.numbered.choices.length === 0)
      this.numbered = { version, place, choices: own.length > 0 ? own : (this.offers ?? []) };
    return this.numbered.choices.map((choice) => own.find(({ value }) => value === choice.value) ?? choice);
  }

  get cursor(): Cursor | undefined {
    const position = this.view?.words[this.word]?.position;
    return (
      position && {
        version: this.view!.version,
        position,
        words: [this.word, ...this.marked.filter((word) => word !== this.word)],
      }
    );
  }

  /** Keys that come while an edit is under way wait for it, so that each acts on what the last one left. */
  inTurn(step: () => void | Promise<void>): void {
    const run = async (): Promise<void> => {
      try {
        await step();
      } catch (error) {
        this.notice = (error as Error).message;
      }
      this.waiting--;
      this.draw();
    };
    this.queue = this.waiting++ === 0 ? run() : this.queue.then(run);
  }

  show(view: SentenceView | null): void {
    if (!view) return;
    const isNew = view.index !== this.view?.index || view.words.length !== this.view.words.length;
    const word = view.word ?? (view.index === this.view?.index ? this.word : 0);
    this.view = view;
    if (isNew) this.following = undefined;
    if (isNew || this.outbox.isEmpty) void this.loadFollowing();
    if (isNew) [this.marked, this.typed, this.picking, this.notice, this.reasons] = [[], undefined, undefined, "", []];
    this.moveTo(word);
  }

  /** Goes where the editor says. */
  async jumpTo(view: SentenceView): Promise<void> {
    const isOutdated = !this.outbox.isEmpty;
    await this.outbox.whenEmpty();
    this.show(isOutdated ? await this.host.load(view.index, 0) : view);
  }

  /** Keys do not wait for this, since news from the server comes at any time. */
  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    for (this.isRefreshing = true; this.isStale;) {
      await this.outbox.whenEmpty();
      this.isStale = false;
      const shown = this.view;
      const view = await this.host.load(shown?.index ?? null, 0).catch(() => null);
      await this.queue;
      if (this.view === shown && this.waiting === 0 && this.outbox.isEmpty) this.inTurn(() => this.show(view));
      else this.isStale = true;
    }
    this.isRefreshing = false;
  }

  async step(sentences: number): Promise<void> {
    await this.outbox.whenEmpty();
    this.show(await this.host.load(this.view?.index ?? null, sentences));
  }

  moveTo(word: number, row?: number): void {
    const { words = [], layers = [] } = this.view ?? {};
    this.word = Math.max(Math.min(word, words.length - 1), 0);
    if (row !== undefined) this.layerName = layers[Math.max(Math.min(row, layers.length - 1), 0)]?.name ?? "";
    if (this.typed === undefined) this.offers = undefined;
    if (this.cursor) this.host.select(this.cursor);
    clearTimeout(this.detailsTimer);
    this.detailsTimer = window.setTimeout(() => void this.loadDetails(), DETAILS_DELAY);
  }

  ask(view: SentenceView, asked: NonNullable<Desk["asked"]>): void {
    this.endQuestion("stopped");
    this.asked = asked;
    this.layerName = asked.question.layer ?? this.layerName;
    this.show({ ...view, word: asked.question.word });
  }

  async answer(number: number): Promise<void> {
    const { answers = [], word = 0, position } = this.asked?.question ?? {};
    if (!answers[number] || this.view?.words[word]?.position.line !== position?.line) return;
    this.moveTo(word);
    await this.decide(answers[number].intent);
  }

  endQuestion(outcome: Outcome): void {
    this.asked?.end(outcome);
    this.asked = undefined;
  }

  toggleMark(word: number): void {
    this.marked = this.marked.includes(word) ? this.marked.filter((other) => other !== word) : [...this.marked, word];
    this.moveTo(this.word);
  }

  async decide(intent: Intent, word = this.word): Promise<void> {
    const { view, cursor } = this;
    if (!view || !cursor) return this.step(1);
    const foreseen = this.asked ? undefined : foresee(view, this.following, word, intent);
    const words = intent.kind === "action" ? cursor.words : [word];
    if (foreseen) {
      this.outbox.send(view, words, intent, (actual) => this.confirm(actual)).catch((error: Error) => this.fail(error));
      return this.show(foreseen);
    }
    await this.outbox.send(view, words, intent, (actual) => this.show(actual));
    this.endQuestion("answered");
  }

  async set(value: string | undefined, layer = this.layer?.name, word = this.word): Promise<void> {
    if (value !== undefined && layer !== undefined) await this.decide({ kind: "set", layer, value }, word);
  }

  async pick(number: number): Promise<void> {
    if (this.choices.length === 0) await this.loadDetails();
    await this.set(this.choices[number]?.value);
  }

  /** A value that differs from an offer only in case is taken as that offer. */
  async commit(typed: string, completion: number): Promise<void> {
    if (!this.offers) await this.loadDetails();
    const values = (this.offers ?? []).map(({ value }) => value);
    const fitting = values.filter((value) => value.toLowerCase().startsWith(typed.toLowerCase()));
    const isLabel = (value: string): boolean => value.length === typed.length && value === value.toUpperCase();
    await this.set(fitting[completion] ?? (values.includes(typed) ? typed : (fitting.find(isLabel) ?? typed)));
  }

  toggleLink(language: string, token: number): Promise<void> {
    return this.decide({ kind: "action", id: "links.toggle", answer: `${language}:${token}` });
  }

  async run(command: ViewCommand, argument?: string): Promise<void> {
    await this.outbox.whenEmpty();
    await this.host.run(command, argument);
    this.marked = [];
  }

  /** Replaces what was foreseen by what the file holds. The cursor stays, and the numbers keep their meaning. */
  private confirm(actual: SentenceView): void {
    this.numbered.version = actual.version;
    this.show(actual.index === this.view?.index ? { ...actual, word: undefined } : actual);
    this.draw();
  }

  private fail({ message }: Error): void {
    this.notice = message;
    void this.refresh();
  }

  private async loadFollowing(): Promise<void> {
    const { view } = this;
    const following = view && (await this.host.load(view.index, 1));
    if (this.view?.index === view?.index) this.following = following ?? undefined;
  }

  private async loadDetails(): Promise<void> {
    await this.outbox.whenEmpty();
    const { cursor, layer } = this;
    if (!cursor) return;
    const [options, reasons = []] = await Promise.all([
      this.host.options(cursor),
      this.host.explain({ ...cursor, words: [this.word] }),
    ]);
    if (JSON.stringify([cursor, layer]) !== JSON.stringify([this.cursor, this.layer])) return;
    [this.offers, this.reasons] = [
      options?.layers.find((offers) => offers.layer === layer?.name)?.offers ?? [],
      reasons ?? [],
    ];
    this.draw();
  }
}
