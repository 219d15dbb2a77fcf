/**
 * Unsupervised coreference: Haghighi and Klein (2007), "Unsupervised Coreference Resolution in a Nonparametric
 * Bayesian Model". A mention draws its entity from a hierarchical Dirichlet process, its kind from the entity's
 * salience, its type, gender and number from the entity, and, unless it is a pronoun, its head from the entity too.
 * All parameters are integrated out, and the entities are Gibbs sampled. The departures are in docs/discourse.md.
 */
import type { Run } from "../run.ts";

export const [NAME, NOUN, PRONOUN] = [0, 1, 2];

export interface Observation {
  readonly document: number;
  readonly kind: number;
  readonly head: number;
  /** Type, gender and number, each as a value from 0, or -1 where the word does not show it. */
  readonly traits: readonly number[];
  /** The entity that a person gave it, from 0, or -1. */
  readonly fixed: number;
}

const SWEEPS = 10;
const SAMPLES_KEPT = 6;
const DOCUMENT_CONCENTRATION = 8;
/** The concentration of the shared process, for each mention of the corpus. */
const SHARED_CONCENTRATION = 0.2;
const HEAD_CONCENTRATION = 0.02;
const TRAIT_CONCENTRATION = 0.05;
const SALIENT_CANDIDATES = 12;
const CANDIDATES_BY_HEAD = 8;
/** Pseudo-counts of names, nouns and pronouns at each salience: top, high, middle, low and none. */
const KINDS_BY_SALIENCE = [
  [0.15, 0.1, 0.75],
  [0.25, 0.2, 0.55],
  [0.4, 0.4, 0.2],
  [0.45, 0.53, 0.02],
  [0.3, 0.68, 0.02],
];
const [LOW, NONE] = [3, 4];
const SALIENCE_OF_RANK = [0, 1, 1, 2, 2, 2];
/** The weight of those pseudo-counts, for each mention of the corpus. */
const SALIENCE_PRIOR = 1;

class Counts {
  total = 0;
  readonly of = new Map<number, number>();

  add(value: number, amount: number): void {
    const count = this.count(value) + amount;
    if (count === 0) this.of.delete(value);
    else this.of.set(value, count);
    this.total += amount;
  }

  count(value: number): number {
    return this.of.get(value) ?? 0;
  }

  /** The predictive probability under a Dirichlet prior with this mean and concentration. */
  predict(value: number, base: number, concentration: number): number {
    return (this.count(value) + concentration * base) / (this.total + concentration);
  }
}

class Entity {
  readonly documents = new Counts();
  readonly heads = new Counts();
  readonly traits = [new Counts(), new Counts(), new Counts()];
  /** Where it was last mentioned in this sweep. */
  lastSeen = -1;

  constructor(readonly id: number) {}

  add({ document, kind, head, traits }: Observation, amount: number): void {
    this.documents.add(document, amount);
    if (kind !== PRONOUN) this.heads.add(head, amount);
    traits.forEach((value, trait) => value >= 0 && this.traits[trait].add(value, amount));
  }
}

class Sampler {
  readonly assigned: (Entity | undefined)[];
  /** All the mentions as one entity: the base distribution. */
  private readonly corpus = new Entity(-1);
  private readonly fixed = new Map<number, Entity>();
  private readonly byHead = new Map<number, Entity[]>();
  private readonly kinds = KINDS_BY_SALIENCE.map(() => new Counts());
  private readonly saliences: Int8Array;
  /** The pairs of an entity and a document that uses it: the tables of the franchise. */
  private tables = 0;
  private nextId = 0;
  private fresh = new Entity(this.nextId++);
  /** Activation halves at each mention, so the order of activation is that of recency. */
  private salient: Entity[] = [];
  private documentStart = 0;
  private clock = 0;

  constructor(
    private readonly mentions: readonly Observation[],
    private readonly run: Run,
  ) {
    this.assigned = mentions.map(() => undefined);
    this.saliences = new Int8Array(mentions.length).fill(-1);
    mentions.forEach((mention, at) => {
      this.corpus.add(mention, 1);
      if (mention.fixed < 0) return;
      if (!this.fixed.has(mention.fixed)) this.fixed.set(mention.fixed, new Entity(this.nextId++));
      this.seat(at, this.fixed.get(mention.fixed)!, 1);
    });
  }

  sweep(): void {
    this.mentions.forEach((mention, at) => {
      if (mention.document !== this.mentions[at - 1]?.document) [this.salient, this.documentStart] = [[], this.clock];
      if (this.saliences[at] >= 0) this.kinds[this.saliences[at]].add(mention.kind, -1);
      if (mention.fixed < 0) this.resample(at);
      const entity = this.assigned[at]!;
      this.kinds[(this.saliences[at] = this.salienceOf(entity))].add(mention.kind, 1);
      entity.lastSeen = this.clock++;
      this.salient = withFirst(this.salient, entity, SALIENT_CANDIDATES);
      if (mention.kind !== PRONOUN)
        this.byHead.set(mention.head, withFirst(this.byHead.get(mention.head) ?? [], entity, CANDIDATES_BY_HEAD));
    });
  }

  private resample(at: number): void {
    const mention = this.mentions[at];
    if (this.assigned[at]) this.seat(at, this.assigned[at], -1);
    const alike = mention.kind === PRONOUN ? [] : (this.byHead.get(mention.head) ?? []);
    const candidates = [...this.salient, ...alike.filter((entity) => !this.salient.includes(entity)), this.fresh];
    const entity = candidates[this.run.random.pick(candidates.map((each) => this.weight(mention, each)))];
    if (entity === this.fresh) this.fresh = new Entity(this.nextId++);
    this.seat(at, entity, 1);
  }

  private seat(at: number, entity: Entity, amount: 1 | -1): void {
    this.tables -= entity.documents.of.size;
    entity.add(this.mentions[at], amount);
    this.tables += entity.documents.of.size;
    this.assigned[at] = entity;
  }

  private salienceOf(entity: Entity): number {
    return entity.lastSeen < this.documentStart ? NONE : (SALIENCE_OF_RANK[this.salient.indexOf(entity)] ?? LOW);
  }

  private weight({ document, kind, head, traits }: Observation, entity: Entity): number {
    const { corpus, mentions } = this;
    const unseen = SHARED_CONCENTRATION * mentions.length;
    const share = (entity === this.fresh ? unseen : entity.documents.of.size) / (this.tables + unseen);
    const salience = this.salienceOf(entity);
    let weight = entity.documents.count(document) + DOCUMENT_CONCENTRATION * share;
    weight *= this.kinds[salience].predict(kind, KINDS_BY_SALIENCE[salience][kind], SALIENCE_PRIOR * mentions.length);
    if (kind !== PRONOUN)
      weight *= entity.heads.predict(head, corpus.heads.count(head) / corpus.heads.total, HEAD_CONCENTRATION);
    for (let trait = 0; trait < traits.length; trait++) {
      const [value, all] = [traits[trait], corpus.traits[trait]];
      if (value >= 0) weight *= entity.traits[trait].predict(value, all.count(value) / all.total, TRAIT_CONCENTRATION);
    }
    return weight;
  }
}

function withFirst(entities: readonly Entity[], first: Entity, most: number): Entity[] {
  return [first, ...entities.filter((entity) => entity !== first).slice(0, most - 1)];
}

/** The last few samples: in each, an entity for every mention. Mentions come in text order. */
export function sampleEntities(mentions: readonly Observation[], run: Run): Int32Array[] {
  const sampler = new Sampler(mentions, run);
  const samples: Int32Array[] = [];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    run.report(sweep / SWEEPS);
    sampler.sweep();
    if (sweep >= SWEEPS - SAMPLES_KEPT) samples.push(Int32Array.from(sampler.assigned, (entity) => entity!.id));
  }
  return samples;
}
