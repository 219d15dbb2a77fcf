import { dirname } from "node:path";
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import { canonicalLanguage, UNKNOWN_LANGUAGE } from "../corpus/translations.ts";
import type { Passage } from "../formats/block.ts";
import type { Replacement } from "../formats/document.ts";
import type { TextEdit } from "../formats/format.ts";
import { BYTE_ORDER_MARK } from "../formats/lines.ts";
import type { Task } from "../layers/task.ts";
import { Corpus, type Host } from "./corpus.ts";
import type { CorpusFile } from "./corpus-file.ts";
import { readText } from "./disk.ts";
import { languageOfName } from "./language.ts";
import { openCorpusFile } from "./open-file.ts";
import { Keeper } from "./plain/keeper.ts";
import { readResources } from "./resources.ts";
import { mayMatter, scanFolder } from "./scan.ts";
import { readConventions, type Settings } from "./settings.ts";
import type { Pool } from "./training/pool.ts";

const PATIENCE_MILLISECONDS = 500;

export interface Listener {
  adviceChanged(): void;
  activityChanged(): void;
  report(message: string): void;
}

/** A file that the workspace knows, from the editor or from the disk. */
export interface Member {
  /** As the editor spells it, once it has been open. */
  readonly uri: string;
  readonly file: CorpusFile;
  readonly corpus: Corpus;
  readonly settings: Settings;
  /** Only while it is open: then the editor has the true text, and the disk is ignored. */
  version?: number;
  readonly languageId?: string;
  /** The state on disk in which it was read. */
  stamp?: string;
}

/** Editors spell one file's URI in several ways. */
function keyOf(uri: string): string {
  return URI.parse(uri).toString();
}

function pathOf(uri: string): string {
  return URI.parse(uri).fsPath;
}

/** All the corpus files of the editor's folders, by language. */
export class Workspace implements Host {
  readonly isInteractive = true;
  folders: readonly string[] = [];
  editorSettings: Settings = {};
  readonly keeper = new Keeper(this);
  /** Called when a file's problems may have changed without an edit. */
  diagnose: (uri: string) => void = () => {};
  private readonly members = new Map<string, Member>();
  private readonly corpora = new Map<string, Corpus>();
  private readonly conventions = new Map<string, Settings>();
  private refreshing: Promise<void> = Promise.resolve();
  private isRefreshQueued = false;

  constructor(
    readonly pool: Pool,
    private readonly listener: Listener,
  ) {}

  get(uri: string): Member | undefined {
    return this.members.get(keyOf(uri));
  }

  membersOf(corpus: Corpus): Member[] {
    return [...this.members.values()].filter((member) => member.corpus === corpus);
  }

  get openMembers(): Member[] {
    return [...this.members.values()].filter(({ version }) => version !== undefined);
  }

  open(uri: string, text: string, version: number, languageId: string): void {
    const member = this.place(uri, text, languageId);
    if (!member) return;
    member.version = version;
    member.corpus.setFocus(member.file);
    this.pool.started();
    if (!member.corpus.trainer || member.file.store) this.refresh();
  }

  /** A change with no range replaces the whole text. */
  change(uri: string, version: number, changes: readonly (Partial<TextEdit> & Pick<TextEdit, "newText">)[]): void {
    const member = this.get(uri);
    if (!member) return;
    const { file, corpus } = member;
    member.version = version;
    corpus.setFocus(file);
    const replacements = changes.map(({ range, newText }) =>
      range ? file.change({ range, newText }) : file.setText(newText),
    );
    // One decision may arrive as many edits. Only where they started and ended matters.
    const [removed, added] = [
      new Set(replacements.flatMap((step) => step.removed)),
      new Set(replacements.flatMap((step) => step.added)),
    ];
    const lasting = <Part extends { line: number }>(parts: Set<Part>, passing: Set<Part>): Part[] =>
      [...parts].filter((part) => !passing.has(part)).sort((a, b) => a.line - b.line);
    corpus.changed({ removed: lasting(removed, added), added: lasting(added, removed) });
  }

  saved(uri: string): void {
    const member = this.get(uri);
    member?.file.textSaved?.();
    // A plain text may be another's translation, which is read from the disk.
    if (member?.file.store) this.refresh();
    void member?.corpus.findings.renewIfCheap();
  }

  close(uri: string): void {
    const member = this.get(uri);
    if (!member) return;
    member.version = member.stamp = undefined;
    this.refresh();
  }

  /** The editor has the text of open files, and most other files are none of ours. */
  diskChanged(uris: readonly string[]): void {
    const named = [...this.corpora.values()].flatMap(({ settings }) => Object.values(settings));
    const matters = (uri: string): boolean =>
      named.includes(pathOf(uri)) ||
      mayMatter(pathOf(uri)) ||
      [...this.members.keys()].some((key) => key.startsWith(`${keyOf(uri)}/`));
    if (uris.some((uri) => this.get(uri)?.version === undefined && !uri.includes("/.git/") && matters(uri)))
      this.refresh();
  }

  /** For edits to files that are not open: not every editor tells us when those change. */
  async freshMembersOf(corpus: Corpus): Promise<Member[]> {
    this.refresh();
    await this.refreshing;
    return this.membersOf(corpus);
  }

  /** Looks again at the folders, the conventions and the files that are not open. */
  refresh(): void {
    if (this.isRefreshQueued) return;
    this.isRefreshQueued = true;
    this.refreshing = this.refreshing.then(() => {
      this.isRefreshQueued = false;
      return this.readDisk();
    });
  }

  async whenIdle(): Promise<void> {
    await this.refreshing;
    await this.keeper.flush();
    for (const corpus of this.corpora.values()) await corpus.trainer?.whenIdle();
  }

  /** For a file whose passages changed while its text did not. */
  fileChanged(file: CorpusFile, replacement: Replacement<Passage>): void {
    const member = [...this.members.values()].find((candidate) => candidate.file === file);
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

  othersThan(corpus: Corpus): Corpus[] {
    return [...this.corpora.values()].filter((other) => other !== corpus && other.files.size > 0);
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
    this.listener.report(
      willRetry
        ? `${task.title}: a worker stopped unexpectedly and was restarted.`
        : `${task.title} failed: ${error.message}`,
    );
  }

  private async readDisk(): Promise<void> {
    this.conventions.clear();
    const onDisk = new Map<string, string>();
    const languages = this.openMembers.map(({ corpus }) => corpus.language);
    for (const folder of this.folders) {
      const { exclude = [] } = await this.loadSettings(folder);
      for (const [path, stamp] of await scanFolder(folder, exclude, languages))
        onDisk.set(URI.file(path).toString(), stamp);
    }
    for (const [key, { version }] of this.members) if (version === undefined && !onDisk.has(key)) this.remove(key);
    // The first suggestions do not wait for thousands of other files.
    const impatience = setTimeout(() => void this.train(), PATIENCE_MILLISECONDS);
    for (const key of new Set([...this.members.keys(), ...onDisk.keys()])) await this.refreshFile(key, onDisk.get(key));
    for (const { file } of this.members.values()) await this.keeper.refresh(file);
    clearTimeout(impatience);
    await this.train();
  }

  private async train(): Promise<void> {
    for (const corpus of new Set(this.openMembers.map((member) => member.corpus))) {
      const settings = this.settingsFor(this.openMembers.find((member) => member.corpus === corpus)?.uri ?? "");
      corpus.configure(settings, (await this.reporting(readResources(settings))) ?? {});
      corpus.train();
    }
  }

  private async refreshFile(key: string, stamp: string | undefined): Promise<void> {
    const settings = key.startsWith("file:") ? await this.loadSettings(dirname(pathOf(key))) : this.editorSettings;
    const known = this.members.get(key);
    const isAsRead = known?.version !== undefined || known?.stamp === stamp;
    if (known && isAsRead && JSON.stringify(known.settings) === JSON.stringify(settings)) return;
    // Edits to a closed file are applied by an editor, which does not count its byte order mark.
    const text = isAsRead ? undefined : (await this.reporting(readText(pathOf(key))))?.replace(BYTE_ORDER_MARK, "");
    // The editor may have opened or changed it meanwhile.
    const now = this.members.get(key);
    const current = now?.version !== undefined || isAsRead ? now?.file.text : text;
    if (current === undefined) return this.remove(key);
    const member = this.place(now?.uri ?? key, current, now?.languageId);
    if (member) Object.assign(member, { stamp, version: now?.version });
  }

  private place(uri: string, text: string, languageId?: string): Member | undefined {
    const [key, path, settings] = [keyOf(uri), pathOf(uri), this.settingsFor(uri)];
    const language = languageOfName(path) ?? (settings.language && canonicalLanguage(settings.language));
    const group = language ?? dirname(key);
    const corpus =
      this.corpora.get(group) ?? this.corpora.set(group, new Corpus(language ?? UNKNOWN_LANGUAGE, this)).get(group)!;
    const known = this.members.get(key);
    const isKept = known?.corpus === corpus && readsAlike(known.settings, settings);
    const file = isKept ? known.file : this.opened(() => openCorpusFile(path, text, settings, languageId));
    if (isKept) corpus.changed(file!.setText(text));
    else this.remove(key);
    if (!file) return undefined;
    if (!isKept) corpus.setFile(key, file);
    if (!isKept && known?.version !== undefined) corpus.setFocus(file);
    const member = { uri, file, corpus, settings, languageId };
    this.members.set(key, member);
    return member;
  }

  private opened(open: () => CorpusFile | undefined): CorpusFile | undefined {
    try {
      return open();
    } catch (error) {
      return this.reported(error);
    }
  }

  private remove(key: string): void {
    this.members.get(key)?.corpus.setFile(key, undefined);
    this.members.delete(key);
  }

  private settingsFor(uri: string): Settings {
    return { ...this.conventions.get(dirname(pathOf(uri))), ...this.editorSettings };
  }

  private async loadSettings(folder: string): Promise<Settings> {
    if (!this.conventions.has(folder))
      this.conventions.set(folder, (await this.reporting(readConventions(folder))) ?? {});
    return { ...this.conventions.get(folder), ...this.editorSettings };
  }

  private reporting<Value>(reading: Promise<Value>): Promise<Value | undefined> {
    return reading.catch((error: unknown) => this.reported(error));
  }

  private reported(error: unknown): undefined {
    if (!(error instanceof InputError)) throw error;
    this.report(error.message);
  }
}

function readsAlike(a: Settings, b: Settings): boolean {
  return JSON.stringify([a.markers, a.letters, a.textLayout]) === JSON.stringify([b.markers, b.letters, b.textLayout]);
}
