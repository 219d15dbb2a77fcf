/** Changes an ELAN graph, and then brings the XML of the changed tiers up to date. */
import { element, find, isElement, type XmlElement } from "../xml.ts";
import { ASSOCIATION, childrenOf, idOf, under, valueOf, type Annotation, type Tier } from "./graph.ts";

/** The order of the root's children in the schema. */
const SECTIONS = ["LICENSE", "HEADER", "TIME_ORDER", "TIER", "LINGUISTIC_TYPE", "LOCALE", "LANGUAGE", "CONSTRAINT"];
const LAST_ID_PROPERTY = "lastUsedAnnotationId";

export class TierEditor {
  private readonly changed = new Set<Tier>();
  private readonly lastIdProperty: XmlElement | undefined;
  private lastId: number;

  constructor(
    private readonly root: XmlElement,
    private readonly tiers: Tier[],
  ) {
    this.lastIdProperty = find(root, "HEADER", "PROPERTY").find(
      ({ attributes }) => attributes.NAME === LAST_ID_PROPERTY,
    );
    const numbers = tiers.flatMap(({ annotations }) =>
      annotations.map((annotation) => Number(/^a(\d+)$/.exec(idOf(annotation))?.[1] ?? 0)),
    );
    this.lastId = numbers.reduce((a, b) => Math.max(a, b), Number(this.lastIdProperty?.children[0]) || 0);
  }

  /** A tier of the same speaker as its parent, with a linguistic type named after it. */
  addTier(name: string, parent: Tier, constraint: string): Tier {
    const { PARTICIPANT } = parent.element.attributes;
    const speaker = /@.*/.exec(parent.id)?.[0] ?? "";
    const isFree = (id: string): boolean => !this.tiers.some((tier) => tier.id === id);
    const id = [name + speaker, `${name}@${parent.id}`].find(isFree) ?? `${name}@${this.tiers.length}`;
    const declared = (type: string): XmlElement | undefined =>
      find(this.root, "LINGUISTIC_TYPE").find(({ attributes }) => attributes.LINGUISTIC_TYPE_ID === type);
    const type =
      (declared(name)?.attributes.CONSTRAINTS ?? "") === constraint || !declared(name)
        ? name
        : `${name} (${constraint})`;
    if (!declared(type))
      this.addSection("LINGUISTIC_TYPE", {
        CONSTRAINTS: constraint,
        GRAPHIC_REFERENCES: "false",
        LINGUISTIC_TYPE_ID: type,
        TIME_ALIGNABLE: "false",
      });
    if (!find(this.root, "CONSTRAINT").some(({ attributes }) => attributes.STEREOTYPE === constraint))
      this.addSection("CONSTRAINT", { STEREOTYPE: constraint });
    const own = this.addSection("TIER", { LINGUISTIC_TYPE_REF: type, PARENT_REF: parent.id, PARTICIPANT, TIER_ID: id });
    const tier = { id, type, constraint, element: own, parent, children: [], annotations: [], byParent: new Map() };
    parent.children.push(tier);
    this.tiers.push(tier);
    return tier;
  }

  /** A new annotation, which `setChildren` puts in its place. */
  create(tier: Tier, parent: Annotation): Annotation {
    const attributes = { ANNOTATION_ID: `a${++this.lastId}`, ANNOTATION_REF: idOf(parent) };
    return {
      tier,
      parent,
      element: element("REF_ANNOTATION", attributes, element("ANNOTATION_VALUE")),
    };
  }

  /** An annotation that is left out goes with all that is below it. */
  setChildren(parent: Annotation, tier: Tier, children: Annotation[]): void {
    children.forEach(
      (child, at) => (child.element.attributes.PREVIOUS_ANNOTATION = at > 0 ? idOf(children[at - 1]) : undefined),
    );
    tier.byParent.set(parent, children);
    this.changed.add(tier);
  }

  /** The annotation of `tier` that belongs to `owner`, made if need be. None can be made in a tier with its own times. */
  ensure(owner: Annotation, tier: Tier): Annotation | undefined {
    const [existing] = under(owner, tier);
    const parent =
      existing || !tier.constraint?.startsWith("Symbolic") ? undefined : tier.parent && this.ensure(owner, tier.parent);
    if (parent) this.setChildren(parent, tier, [this.create(tier, parent)]);
    return under(owner, tier)[0];
  }

  /** Returns whether the tier had a place for the value. */
  setValue(owner: Annotation, tier: Tier, value: string | undefined): boolean {
    const annotation = value === undefined ? under(owner, tier)[0] : this.ensure(owner, tier);
    if (!annotation) return value === undefined;
    const isLabel = annotation !== owner && annotation.parent && annotation.element.name === "REF_ANNOTATION";
    const isSpent =
      value === undefined &&
      tier.constraint === ASSOCIATION &&
      tier.children.every((below) => under(annotation, below).length === 0);
    if (isLabel) this.setChildren(annotation.parent!, tier, isSpent ? [] : [annotation]);
    if (valueOf(annotation) === value) return true;
    annotation.element.children = [element("ANNOTATION_VALUE", {}, value ?? "")];
    // It pointed to the old value's entry in a controlled vocabulary.
    annotation.element.attributes.CVE_REF = undefined;
    return true;
  }

  finish(): void {
    const renew = (tier: Tier, isBelowChange: boolean): void => {
      const isChanged = isBelowChange || this.changed.has(tier);
      if (isChanged) {
        tier.annotations = childrenOf(tier.parent!.annotations, tier);
        tier.element.children = tier.annotations.map((annotation) => element("ANNOTATION", {}, annotation.element));
      }
      for (const child of tier.children) renew(child, isChanged);
    };
    for (const tier of this.tiers) if (!tier.parent) renew(tier, false);
    if (this.lastIdProperty && this.changed.size > 0) this.lastIdProperty.children = [String(this.lastId)];
  }

  private addSection(name: string, attributes: XmlElement["attributes"]): XmlElement {
    const earlier = SECTIONS.slice(0, SECTIONS.indexOf(name) + 1);
    const added = element(name, attributes);
    this.root.children.splice(
      this.root.children.findLastIndex((node) => isElement(node) && earlier.includes(node.name)) + 1,
      0,
      added,
    );
    return added;
  }
}
