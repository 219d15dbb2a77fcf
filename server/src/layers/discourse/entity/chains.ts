/** The entities as the editor sees them: a refit's links, and over them the decisions made since. */
import { entityOf, inTextOrder, mentionsOf, withEntity, type Mention } from "../../../corpus/mentions.ts";
import { decision } from "../../../corpus/fields.ts";
import { filledValue, type Sentence } from "../../../corpus/sentence.ts";
import type { Surroundings } from "../../layer.ts";
import { Places, type Neighbour } from "../documents.ts";
import { entityId, OPTIONS_KEPT, type Resolution } from "./resolution.ts";
import { NEW_ENTITY } from "./resolve.ts";
import { crosses, isExtentRejected, isSameExtent } from "./spans.ts";

/** A chain is followed for this many sentences each way, which bounds the work in a file with no document marks. */
export const REACH = 300;

export interface Option {
  readonly mention: Mention;
  readonly probability: number;
  /** The words that it refers back to; absent for a new entity. */
  readonly antecedent?: string;
}

/** A mention that the corpus has, or that is suggested. */
export interface Shown extends Mention {
  readonly entity: string;
  /** Best first; none if the corpus names its entity. */
  readonly options: readonly Option[];
}

export type Placed = Shown & Neighbour;

/** These, and the suggested mentions whose brackets share words with them. A word's value is set whole, so they go together. */
export function knotOf<Given extends Mention>(shown: readonly Shown[], given: readonly Given[]): (Given | Shown)[] {
  const knot = new Set<Given | Shown>(given);
  const open = shown.filter((other) => other.options.length > 0 && !given.some((one) => isSameExtent(one, other)));
  for (const { first, last } of knot)
    for (const other of open)
      if ([other.first, other.last].some((word) => word === first || word === last)) knot.add(other);
  return [...knot];
}

export class Chains {
  private readonly places: Places;
  private readonly decided: (string | undefined)[];
  private known: string[] | undefined;
  private unusedNumber: number;

  constructor(readonly resolution: Resolution) {
    this.places = new Places(resolution.keys);
    this.decided = [...resolution.entities];
    this.unusedNumber = resolution.unusedNumber;
  }

  /** The entity of each of the resolution's mentions. One that is undecided follows its best antecedent. */
  get entities(): readonly string[] {
    if (this.known) return this.known;
    const { antecedents, numbers } = this.resolution;
    const entities: string[] = [];
    for (let at = 0; at < numbers.length; at++) {
      const antecedent = antecedents[at * OPTIONS_KEPT];
      entities.push(this.decided[at] ?? (antecedent === NEW_ENTITY ? entityId(numbers[at]) : entities[antecedent]));
    }
    return (this.known = entities);
  }

  get unusedEntity(): string {
    return entityId(this.unusedNumber);
  }

  /** For a new bracket. `head` counts from the mention's first word. */
  partsFor(entity: string, type: string, head: number): string[] {
    return this.resolution.hasHeadPart ? [entity, type, String(head + 1)] : [entity, type];
  }

  learn(sentence: Sentence): void {
    const mentions = mentionsOf(sentence.words) ?? [];
    while (mentions.some((mention) => entityOf(mention) === this.unusedEntity)) this.unusedNumber++;
    for (const { at, ...extent } of this.storedIn(sentence)) {
      const mention = mentions.find((each) => isSameExtent(each, extent));
      const entity = mention && entityOf(mention);
      if (entity !== this.decided[at]) [this.decided[at], this.known] = [entity, undefined];
    }
  }

  documentOf(sentence: Sentence, surroundings: Surroundings): number | undefined {
    return this.resolution.documents[this.places.indexOf(sentence, surroundings)];
  }

  knows(sentence: Sentence, surroundings: Surroundings): boolean {
    return this.documentOf(sentence, surroundings) !== undefined;
  }

  /** In text order. Undefined if the sentence's brackets do not pair up. */
  shownIn(sentence: Sentence, surroundings: Surroundings): Shown[] | undefined {
    const marked = mentionsOf(sentence.words);
    if (!marked) return undefined;
    const shown = marked.flatMap((mention): Shown[] => {
      const entity = entityOf(mention);
      return entity === undefined ? [] : [{ ...mention, entity, options: [] }];
    });
    const open = marked.filter((mention) => entityOf(mention) === undefined);
    const wasFilled = sentence.words.some(({ automatic }) => automatic?.entity !== undefined);
    for (const { at, ...extent } of this.storedIn(sentence, surroundings)) {
      const waiting = open.findIndex((mention) => isSameExtent(mention, extent));
      const isProposed =
        !wasFilled &&
        this.resolution.proposals[at] > 0 &&
        [extent.first, extent.last].every((word) => decision(sentence, word, "entity") === undefined) &&
        !marked.some((mention) => crosses(mention, extent) || isSameExtent(mention, extent)) &&
        !isExtentRejected(sentence, extent);
      const options =
        waiting >= 0 ? this.optionsFor(at, open.splice(waiting, 1)[0]) : isProposed ? this.optionsFor(at) : [];
      if (options.length > 0) shown.push({ ...options[0].mention, entity: options[0].mention.parts[0], options });
    }
    return shown.sort(inTextOrder);
  }

  /** All the mentions of these sentences, in text order. */
  placedIn(neighbours: readonly Neighbour[]): Placed[] {
    return neighbours.flatMap(({ offset, sentence, surroundings }) =>
      (this.shownIn(sentence, surroundings) ?? []).map((shown) => ({ ...shown, offset, sentence, surroundings })),
    );
  }

  /** One entity's mentions. Most sentences have none, and are passed over without reading their brackets. */
  mentionsOf(entity: string, neighbours: readonly Neighbour[]): Placed[] {
    const {
      entities,
      resolution: { starts },
    } = this;
    const mayHold = ({ sentence, surroundings }: Neighbour): boolean => {
      const index = this.places.indexOf(sentence, surroundings);
      for (let at = starts[index]; at < starts[index + 1]; at++) if (entities[at] === entity) return true;
      return sentence.words.some((word) => filledValue(word, "entity")?.includes(entity));
    };
    return this.placedIn(neighbours.filter(mayHold)).filter((mention) => mention.entity === entity);
  }

  /** The resolution's mentions in this sentence. */
  storedIn(sentence: Sentence, surroundings?: Surroundings): { at: number; first: number; last: number }[] {
    const { starts, firsts, lasts } = this.resolution;
    const index = this.places.indexOf(sentence, surroundings);
    return Array.from({ length: index < 0 ? 0 : starts[index + 1] - starts[index] }, (_, step) => {
      const at = starts[index] + step;
      return { at, first: firsts[at], last: lasts[at] };
    });
  }

  private optionsFor(at: number, marked?: Mention): Option[] {
    const { antecedents, chances, firsts, lasts, heads, numbers, proposals, texts, types } = this.resolution;
    const options: Option[] = [];
    for (let slot = at * OPTIONS_KEPT; slot < (at + 1) * OPTIONS_KEPT && chances[slot] > 0; slot++) {
      const antecedent = antecedents[slot];
      const entity = antecedent === NEW_ENTITY ? entityId(numbers[at]) : this.entities[antecedent];
      const parts = this.partsFor(entity, types[antecedent === NEW_ENTITY ? at : antecedent], heads[at] - firsts[at]);
      const mention = marked ? withEntity(marked, entity) : { parts, first: firsts[at], last: lasts[at] };
      options.push({ mention, probability: chances[slot] * (proposals[at] || 1), antecedent: texts[antecedent] });
    }
    return options;
  }
}
