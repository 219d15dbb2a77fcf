/** A plain text on disk: it is never modified, and its decisions go to a companion file. */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import type { Replacement } from "../../formats/document.ts";
import { mergedCompanions, readNotes } from "../../formats/plain/notes.ts";
import type { TranslationFile } from "../../formats/plain/pairing.ts";
import { PlainText, type Step } from "../../formats/plain/plain-text.ts";
import { refuseLongLines } from "../../formats/plain/split.ts";
import { renumberValue } from "../../layers/layers.ts";
import { readText, writeText } from "../disk.ts";
import { languageOfName } from "../language.ts";
import type { Settings } from "../settings.ts";
import { companionOf, stemOf, translationsBeside } from "./names.ts";
import { adoptCompanion, moveCompanion } from "./renaming.ts";

const MOST_UNDO_STEPS = 500;

export type Direction = "undo" | "redo";

export interface ReadOptions {
  readonly encoding?: string;
  /** In place of those found beside the text. */
  readonly translations?: readonly string[];
}

export class PlainFile extends PlainText {
  /** The companion as it was last read or written; undefined until it could be read. */
  private onDisk: string | undefined;
  private hasUnwritten = false;
  private history: Record<Direction, Step[]> = { undo: [], redo: [] };
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private path: string,
    text: string,
    { letters, textLayout }: Settings,
  ) {
    if (text.includes("\0")) throw new InputError("this is not a text", path);
    refuseLongLines(text, path);
    super(text, { stem: stemOf(path).replace(/[\s/]/g, "_"), letters, textLayout, renumber: renumberValue });
  }

  /** Whether it holds decisions that the companion does not. */
  get isUnsaved(): boolean {
    return this.hasUnwritten;
  }

  store(changes: ReadonlyMap<Passage, readonly Sentence[]>): Replacement<Passage> {
    if (this.onDisk === undefined) {
      throw new InputError(`Nothing can be decided until ${basename(companionOf(this.path))} has been read.`);
    }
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

  /** The companion follows an edited text only once that is saved, since the edits may yet be thrown away. */
  textSaved(): void {
    this.hasUnwritten ||= Boolean(this.onDisk);
  }

  /** Takes in what others changed in the companion, and then writes our decisions to it. */
  syncCompanion(changed: (replacement: Replacement<Passage>) => void): Promise<void> {
    return this.inTurn(async () => {
      const path = companionOf(this.path);
      const found = existsSync(path) ? await readText(path) : "";
      if (found !== this.onDisk) {
        const merged = this.hasUnwritten ? mergedCompanions(this.onDisk!, this.companionText, found, path) : found;
        changed(this.setNotes(readNotes(merged, path)));
        [this.onDisk, this.history] = [found, { undo: [], redo: [] }];
      }
      if (this.hasUnwritten) await this.write(path);
    });
  }

  async syncTranslations({ encoding, translations }: ReadOptions = {}): Promise<Replacement<Passage>> {
    const files: TranslationFile[] = [];
    for (const path of translations ?? (await translationsBeside(this.path))) {
      const text = await readText(path, encoding);
      refuseLongLines(text, path);
      files.push({ name: basename(path), language: languageOfName(path), text });
    }
    return this.setTranslations(files);
  }

  /** Looks for a companion under an earlier name, the first time that the text is read. */
  async findCompanion(): Promise<void> {
    if (this.onDisk === undefined) await this.inTurn(() => adoptCompanion(this.path, this.text));
  }

  /** Decisions that are still to be written go to the new name's companion. */
  async moveTo(path: string): Promise<void> {
    await this.inTurn(async () => {
      await moveCompanion(this.path, path);
      this.path = path;
    });
  }

  private async write(path: string): Promise<void> {
    const text = this.companionText;
    this.hasUnwritten = false;
    try {
      if (text !== this.onDisk) await writeText(path, text);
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
    return replacement;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
