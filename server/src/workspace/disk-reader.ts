/** Keeps the workspace's closed files and its settings as they are on disk, at a cost that follows what changed. */
import { basename, dirname, sep } from "node:path";
import { URI } from "vscode-uri";
import { BYTE_ORDER_MARK } from "../formats/lines.ts";
import { bulkOf, CAPACITY, leftOutMessage } from "./capacity.ts";
import type { Corpus } from "./corpus.ts";
import { readText, stampOf, statsOf } from "./disk.ts";
import { logFault } from "./fault-report.ts";
import { groupOf, keyOf } from "./members.ts";
import { countedAmong, textOf } from "./plain/names.ts";
import { Neighbours } from "./plain/neighbours.ts";
import { readResources } from "./resources.ts";
import { isScannedName, scanFolder } from "./scan.ts";
import { CONVENTIONS_FILE, readConventions, type Settings } from "./settings.ts";
import { eachInSlices } from "./slices.ts";
import type { Workspace } from "./workspace.ts";

const PATIENCE_MILLISECONDS = 500;
const NEVER_OURS = /\/(\.git|node_modules)(\/|$)|\.conllu\.lock$/;

/** What the next pass has to look at. */
interface Wanted {
  everything?: boolean;
  /** Whether files may have come or gone. */
  names?: boolean;
  readonly paths: Set<string>;
}

interface Closed {
  readonly key: string;
  readonly path: string;
  readonly settings: Settings;
  readonly stamp: string;
  readonly bulk: number;
}

function keyOfPath(path: string): string {
  return URI.file(path).toString();
}

export class DiskReader {
  private readonly settings = new Map<string, Settings>();
  /** The corpora that have been given the present settings and word lists. */
  private readonly configured = new Set<Corpus>();
  /** What the last scan found, and the part of it that is read. */
  private found = new Set<string>();
  private counted = new Set<string>();
  private wanted: Wanted | undefined;
  private passes: Promise<void> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  /** As far as they are known without waiting. */
  settingsFor(path: string): Settings {
    return this.settings.get(dirname(path)) ?? this.workspace.editorSettings;
  }

  /** Looks again at the folders, the conventions and every file. */
  refresh(): void {
    this.nextPass().everything = true;
  }

  /** Looks again at one file, and at those that are read with it. */
  revisit(path: string): void {
    const wanted = this.nextPass();
    wanted.paths.add(textOf(path));
    // A text that is read already is read with its companion, whether or not a scan has seen that.
    const isCompanion = path !== textOf(path) && this.counted.has(textOf(path));
    wanted.names ||= !isCompanion && !(this.found.has(path) && statsOf(path));
  }

  /** Most of the files that an editor tells us of are none of ours. */
  changed(uris: readonly string[]): void {
    const named = [...this.workspace.members.corpora.values()].flatMap(({ settings }) => Object.values(settings));
    for (const uri of uris.filter((changed) => !NEVER_OURS.test(changed))) {
      const path = URI.parse(uri).fsPath;
      if (this.wanted?.everything && !isScannedName(path)) continue;
      if (named.includes(path) || [CONVENTIONS_FILE, ".gitignore"].includes(basename(path))) this.refresh();
      else if (isScannedName(path)) this.revisit(path);
      else if (this.isOrWasFolder(path)) this.refresh();
    }
  }

  whenRead(): Promise<void> {
    return this.passes;
  }

  private isOrWasFolder(path: string): boolean {
    return statsOf(path)?.isDirectory() ?? [...this.settings.keys()].some((at) => (at + sep).startsWith(path + sep));
  }

  private nextPass(): Wanted {
    if (this.wanted) return this.wanted;
    const wanted = (this.wanted = { paths: new Set<string>() });
    this.passes = this.passes.then(() => {
      this.wanted = undefined;
      return this.pass(wanted).catch(logFault);
    });
    return wanted;
  }

  private async pass({ everything, names, paths }: Wanted): Promise<void> {
    const { members } = this.workspace;
    // The first file to be opened says which plain texts count, and asks for everything.
    if (members.corpora.size === 0) return;
    const neighbours = new Neighbours();
    if (everything) for (const known of [this.settings, this.configured]) known.clear();
    for (const path of [...paths]) for (const other of await neighbours.translationsOf(path)) paths.add(other);
    for (const { uri, path } of members.open) if (everything || paths.has(path)) await this.renewOpen(uri, neighbours);
    // The first suggestions do not wait for thousands of other files.
    let early: Promise<void> | undefined;
    const impatience = setTimeout(() => (early = this.train()), PATIENCE_MILLISECONDS);
    const before = this.counted;
    if (everything || names) await this.scan();
    const isNews = (path: string): boolean => everything || before.has(path) !== this.counted.has(path);
    const listed = everything || names ? [...before, ...this.counted].filter(isNews) : [];
    await this.renewClosed(new Set([...listed, ...paths]), paths, neighbours);
    clearTimeout(impatience);
    await early;
    await this.train();
  }

  private async scan(): Promise<void> {
    const lists: string[][] = [];
    for (const folder of this.workspace.folders)
      lists.push(await scanFolder(folder, (await this.load(folder)).exclude ?? []));
    this.found = new Set(lists.flat());
    const languages = this.workspace.members.open.map(({ corpus }) => corpus.language);
    this.counted = countedAmong(this.found, languages);
  }

  private async renewOpen(uri: string, neighbours: Neighbours): Promise<void> {
    const { workspace } = this;
    const settings = uri.startsWith("file:")
      ? await this.load(dirname(URI.parse(uri).fsPath))
      : this.workspace.editorSettings;
    const member = workspace.get(uri);
    if (member?.version === undefined) return;
    const file = workspace.fileFor(member.path, settings, member);
    if (!file) return workspace.members.remove(keyOf(uri));
    workspace.members.put(keyOf(uri), { ...member, file, settings });
    await workspace.keeper.refresh(file, neighbours);
  }

  /** Those among `touched` are read even if they look unchanged, since a file's time is coarse. */
  private async renewClosed(paths: Set<string>, touched: Set<string>, neighbours: Neighbours): Promise<void> {
    const { members } = this.workspace;
    const closed: Closed[] = [];
    await eachInSlices(paths, async (path) => {
      const [key, stats] = [keyOfPath(path), this.counted.has(path) ? statsOf(path) : undefined];
      if (!stats) return this.drop(key);
      const settings = await this.load(dirname(path));
      if (members.all.get(key)?.version === undefined)
        closed.push({ key, path, settings, stamp: stampOf(stats), bulk: bulkOf(path, stats.size) });
    });
    // They join together, since each one that joins puts off training.
    const joining: (() => void)[] = [];
    await eachInSlices(this.thoseThatFit(closed), async (entry) => {
      joining.push(await this.read(entry, touched.has(entry.path), neighbours));
    });
    await eachInSlices(joining, (join) => join());
  }

  /** The files of the languages being worked on come first, and of those the smallest. */
  private thoseThatFit(closed: readonly Closed[]): readonly Closed[] {
    const { members } = this.workspace;
    let room = CAPACITY;
    for (const { bulk } of members.all.values()) room -= bulk;
    for (const { key } of closed) room += members.all.get(key)?.bulk ?? 0;
    if (closed.reduce((total, { bulk }) => total + bulk, 0) <= room) return closed;
    const groups = members.open.map(groupOf);
    const rank = (entry: Closed): number => entry.bulk + (groups.includes(groupOf(entry)) ? 0 : CAPACITY);
    const fits = ({ bulk }: Closed): boolean => bulk <= room && (room -= bulk) >= 0;
    const left = new Set(closed.toSorted((a, b) => rank(a) - rank(b)).filter((entry) => !fits(entry)));
    for (const { key } of left) this.drop(key);
    if (left.size > 0) this.workspace.report(leftOutMessage(Array.from(left, ({ path }) => path)));
    return closed.filter((entry) => !left.has(entry));
  }

  /** Returns the step that puts the file in the workspace. */
  private async read(entry: Closed, isTouched: boolean, neighbours: Neighbours): Promise<() => void> {
    const { workspace } = this;
    const { key, path, settings, stamp } = entry;
    const known = workspace.members.all.get(key);
    const isAsRead = known?.stamp === stamp && !isTouched;
    // Edits to a closed file are applied by an editor, which does not count its byte order mark.
    const text = isAsRead ? undefined : (await this.reporting(readText(path)))?.replace(BYTE_ORDER_MARK, "");
    // The editor may open it at any time.
    const isOvertaken = (): boolean => workspace.members.all.get(key) !== known || known?.version !== undefined;
    if (isOvertaken()) return () => {};
    const file = isAsRead || text !== undefined ? workspace.fileFor(path, settings, known, text) : undefined;
    if (!file) return () => this.drop(key);
    await workspace.keeper.refresh(file, neighbours);
    return () => {
      if (!isOvertaken()) workspace.members.put(key, { ...known, ...entry, uri: known?.uri ?? key, file });
    };
  }

  private drop(key: string): void {
    const { members } = this.workspace;
    if (members.all.get(key)?.version === undefined) members.remove(key);
  }

  /** Trains the corpora that have an open file. */
  private async train(): Promise<void> {
    const firsts = new Map(this.workspace.members.open.toReversed().map(({ corpus, settings }) => [corpus, settings]));
    for (const [corpus, settings] of firsts) {
      if (this.configured.has(corpus)) continue;
      this.configured.add(corpus);
      corpus.configure(settings, (await this.reporting(readResources(settings))) ?? {});
      corpus.train();
    }
  }

  private async load(folder: string): Promise<Settings> {
    if (!this.settings.has(folder))
      this.settings.set(folder, {
        ...(await this.reporting(readConventions(folder))),
        ...this.workspace.editorSettings,
      });
    return this.settings.get(folder)!;
  }

  private reporting<Value>(reading: Promise<Value>): Promise<Value | undefined> {
    return reading.catch((error: unknown) => this.workspace.reported(error));
  }
}
