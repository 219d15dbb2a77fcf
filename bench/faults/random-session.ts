/** Someone who types, decides and undoes at random in one open file. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Position, Range } from "vscode-languageserver-protocol";
import { Document } from "../../server/src/formats/document.ts";
import { formatOfName } from "../../server/src/formats/formats.ts";
import { Random } from "../../server/src/models/math/random.ts";
import type { Decision, Intent, SentenceView } from "../../server/src/protocol.ts";
import type { OpenFile, Server } from "../../test/support/client.ts";
import { inventWord, inventWords, pick, PLAIN, type Kind } from "./invented.ts";

const SENTENCES = 20;
const LINES_SEEN = 10;
const UNDO_STEPS = 20;
const STRAY_KEYS = ["\t", "\n", "\n\n", "\\", "-", "#"];
/** Between these pauses for training, the steps run ahead of the models. */
const STEPS_BETWEEN_PAUSES = 250;

export type Start = (settings: object) => Promise<Server>;

export interface Ending {
  /** The hints after the last step, and those of a new server with an empty cache. */
  readonly hints: readonly unknown[];
  readonly freshHints: readonly unknown[];
  readonly decisions: number;
  readonly messages: readonly string[];
}

function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, character: lines.at(-1)!.length };
}

export class RandomSession {
  private readonly earlierTexts: string[] = [];
  private decisions = 0;

  private constructor(
    private readonly kind: Kind,
    private readonly random: Random,
    readonly server: Server,
    private readonly file: OpenFile,
  ) {}

  static async begin(kind: Kind, seed: number, folder: string, start: Start): Promise<RandomSession> {
    const random = new Random(seed);
    const sentences = Array.from({ length: SENTENCES }, () => kind.write(inventWords(random)));
    writeFileSync(join(folder, nameFor(kind)), sentences.join(""));
    const server = await start(settingsFor(kind));
    return new RandomSession(kind, random, server, await server.open(nameFor(kind), kind.languageId));
  }

  /** Fails if the file, or its companion, is ever left with a broken sentence. */
  async run(steps: number): Promise<void> {
    for (let step = 1; step <= steps; step++) {
      await this.step();
      if (step % STEPS_BETWEEN_PAUSES > 0 && step < steps) continue;
      await this.file.save();
      await this.server.idle();
      const path = join(this.server.folder, nameFor(this.kind) + (this.kind === PLAIN ? ".conllu" : ""));
      if (existsSync(path)) new Document(formatOfName(path)!, readFileSync(path, "utf8")).sentencesOrFail(path);
    }
  }

  async end(start: Start): Promise<Ending> {
    const { kind, file, server, decisions } = this;
    // So that there is something left to suggest.
    await this.type(file.text + kind.write(inventWords(this.random)));
    await file.save();
    await server.idle();
    const hints = await shownIn(file);
    await server.kill();
    const fresh = await start(settingsFor(kind));
    const freshHints = await shownIn(await fresh.open(nameFor(kind), kind.languageId));
    await fresh.kill();
    return { hints, freshHints, decisions, messages: [...server.messages, ...server.log] };
  }

  private async step(): Promise<void> {
    const { kind, random, file } = this;
    const sentences = file.text.split(/(?<=\n\n)/);
    const at = random.below(sentences.length);
    const view = await this.server.connection.sendRequest<SentenceView>("glossator/sentence", { uri: file.uri, at });
    const { position: start, form } = pick(random, view.words);
    const word = { start, end: { ...start, character: start.character + form.length } };
    const { layer } = kind;
    await this.look(word);
    const acts = [
      () => this.decide(start, { kind: "acceptSentence" }),
      () => this.decide(start, { kind: "acceptWord" }),
      () => this.decide(start, { kind: "reject", layer }),
      () => this.decide(start, { kind: "set", layer, value: pick(random, ["", ...kind.values]) }),
      () => this.remembering(() => file.edit([{ range: word, newText: inventWord(random) }])),
      () => this.slip({ start, end: start }),
      () => {
        const grows = sentences.length <= SENTENCES;
        const changed = grows
          ? sentences.toSpliced(at, 0, kind.write(inventWords(random)))
          : sentences.toSpliced(at, 1);
        return this.remembering(() => this.type(changed.join("")));
      },
      () => this.undo(),
    ];
    await pick(random, acts)();
  }

  private async look({ start: { line } }: Range): Promise<void> {
    const range = { start: { line, character: 0 }, end: { line: line + LINES_SEEN, character: 0 } };
    await this.file.request("textDocument/inlayHint", { range });
  }

  private async decide(position: Position, intent: Intent): Promise<void> {
    const { file, server } = this;
    const params = { ...file.place(), selections: [{ start: position, end: position }], intent };
    const { changes, notice } = await server.connection.sendRequest<Decision>("glossator/decide", params);
    if (notice === undefined) this.decisions++;
    for (const { edits } of changes) await this.remembering(() => file.edit(edits));
  }

  /** A key that may break the sentence, which the server sees before it is taken back. */
  private async slip(range: Range): Promise<void> {
    const { text } = this.file;
    await this.file.edit([{ range, newText: pick(this.random, STRAY_KEYS) }]);
    await this.look(range);
    await this.type(text);
  }

  private async undo(): Promise<void> {
    const direction = pick(this.random, ["undo", "undo", "redo", undefined]);
    if (this.kind === PLAIN && direction)
      await this.server.connection.sendRequest("glossator/travel", { uri: this.file.uri, direction });
    else await this.type(this.earlierTexts.pop() ?? this.file.text);
  }

  private remembering(edit: () => Promise<void>): Promise<void> {
    if (this.earlierTexts.push(this.file.text) > UNDO_STEPS) this.earlierTexts.shift();
    return edit();
  }

  /** Changes the text by one edit, as small as can be. */
  private type(wanted: string): Promise<void> {
    const { text } = this.file;
    const shorter = Math.min(text.length, wanted.length);
    let [head, tail] = [0, 0];
    while (head < shorter && text[head] === wanted[head]) head++;
    while (head + tail < shorter && text.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
    const range = { start: positionAt(text, head), end: positionAt(text, text.length - tail) };
    return this.file.edit([{ range, newText: wanted.slice(head, wanted.length - tail) }]);
  }
}

/** With the hovers, which give the probabilities. */
async function shownIn(file: OpenFile): Promise<unknown[]> {
  const shown: unknown[] = [];
  for (const { position, label } of await file.hints()) {
    const text = typeof label === "string" ? label : label.map(({ value }) => value).join("");
    shown.push({ position, text, hover: await file.request("textDocument/hover", { position }) });
  }
  return shown;
}

function nameFor({ extension }: Kind): string {
  return `story.mg.${extension}`;
}

function settingsFor({ layer }: Kind): object {
  return layer === "mgloss" ? {} : { layers: [layer] };
}
