/** The entities of a document so far, as it is read from its start. */
import type { Profile } from "./profile.ts";

const RECENT_MENTIONS = 60;
const RECENT_FOR_A_PRONOUN = 18;
const RECENT_FOR_A_NOUN = 8;
const MOST_BY_WORD = 8;
const MOST_IN_A_SENTENCE = 8;

export class Chain {
  size = 0;
  gender = "";
  number = "";
  /** The ID that a person gave to one of its mentions. */
  entity: string | undefined;
  /** Its first name or noun. */
  title: Profile | undefined;
  hasName = false;
  /** Its mentions in the sentence of the latest one. */
  latest: Profile[] = [];
  readonly words = new Set<string>();

  add(mention: Profile): void {
    this.size++;
    this.gender ||= mention.gender;
    this.number ||= mention.number;
    this.entity ??= mention.entity;
    this.hasName ||= mention.kind === "name";
    if (this.latest.at(0)?.sentence !== mention.sentence) this.latest = [];
    if (this.latest.length < MOST_IN_A_SENTENCE) this.latest.push(mention);
    if (isNominal(mention)) this.title ??= mention;
    for (const word of [...mention.names, ...mention.modifiers]) this.words.add(word);
  }
}

export function isNominal({ kind }: Profile): boolean {
  return kind === "name" || kind === "noun";
}

/** The words under which a mention is found again, however far back it is. */
function cuesOf(mention: Profile): string[] {
  if (mention.kind === "participant") return [`${mention.person} ${mention.number}`];
  return [...new Set([...mention.names, mention.text])];
}

export class History {
  /** The chain of each mention that has been read. */
  readonly chains: Chain[] = [];
  private readonly byCue = new Map<string, number[]>();
  private readonly byEntity = new Map<string, Chain>();

  constructor(readonly mentions: readonly Profile[]) {}

  /** The chain that holds the earlier mentions with this ID. */
  chainOf(entity: string): Chain | undefined {
    return this.byEntity.get(entity);
  }

  /** Takes in the next mention. */
  add(chain = new Chain()): void {
    const at = this.chains.push(chain) - 1;
    const mention = this.mentions[at];
    chain.add(mention);
    if (mention.entity !== undefined) this.byEntity.set(mention.entity, chain);
    for (const cue of cuesOf(mention)) this.byCue.set(cue, [at, ...(this.byCue.get(cue) ?? []).slice(0, MOST_BY_WORD)]);
    if (this.mentions[at + 1]?.document === mention.document) return;
    this.byCue.clear();
    this.byEntity.clear();
  }

  /** The mentions that the next one might refer back to, the nearest first. Their number is bounded. */
  candidates(): number[] {
    const { mentions, chains } = this;
    const mention = mentions[chains.length];
    const found = new Set(cuesOf(mention).flatMap((cue) => this.byCue.get(cue) ?? []));
    const most = mention.kind === "pronoun" ? RECENT_FOR_A_PRONOUN : RECENT_FOR_A_NOUN;
    const seen = new Set<Chain>();
    for (let at = chains.length - 1; at >= chains.length - RECENT_MENTIONS; at--) {
      if (mentions[at]?.document !== mention.document) break;
      const isWanted = seen.size < most || chains[at].size > 2 || isEquated(mention, mentions[at]);
      if (isWanted && (!seen.has(chains[at]) || isEquated(mention, mentions[at]))) found.add(at);
      seen.add(chains[at]);
    }
    return [...found].sort((a, b) => b - a);
  }
}

export function isEquated(a: Profile, b: Profile): boolean {
  return a.sentence === b.sentence && (a.equal === b.head || b.equal === a.head);
}
