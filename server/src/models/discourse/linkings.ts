/**
 * Verb roles without labels: Grenager and Manning (2006), "Unsupervised Discovery of a Statistical Verb Lexicon". A
 * verb draws a linking of core roles to syntactic positions; its other dependents are adjuncts, which draw their
 * positions from one distribution; and each dependent draws its head word from its role. Trained by EM, with a prior
 * over linkings built from one choice for each position. The departures are in docs/discourse.md.
 */
import { mix } from "../../corpus/hash.ts";
import { KeyIndex } from "../math/key-index.ts";
import { normalize } from "../math/vectors.ts";
import type { Run } from "../run.ts";

export const ROLES = ["ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARGM"];
export const ADJUNCT = ROLES.length - 1;

/** For each sort of position, the prior chance of each role. */
export const SORTS = {
  subject: [0.8, 0.18, 0.02, 0, 0, 0],
  object: [0, 0.88, 0.12, 0, 0, 0],
  indirect: [0, 0.1, 0.9, 0, 0, 0],
  complement: [0, 0.6, 0.38, 0.02, 0, 0],
  oblique: [0, 0.12, 0.2, 0.04, 0.02, 0.62],
  adverbial: [0, 0.02, 0.03, 0, 0, 0.95],
};

/** Verbs, positions and words are hashes. */
export interface Dependent {
  readonly sort: keyof typeof SORTS;
  readonly position: number;
  readonly word: number;
}

export interface Instance {
  readonly verb: number;
  /** In a fixed order of their positions. */
  readonly dependents: readonly Dependent[];
}

export interface LinkingCounts {
  readonly keys: Int32Array;
  readonly counts: Float64Array;
}

const ITERATIONS = 5;
/** Any more dependents than this are labelled by the prior alone, as the linkings would be too many. */
const MOST_LINKED = 5;
const LINKING_CONCENTRATION = 4;
const WORD_CONCENTRATION = 60;
const ROLE_CONCENTRATION = 2000;
const POSITION_CONCENTRATION = 200;
/** What the prior loses when a linking has a role with no ARG1 or ARG0 before it. */
const GAP_PENALTY = 0.25;
const [LINKING, VERB_WORD, ROLE_WORD, WORD, ADJUNCT_POSITION, POSITION] = [1, 2, 3, 4, 5, 6];

/** Calls `visit` with each way of giving roles to the dependents in which no core role comes twice. */
function eachLabelling(dependents: readonly Dependent[], visit: (roles: readonly number[]) => void): void {
  const roles: number[] = [];
  const extend = (): void => {
    if (roles.length === dependents.length) return visit(roles);
    SORTS[dependents[roles.length].sort].forEach((chance, role) => {
      if (chance === 0 || (role !== ADJUNCT && roles.includes(role))) return;
      roles.push(role);
      extend();
      roles.pop();
    });
  };
  extend();
}

function linkingKey(dependents: readonly Dependent[], roles: readonly number[]): number {
  return roles.reduce((key, role, at) => (role === ADJUNCT ? key : mix(mix(key, role), dependents[at].position)), 0);
}

export class Linkings {
  private readonly index: KeyIndex;
  private readonly counts: number[];

  constructor(data?: LinkingCounts) {
    this.index = new KeyIndex(data?.keys);
    this.counts = Array.from(data?.counts ?? []);
  }

  toData(): LinkingCounts {
    return { keys: this.index.keys(), counts: Float64Array.from(this.counts) };
  }

  /** The posterior chance of role `r` for dependent `d`, at `d * ROLES.length + r`. */
  posteriors(instance: Instance): Float64Array {
    const chances = new Float64Array(instance.dependents.length * ROLES.length);
    for (const { roles, chance } of this.labellings(instance))
      roles.forEach((role, at) => (chances[at * ROLES.length + role] += chance));
    instance.dependents.forEach(({ sort }, at) => {
      if (normalize(chances, at * ROLES.length, (at + 1) * ROLES.length) === 0)
        chances.set(SORTS[sort], at * ROLES.length);
    });
    return chances;
  }

  /** Adds the counts that `model` expects of an instance. */
  expect(instance: Instance, model: Linkings): void {
    const { verb, dependents } = instance;
    const chances = new Float64Array(dependents.length * ROLES.length);
    for (const { roles, chance } of model.labellings(instance)) {
      this.add(mix(LINKING, verb), linkingKey(dependents, roles), chance);
      roles.forEach((role, at) => (chances[at * ROLES.length + role] += chance));
    }
    chances.forEach((chance, cell) => {
      if (chance === 0) return;
      const [{ position, word }, role] = [dependents[Math.floor(cell / ROLES.length)], cell % ROLES.length];
      this.add(WORD, word, chance);
      this.add(POSITION, position, chance);
      this.add(mix(ROLE_WORD, role), word, chance);
      if (role === ADJUNCT) this.add(ADJUNCT_POSITION, position, chance);
      else this.add(mix(mix(VERB_WORD, verb), role), word, chance);
    });
  }

  private labellings({ verb, dependents: all }: Instance): { roles: readonly number[]; chance: number }[] {
    const dependents = all.slice(0, MOST_LINKED);
    const emissions = dependents.map((dependent) => ROLES.map((_, role) => this.emission(verb, dependent, role)));
    const positions = dependents.map(({ position }) => this.share(POSITION, position));
    const found: { roles: readonly number[]; chance: number }[] = [];
    let total = 0;
    eachLabelling(dependents, (roles) => {
      let prior = roles.some((role) => role > 1 && role !== ADJUNCT) && !roles.includes(1) ? GAP_PENALTY : 1;
      let chance = 1;
      roles.forEach((role, at) => {
        chance *= emissions[at][role];
        if (role !== ADJUNCT) prior *= positions[at] * SORTS[dependents[at].sort][role];
      });
      chance *= this.smoothed(mix(LINKING, verb), linkingKey(dependents, roles), prior, LINKING_CONCENTRATION);
      found.push({ roles: [...roles], chance });
      total += chance;
    });
    for (const labelling of found) labelling.chance /= total;
    return found;
  }

  /** The chance of the head word, and for an adjunct that of its position too. */
  private emission(verb: number, { sort, position, word }: Dependent, role: number): number {
    if (SORTS[sort][role] === 0) return 0;
    const inRole = this.smoothed(mix(ROLE_WORD, role), word, this.share(WORD, word), ROLE_CONCENTRATION);
    if (role !== ADJUNCT) return this.smoothed(mix(mix(VERB_WORD, verb), role), word, inRole, WORD_CONCENTRATION);
    const prior = this.share(POSITION, position) * SORTS[sort][ADJUNCT];
    return inRole * this.smoothed(ADJUNCT_POSITION, position, prior, POSITION_CONCENTRATION);
  }

  private share(context: number, outcome: number): number {
    return (this.count(mix(context, outcome)) + 1) / (this.count(context) + 1);
  }

  private smoothed(context: number, outcome: number, base: number, concentration: number): number {
    return (this.count(mix(context, outcome)) + concentration * base) / (this.count(context) + concentration);
  }

  private count(key: number): number {
    const id = this.index.idOf(key);
    return id < 0 ? 0 : this.counts[id];
  }

  private add(context: number, outcome: number, amount: number): void {
    for (const key of [context, mix(context, outcome)]) {
      const id = this.index.add(key);
      this.counts[id] = (this.counts[id] ?? 0) + amount;
    }
  }
}

export function trainLinkings(instances: readonly Instance[], run: Run): Linkings {
  let model = new Linkings();
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = new Linkings();
    instances.forEach((instance, at) => {
      run.report((iteration + at / instances.length) / ITERATIONS);
      next.expect(instance, model);
    });
    model = next;
  }
  return model;
}
