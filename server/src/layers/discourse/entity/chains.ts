/** The entities as the editor sees them: a refit's links, and over them the decisions made since. */
import { entityOf, inTextOrder, mentionsOf, withEntity, type Mention } from "../../../corpus/mentions.ts";
import { decision } from "../../../corpus/fields.ts";
import type { Sentence } from "../../../corpus/sentence.ts";
import type { Surroundings } from "../../layer.ts";
import { documentAround, Places } from "../documents.ts";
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

export interface Placed extends Shown {
  readonly offset: number;
  readonly sentence: Sentence;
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

  /** The mentions of the sentence's document, in text order. */
  around(sentence: Sentence, surroundings: Surroundings, reach = REACH): Placed[] {
    return documentAround(sentence, surroundings, reach).flatMap(({ offset, sentence: other, surroundings: its }) =>
      (this.shownIn(other, its) ?? []).map((shown) => ({ ...shown, offset, sentence: other })),
    );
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
      const parts = [entity, types[antecedent] || types[at], String(heads[at] - firsts[at] + 1)];
      const mention = marked ? withEntity(marked, entity) : { parts, first: firsts[at], last: lasts[at] };
      options.push({ mention, probability: chances[slot] * (proposals[at] || 1), antecedent: texts[antecedent] });
    }
    return options;
  }
}
