import { sep } from "node:path";
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import type { Passage } from "../formats/block.ts";
import type { Replacement } from "../formats/document.ts";
import type { TextEdit } from "../formats/format.ts";
import type { Task } from "../layers/task.ts";
import { bulkOf, CAPACITY, tooLargeToOpen } from "./capacity.ts";
import type { Corpus, Host } from "./corpus.ts";
import { combined, type CorpusFile } from "./corpus-file.ts";
import { DiskReader } from "./disk-reader.ts";
import { logFault } from "./fault-report.ts";
import { keyOf, Members, type Member } from "./members.ts";
import { openCorpusFile } from "./open-file.ts";
import { Keeper } from "./plain/keeper.ts";
import type { Settings } from "./settings.ts";
import type { Pool } from "./training/pool.ts";

export type { Member };

export interface Listener {
  adviceChanged(): void;
  activityChanged(): void;
  /** The user sees each message once, unless it has been withdrawn since. */
  report(message: string): void;
  withdraw(message: string): void;
}

/** All the corpus files of the editor's folders, as the editor opens, changes and closes them. */
export class Workspace implements Host {
  readonly isInteractive = true;
  folders: readonly string[] = [];
  editorSettings: Settings = {};
  readonly members = new Members(this);
  readonly disk = new DiskReader(this);
  readonly keeper = new Keeper(this);
  /** Called when a file's problems may have changed without an edit. */
  diagnose: (uri: string) => void = () => {};

  constructor(
    readonly pool: Pool,
    private readonly listener: Listener,
  ) {}

  get(uri: string): Member | undefined {
    return this.members.all.get(keyOf(uri));
  }

  membersOf(corpus: Corpus): Member[] {
    return this.members.of(corpus);
  }

  get openMembers(): Member[] {
    return this.members.open;
  }

  open(uri: string, text: string, version: number, languageId: string): void {
    const path = URI.parse(uri).fsPath;
    const known = this.get(uri);
    const [settings, bulk] = [known?.settings ?? this.disk.settingsFor(path), bulkOf(path, text.length)];
    const file =
      bulk > CAPACITY ? this.reported(tooLargeToOpen(path)) : this.fileFor(path, settings, known, text, languageId);
    if (!file) return this.members.remove(keyOf(uri));
    const { corpus } = this.members.put(keyOf(uri), { uri, path, file, settings, version, languageId, bulk });
    corpus.setFocus(file);
    this.pool.started();
    if (corpus.trainer) this.disk.revisit(path);
    else this.disk.refresh();
  }

  /** A change with no range replaces the whole text. */
  change(uri: string, version: number, changes: readonly (Partial<TextEdit> & Pick<TextEdit, "newText">)[]): void {
    const member = this.get(uri);
    if (!member) return;
    const { file, corpus } = member;
    member.version = version;
    corpus.setFocus(file);
    // One decision may arrive as many edits.
    corpus.changed(
      combined(changes.map(({ range, newText }) => (range ? file.change({ range, newText }) : file.setText(newText)))),
    );
  }

  saved(uri: string): void {
    const member = this.get(uri);
    member?.file.textSaved?.();
    // A plain text may be another's translation, which is read from the disk.
    if (member?.file.store) this.disk.revisit(member.path);
    member?.corpus.findings.renewIfCheap().catch(logFault);
  }

  close(uri: string): void {
    const member = this.get(uri);
    if (!member) return;
    if (!uri.startsWith("file:")) return this.members.remove(keyOf(uri));
    this.members.put(keyOf(uri), { ...member, version: undefined });
    this.disk.revisit(member.path);
  }

  /** For a file or a folder that the editor has renamed. */
  async renamed(from: string, to: string): Promise<void> {
    const moved = [...this.members.all.values()].filter(({ path }) => (path + sep).startsWith(from + sep));
    await this.keeper.follow(
      from,
      to,
      moved.map(({ file }) => file),
    );
    this.disk.refresh();
  }

  /** For edits to files that are not open: not every editor tells us when those change. */
  async freshMembersOf(corpus: Corpus): Promise<Member[]> {
    this.disk.refresh();
    await this.disk.whenRead();
    return this.membersOf(corpus);
  }

  async whenIdle(): Promise<void> {
    await this.disk.whenRead();
    await this.keeper.flush();
    for (const corpus of this.members.corpora.values()) await corpus.trainer?.whenIdle();
  }

  /** A member's own file, with `text` if that is given, or a new one if these settings read it differently. */
  fileFor(
    path: string,
    settings: Settings,
    known: Member | undefined,
    text?: string,
    languageId = known?.languageId,
  ): CorpusFile | undefined {
    if (known && readsAlike(known.settings, settings)) {
      if (text !== undefined) known.corpus.changed(known.file.setText(text));
      return known.file;
    }
    try {
      return openCorpusFile(path, text ?? known!.file.text, settings, languageId);
    } catch (error) {
      return this.reported(error);
    }
  }

  /** For a file whose passages changed while its text did not. */
  fileChanged(file: CorpusFile, replacement: Replacement<Passage>): void {
    const member = this.members.holding(file);
    if (!member) return;
    member.corpus.changed(replacement);
    if (replacement.added.length > 0) this.adviceChanged();
    if (member.version !== undefined) this.diagnose(member.uri);
  }

  /** For a file that has stored decisions of its own. */
  stored(file: CorpusFile, replacement: Replacement<Passage>): void {
    this.fileChanged(file, replacement);
    this.keeper.save(file);
  }

  report(message: string): void {
    this.listener.report(message);
  }

  withdraw(message: string): void {
    this.listener.withdraw(message);
  }

  /** Tells the user of a fault in the input. Any other error goes on its way. */
  reported(error: unknown): undefined {
    if (!(error instanceof InputError)) throw error;
    this.report(error.message);
  }

  othersThan(corpus: Corpus): Corpus[] {
    return [...this.members.corpora.values()].filter((other) => other !== corpus && other.files.size > 0);
  }

  adviceChanged(): void {
    this.listener.adviceChanged();
  }

  problemsChanged(): void {
    for (const { uri } of this.openMembers) this.diagnose(uri);
  }

  activityChanged(): void {
    this.listener.activityChanged();
  }

  failed(task: Task, error: Error, willRetry: boolean): void {
    if (willRetry) return this.report(`${task.title}: a worker stopped unexpectedly and was restarted.`);
    // An error from a worker keeps its name, but not its class.
    if (error.name === "InputError") return this.report(`${task.title} failed: ${error.message}`);
    logFault(error);
    this.report(`${task.title} failed unexpectedly. The log says where, and holds no text from the corpus.`);
  }
}

function readsAlike(a: Settings, b: Settings): boolean {
  return JSON.stringify([a.markers, a.letters, a.textLayout]) === JSON.stringify([b.markers, b.letters, b.textLayout]);
}
