/** An ELAN file's tiers and annotations as a graph that can be read and changed. */
import { InputError } from "../../../corpus/problem.ts";
import { firstReached } from "../../../corpus/sorted.ts";
import { oneLine } from "../sentences.ts";
import { find, textIn, type XmlElement } from "../xml.ts";

export const ASSOCIATION = "Symbolic_Association";
export const SUBDIVISION = "Symbolic_Subdivision";

export interface Tier {
  readonly id: string;
  readonly type: string;
  /** How its annotations relate to its parent's; absent in a top tier. */
  readonly constraint?: string;
  readonly element: XmlElement;
  parent?: Tier;
  readonly children: Tier[];
  annotations: Annotation[];
  /** Its annotations under each of the parent tier's, in order. */
  readonly byParent: Map<Annotation, Annotation[]>;
}

export interface Annotation {
  readonly tier: Tier;
  /** The `ALIGNABLE_ANNOTATION` or `REF_ANNOTATION`. */
  readonly element: XmlElement;
  parent?: Annotation;
  /** In milliseconds. A boundary that was never aligned has the time of the one before it. */
  start?: number;
  end?: number;
}

export function idOf({ element }: Annotation): string {
  return element.attributes.ANNOTATION_ID ?? "";
}

/** How SayMore marks a stretch that is not to be transcribed, and forced aligners a pause. */
const NO_SPEECH = /^(%ignore%|%junk%|<p:>)$/;

export function valueOf(annotation: Annotation | undefined): string {
  return annotation ? oneLine(textIn(annotation.element)).replace(NO_SPEECH, "") : "";
}

export function isSymbolic({ constraint }: Tier): boolean {
  return constraint === ASSOCIATION || constraint === SUBDIVISION;
}

/** The tier itself, and then the tiers above it. */
export function lineage(tier: Tier): Tier[] {
  const tiers = [tier];
  for (let above = tier.parent; above; above = above.parent) tiers.push(above);
  return tiers;
}

export function timed(annotation: Annotation): Annotation {
  return annotation.start === undefined && annotation.parent ? timed(annotation.parent) : annotation;
}

/** The last of a tier's annotations that starts by this time. */
function annotationAt({ annotations }: Tier, time: number): Annotation | undefined {
  return annotations[firstReached(annotations, (annotation) => timed(annotation).start! > time) - 1];
}

export function childrenOf(parents: readonly Annotation[], tier: Tier): Annotation[] {
  return parents.flatMap((parent) => tier.byParent.get(parent) ?? []);
}

/** The annotations of `tier` that belong to an annotation: below it, or at the same time in a tier of their own. */
export function under(annotation: Annotation, tier: Tier): Annotation[] {
  if (annotation.tier === tier) return [annotation];
  if (tier.parent === annotation.tier) return tier.byParent.get(annotation) ?? [];
  if (tier.parent) return childrenOf(under(annotation, tier.parent), tier);
  if (lineage(annotation.tier).includes(tier)) return annotation.parent ? under(annotation.parent, tier) : [];
  const { start = 0, end = 0 } = timed(annotation);
  const found = annotationAt(tier, (start + end) / 2);
  return found && found.end! > (start + end) / 2 ? [found] : [];
}

const SAME_TIME_MILLISECONDS = 50;

/** Whether most annotations of one top tier start and end with one of another tier's. */
export function keepsTimeWith(tier: Tier, other: Tier): boolean {
  const isNear = (a = 0, b = 0): boolean => Math.abs(a - b) <= SAME_TIME_MILLISECONDS;
  const matched = tier.annotations.filter(({ start = 0, end = 0 }) => {
    const found = annotationAt(other, (start + end) / 2);
    return found && isNear(timed(found).start, start) && isNear(timed(found).end, end);
  });
  return !tier.parent && matched.length > tier.annotations.length / 2;
}

/** Puts items that name the one before them into that order. */
function inChains<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown,
  previousOf: (item: Item) => unknown,
): Item[] {
  if (items.every((item) => previousOf(item) === undefined)) return [...items];
  const keys = new Set(items.map(keyOf));
  const following = new Map(items.map((item) => [previousOf(item), item]));
  const ordered = new Set<Item>();
  for (const first of [...items.filter((item) => !keys.has(previousOf(item))), ...items]) {
    for (let item: Item | undefined = first; item && !ordered.has(item); item = following.get(keyOf(item)))
      ordered.add(item);
  }
  return [...ordered];
}

function adopt(parent: Annotation, child: Annotation): void {
  child.parent = parent;
  if (!child.tier.byParent.get(parent)?.push(child)) child.tier.byParent.set(parent, [child]);
}

function linkByTime(tier: Tier, times: ReadonlyMap<string | undefined, number | undefined>): void {
  const [from, to] = ["TIME_SLOT_REF1", "TIME_SLOT_REF2"].map(
    (name) => (annotation: Annotation) => annotation.element.attributes[name],
  );
  const parentAtSlot = new Map(tier.parent?.annotations.map((annotation) => [from(annotation), annotation]));
  const chained = inChains(tier.annotations, to, from);
  chained.forEach((annotation, at) => {
    const sharing = parentAtSlot.get(from(annotation));
    const [start, previous] = [times.get(from(annotation)), chained[at - 1]];
    annotation.start = start ?? sharing?.start ?? previous?.start ?? 0;
    annotation.end = times.get(to(annotation)) ?? annotation.start;
    annotation.parent =
      sharing ?? (start === undefined ? previous?.parent : tier.parent && annotationAt(tier.parent, start));
  });
  tier.annotations = chained.sort((a, b) => a.start! - b.start!);
  for (const annotation of tier.annotations) if (annotation.parent) adopt(annotation.parent, annotation);
}

function linkByReference(tier: Tier, parentTier: Tier, file: string): void {
  const parents = new Map(parentTier.annotations.map((annotation) => [idOf(annotation), annotation]));
  for (const annotation of inChains(tier.annotations, idOf, ({ element }) => element.attributes.PREVIOUS_ANNOTATION)) {
    const { attributes, line } = annotation.element;
    const parent = parents.get(attributes.ANNOTATION_REF ?? "");
    if (!parent)
      throw new InputError(
        `the annotation ${idOf(annotation)} refers to ${attributes.ANNOTATION_REF}, which is not in the tier ${parentTier.id}`,
        file,
        line,
      );
    adopt(parent, annotation);
  }
  tier.annotations = childrenOf(parentTier.annotations, tier);
}

const DEEPEST_TIER = 50;
const MOST_TIERS = 500;

/** The tiers in the order of the file. */
export function readTiers(root: XmlElement, file: string): Tier[] {
  const constraints = new Map(
    find(root, "LINGUISTIC_TYPE").map(({ attributes }) => [attributes.LINGUISTIC_TYPE_ID, attributes.CONSTRAINTS]),
  );
  const slots = find(root, "TIME_ORDER", "TIME_SLOT");
  const times = new Map(
    slots.map(({ attributes: { TIME_SLOT_ID: id, TIME_VALUE: time } }) => [id, time ? Number(time) : undefined]),
  );
  const elements = find(root, "TIER");
  if (elements.length > MOST_TIERS)
    throw new InputError(`this is over the limit of ${MOST_TIERS} tiers`, file, elements[MOST_TIERS].line);
  const tiers = elements.map((element): Tier => {
    const { TIER_ID: id = "", LINGUISTIC_TYPE_REF: type = "" } = element.attributes;
    const tier: Tier = {
      id,
      type,
      constraint: constraints.get(type),
      element,
      children: [],
      annotations: [],
      byParent: new Map(),
    };
    tier.annotations = find(element, "ANNOTATION", "*").map((own) => ({ tier, element: own }));
    return tier;
  });
  const linked = new Set<Tier>();
  const link = (tier: Tier, depth: number): void => {
    linked.add(tier);
    if (tier.parent && tier.annotations[0]?.element.name === "REF_ANNOTATION") linkByReference(tier, tier.parent, file);
    else linkByTime(tier, times);
    for (const child of depth < DEEPEST_TIER
      ? tiers.filter(({ element }) => element.attributes.PARENT_REF === tier.id)
      : []) {
      child.parent = tier;
      tier.children.push(child);
      link(child, depth + 1);
    }
  };
  const repeated = tiers.find((tier, at) => tiers.findIndex(({ id }) => id === tier.id) < at);
  if (repeated) throw new InputError(`there are two tiers named ${repeated.id}`, file, repeated.element.line);
  for (const tier of tiers) if (!tier.element.attributes.PARENT_REF) link(tier, 1);
  const orphan = tiers.find((tier) => !linked.has(tier));
  if (orphan)
    throw new InputError(
      `the tier ${orphan.id} does not lead to a top tier within ${DEEPEST_TIER} parents`,
      file,
      orphan.element.line,
    );
  return tiers;
}
