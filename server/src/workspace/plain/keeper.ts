/** Keeps the workspace's plain texts in step with their companions and translations. */
import { sep } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import type { Passage } from "../../formats/block.ts";
import type { Replacement } from "../../formats/document.ts";
import type { CorpusFile } from "../corpus-file.ts";
import { statsOf } from "../disk.ts";
import type { Neighbours } from "./neighbours.ts";
import { PlainFile } from "./plain-file.ts";
import { moveCompanion } from "./renaming.ts";

const RETRY_MILLISECONDS = 3000;

export interface KeeperHost {
  /** The file's passages or problems have changed, though its text has not. */
  fileChanged(file: CorpusFile, replacement: Replacement<Passage>): void;
  report(message: string): void;
  withdraw(message: string): void;
  reported(error: unknown): undefined;
}

export class Keeper {
  /** Files whose decisions could not be written. They are tried again, even once they are closed. */
  private readonly failing = new Set<PlainFile>();
  private readonly warnings = new WeakMap<PlainFile, string>();
  private readonly writing = new Set<Promise<void>>();

  constructor(private readonly host: KeeperHost) {}

  /** Reads what belongs to a file, if it is a plain text. */
  async refresh(file: CorpusFile, neighbours: Neighbours): Promise<void> {
    if (!(file instanceof PlainFile)) return;
    try {
      this.host.fileChanged(file, await file.syncTranslations(await neighbours.translationsOf(file.path)));
      await file.findCompanion(neighbours);
    } catch (error) {
      this.host.reported(error);
    }
    await this.sync(file);
  }

  /** After a file or a folder is renamed, companions and unwritten decisions go where their texts went. */
  async follow(from: string, to: string, files: readonly CorpusFile[]): Promise<void> {
    try {
      for (const file of new Set([...files, ...this.failing])) {
        if (!(file instanceof PlainFile) || !(file.path + sep).startsWith(from + sep)) continue;
        await file.moveTo(to + file.path.slice(from.length));
        if (file.isUnsaved) this.save(file);
      }
      if (statsOf(to)?.isFile()) await moveCompanion(from, to);
    } catch (error) {
      this.host.reported(error);
    }
  }

  /** Starts writing a file's decisions. */
  save(file: CorpusFile): void {
    if (!(file instanceof PlainFile)) return;
    const writing = this.sync(file).finally(() => this.writing.delete(writing));
    this.writing.add(writing);
  }

  /** Tries once more all that is not yet written, and waits for it. */
  async flush(): Promise<void> {
    for (const file of this.failing) this.save(file);
    await Promise.all(this.writing);
  }

  private async sync(file: PlainFile): Promise<void> {
    try {
      await file.syncCompanion((replacement) => this.host.fileChanged(file, replacement));
      this.failing.delete(file);
      if (this.warnings.has(file)) this.host.withdraw(this.warnings.get(file)!);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const comfort = ". Your decisions are kept while the editor is open, and will be written as soon as they can.";
      const warning = error.message.replace(/\.$/, "") + (file.isUnsaved ? comfort : ".");
      this.warnings.set(file, warning);
      this.host.report(warning);
      if (file.isUnsaved && !this.failing.has(file)) this.keepTrying(file);
    }
  }

  private keepTrying(file: PlainFile): void {
    this.failing.add(file);
    const timer = setInterval(
      () => (this.failing.has(file) ? this.save(file) : clearInterval(timer)),
      RETRY_MILLISECONDS,
    );
    timer.unref();
  }
}
