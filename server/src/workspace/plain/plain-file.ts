/** A plain text on disk: it is never modified, and its decisions go to a companion file. */
import { existsSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import type { Replacement } from "../../formats/document.ts";
import type { TextEdit } from "../../formats/format.ts";
import { BYTE_ORDER_MARK } from "../../formats/lines.ts";
import { readNotes, type Note } from "../../formats/plain/notes.ts";
import type { TranslationFile } from "../../formats/plain/pairing.ts";
import { PlainText, type Step } from "../../formats/plain/plain-text.ts";
import { refuseLongLines } from "../../formats/plain/split.ts";
import { renumberValue } from "../../layers/layers.ts";
import { combined } from "../corpus-file.ts";
import { readText, stampOf, statsOf, writeText } from "../disk.ts";
import { languageOfName } from "../language.ts";
import type { Settings } from "../settings.ts";
import { whileLocked } from "./lock.ts";
import { mergedCompanions } from "./merging.ts";
import { companionOf, idStemOf } from "./names.ts";
import type { Neighbours } from "./neighbours.ts";
import { adoptCompanion, moveCompanion } from "./renaming.ts";

const MOST_UNDO_STEPS = 500;

export type Direction = "undo" | "redo";

export class PlainFile extends PlainText {
  /** The companion as it was last read or written; undefined until it could be read. */
  private onDisk: string | undefined;
  private hasUnwritten = false;
  /** Why the last attempt to read or write the companion failed. */
  private fault: Error | undefined;
  /** A companion that came with another text, as at a change of branch, which the editor has yet to show. */
  private awaited: { readonly text: string; readonly notes: readonly Note[] } | undefined;
  private history: Record<Direction, Step[]> = { undo: [], redo: [] };
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    public path: string,
    text: string,
    { letters, textLayout }: Settings,
  ) {
    if (text.includes("\0")) throw new InputError("this is not a text", path);
    refuseLongLines(text, path);
    super(text, { stem: idStemOf(path), letters, textLayout, renumber: renumberValue });
  }

  /** Whether it holds decisions that the companion does not. */
  get isUnsaved(): boolean {
    return this.hasUnwritten;
  }

  refuseToStore(changes: ReadonlyMap<Passage, readonly Sentence[]>): void {
    const obstacle = this.obstacle();
    if (obstacle) throw new InputError(`Nothing can be decided until ${obstacle}.`);
    this.stepFor(changes);
  }

  store(changes: ReadonlyMap<Passage, readonly Sentence[]>): Replacement<Passage> {
    const real = [...changes].filter(([{ sentence }, now]) => now.length !== 1 || now[0] !== sentence);
    if (real.length === 0) return { removed: [], added: [] };
    const step = this.stepFor(new Map(real));
    this.history.redo = [];
    return this.taken(step, "undo");
  }

  /** Undefined if there is no decision to take back, or to make again. */
  travel(direction: Direction): Replacement<Passage> | undefined {
    const step = this.history[direction].pop();
    return step && this.taken(step, direction === "undo" ? "redo" : "undo");
  }

  override change(edit: TextEdit): Replacement<Passage> {
    return this.withAwaited(super.change(edit));
  }

  override setText(text: string): Replacement<Passage> {
    return this.withAwaited(super.setText(text));
  }

  /** The companion follows an edited text only once that is saved, since the edits may yet be thrown away. */
  textSaved(): void {
    this.hasUnwritten ||= Boolean(this.onDisk);
    this.awaited = undefined;
  }

  /** Takes in what others changed in the companion, and then writes our decisions to it. */
  syncCompanion(changed: (replacement: Replacement<Passage>) => void): Promise<void> {
    return this.inTurn(async () => {
      try {
        if (this.hasUnwritten)
          await whileLocked(companionOf(this.path), async () => this.write(await this.read(changed)));
        else await this.read(changed);
        this.fault = undefined;
      } catch (error) {
        throw (this.fault = error as Error);
      }
    });
  }

  async syncTranslations(paths: readonly string[], encoding?: string): Promise<Replacement<Passage>> {
    const files: TranslationFile[] = [];
    for (const path of paths) {
      const text = await readText(path, encoding);
      refuseLongLines(text, path);
      files.push({ name: basename(path), language: languageOfName(path), text });
    }
    return this.setTranslations(files);
  }

  /** Looks for a companion under an earlier name, the first time that the text is read. */
  async findCompanion(neighbours: Neighbours): Promise<void> {
    if (this.onDisk === undefined) await this.inTurn(() => adoptCompanion(this.path, this.text, neighbours));
  }

  /** Decisions that are still to be written go to the new name's companion. */
  async moveTo(path: string): Promise<void> {
    await this.inTurn(async () => {
      await moveCompanion(this.path, path);
      this.path = path;
    });
  }

  /** Decisions that cannot be written must not pile up, since they end with the editor. */
  private obstacle(): string | undefined {
    const companion = basename(companionOf(this.path));
    if (this.onDisk === undefined) return `${companion} has been read`;
    // An untitled text has a name and no folder.
    if (!isAbsolute(this.path) || !existsSync(this.path))
      return `${basename(this.path)} is saved on disk, since decisions are kept beside it`;
    return this.hasUnwritten && this.fault ? `${companion} can be written (${this.fault.message})` : undefined;
  }

  /** Returns the state in which it found the companion. */
  private async read(changed: (replacement: Replacement<Passage>) => void): Promise<string> {
    const path = companionOf(this.path);
    const stats = statsOf(path);
    const found = stats ? await readText(path) : "";
    if (found === this.onDisk) return stampOf(stats);
    const saved = this.onDisk === undefined ? undefined : await readText(this.path).catch(() => undefined);
    const merged = this.hasUnwritten ? mergedCompanions(this.onDisk!, this.companionText, found, path) : found;
    const [notes, text] = [readNotes(merged, path), saved?.replace(BYTE_ORDER_MARK, "") ?? this.text];
    if (found !== "" || this.onDisk !== undefined) changed(this.setNotes(notes));
    this.awaited = text === this.text ? undefined : { text, notes };
    [this.onDisk, this.history] = [found, { undo: [], redo: [] }];
    return stampOf(stats);
  }

  /** Notes that were looked for in the wrong text are looked for again, once the right one is here. */
  private withAwaited(replacement: Replacement<Passage>): Replacement<Passage> {
    const { awaited } = this;
    if (awaited?.text !== this.text) return replacement;
    this.awaited = undefined;
    return combined([replacement, this.setNotes(awaited.notes)]);
  }

  private async write(stamp: string): Promise<void> {
    const text = this.companionText;
    this.hasUnwritten = false;
    try {
      if (text !== this.onDisk) await writeText(companionOf(this.path), text, stamp);
      this.onDisk = text;
    } catch (error) {
      this.hasUnwritten = true;
      throw error;
    }
  }

  private taken(step: Step, way: Direction): Replacement<Passage> {
    const { undo, ...replacement } = this.take(step);
    if (this.history[way].push(undo) > MOST_UNDO_STEPS) this.history[way].shift();
    this.hasUnwritten = true;
    this.awaited = undefined;
    return replacement;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
