/** What the nesting, times and values of tiers say about them, whatever their names. */
import { ASSOCIATION, keepsTimeWith, lineage, valueOf, type Tier } from "./graph.ts";

/** The nearest tier, from this one up, that does more than label its parent's annotations. */
export function unitOf(tier: Tier): Tier {
  return lineage(tier).find(({ constraint, parent }) => constraint !== ASSOCIATION || !parent)!;
}

export function labelsOf(unit: Tier): Tier[] {
  return unit.children.flatMap((child) => (child.constraint === ASSOCIATION ? [child, ...labelsOf(child)] : []));
}

export function divisionsOf(unit: Tier): Tier[] {
  return [unit, ...labelsOf(unit)].flatMap(({ children }) =>
    children.filter(({ constraint }) => constraint !== ASSOCIATION),
  );
}

export function mostly(tier: Tier, test: (value: string) => boolean): boolean {
  const values = tier.annotations.map(valueOf).filter(Boolean);
  return values.filter(test).length > values.length / 2;
}

export function spellsParent(tier: Tier): boolean {
  const spelled = tier.annotations.filter(
    (annotation) =>
      valueOf(annotation) &&
      valueOf(annotation.parent)
        .split(/[\s.,]+/)
        .includes(valueOf(annotation)),
  );
  return spelled.length > tier.annotations.length / 2;
}

export function speakerOf({ element, id }: Tier): string {
  return element.attributes.PARTICIPANT || (/(?<=@).+|^\p{Lu}\d?(?=[-_]..)/u.exec(id)?.[0] ?? "");
}

export function isBeside(tier: Tier, unit: Tier): boolean {
  return speakerOf(tier) === speakerOf(unit) && keepsTimeWith(tier, unit);
}
