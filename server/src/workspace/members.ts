/** The list of the workspace's files, grouped into corpora. It never reads the disk. */
import { dirname } from "node:path";
import { URI } from "vscode-uri";
import { canonicalLanguage, UNKNOWN_LANGUAGE } from "../corpus/translations.ts";
import { Corpus, type Host } from "./corpus.ts";
import type { CorpusFile } from "./corpus-file.ts";
import { languageOfName } from "./language.ts";
import type { Settings } from "./settings.ts";

/** A file that the workspace knows, from the editor or from the disk. */
export interface Member {
  /** As the editor spells it, once it has been open. */
  readonly uri: string;
  readonly path: string;
  readonly file: CorpusFile;
  readonly corpus: Corpus;
  readonly settings: Settings;
  /** Only while it is open: then the editor has the true text, and the disk is ignored. */
  version?: number;
  readonly languageId?: string;
  /** The state on disk in which it was read. */
  readonly stamp?: string;
  /** Its share of what the workspace can hold. */
  readonly bulk: number;
}

/** Editors spell one file's URI in several ways. */
export function keyOf(uri: string): string {
  return URI.parse(uri).toString();
}

function languageOf({ path, settings }: Pick<Member, "path" | "settings">): string | undefined {
  return languageOfName(path) ?? (settings.language && canonicalLanguage(settings.language));
}

/** Files of no known language make a corpus with the others in their folder. */
export function groupOf(member: Pick<Member, "path" | "settings">): string {
  return languageOf(member) ?? dirname(member.path);
}

export class Members {
  readonly corpora = new Map<string, Corpus>();
  private readonly byKey = new Map<string, Member>();
  private readonly keysOfFiles = new Map<CorpusFile, string>();
  private readonly openKeys = new Set<string>();

  constructor(private readonly host: Host) {}

  get all(): ReadonlyMap<string, Member> {
    return this.byKey;
  }

  get open(): Member[] {
    return Array.from(this.openKeys, (key) => this.byKey.get(key)!);
  }

  holding(file: CorpusFile): Member | undefined {
    return this.byKey.get(this.keysOfFiles.get(file) ?? "");
  }

  of(corpus: Corpus): Member[] {
    return Array.from(corpus.files.keys(), (key) => this.byKey.get(key)!);
  }

  /** Adds a file, or says what is now true of one. */
  put(key: string, given: Omit<Member, "corpus">): Member {
    const group = groupOf(given);
    if (!this.corpora.has(group)) this.corpora.set(group, new Corpus(languageOf(given) ?? UNKNOWN_LANGUAGE, this.host));
    const member = { ...given, corpus: this.corpora.get(group)! };
    const { file, corpus, version } = member;
    if (corpus.files.get(key) !== file) {
      this.remove(key);
      corpus.setFile(key, file);
      this.keysOfFiles.set(file, key);
      if (version !== undefined) corpus.setFocus(file);
    }
    this.byKey.set(key, member);
    if (version === undefined) this.openKeys.delete(key);
    else this.openKeys.add(key);
    return member;
  }

  remove(key: string): void {
    const member = this.byKey.get(key);
    if (!member) return;
    member.corpus.setFile(key, undefined);
    this.keysOfFiles.delete(member.file);
    this.openKeys.delete(key);
    this.byKey.delete(key);
  }
}
