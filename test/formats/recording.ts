/** Builds an ELAN file from an outline of its tiers. */

/**
 * `link` is how the tier stands to its parent. A value is the text under each of the parent's annotations, or of each
 * utterance in a top tier; `|` parts the annotations of a subdivision.
 */
export type TierOutline = readonly [
  id: string,
  type: string,
  parent: string,
  link: keyof typeof LINKS,
  ...values: string[],
];

const LINKS = {
  top: "",
  label: "Symbolic_Association",
  parts: "Symbolic_Subdivision",
  timed: "Time_Subdivision",
  within: "Included_In",
};

export function recording(outlines: readonly TierOutline[]): string {
  const made = new Map<string, { id: string; start: number; end: number }[]>();
  const slots = new Set<number>();
  let count = 0;
  const tiers = outlines.map(([tier, type, parent, link, ...values]) => {
    const annotations = values.flatMap((value, at) => {
      const above = made.get(parent)?.[at] ?? { id: "", start: 7200 * at, end: 7200 * at + 3600 };
      const parts = value === "" && link !== "top" ? [] : value.split("|");
      const step = (above.end - above.start) / parts.length;
      return parts.map((text, nth) => {
        const [id, start, end] = [`a${++count}`, above.start + nth * step, above.start + (nth + 1) * step];
        const previous = nth > 0 ? ` PREVIOUS_ANNOTATION="a${count - 1}"` : "";
        const [name, place] = LINKS[link].startsWith("Symbolic")
          ? ["REF_ANNOTATION", `ANNOTATION_REF="${above.id}"${previous}`]
          : ["ALIGNABLE_ANNOTATION", `TIME_SLOT_REF1="ts${start}" TIME_SLOT_REF2="ts${end}"`];
        slots.add(start).add(end);
        const content = `<ANNOTATION_VALUE>${text.replaceAll("<", "&lt;")}</ANNOTATION_VALUE>`;
        return {
          id,
          start,
          end,
          xml: `<ANNOTATION><${name} ANNOTATION_ID="${id}" ${place}>${content}</${name}></ANNOTATION>`,
        };
      });
    });
    made.set(tier, annotations);
    const attributes = `TIER_ID="${tier}" LINGUISTIC_TYPE_REF="${type}"${parent && ` PARENT_REF="${parent}"`}`;
    return `<TIER ${attributes}>\n${annotations.map(({ xml }) => xml).join("\n")}</TIER>`;
  });
  const types = new Map(outlines.map(([, type, , link]) => [type, LINKS[link] && ` CONSTRAINTS="${LINKS[link]}"`]));
  return [
    "<ANNOTATION_DOCUMENT><HEADER/><TIME_ORDER>",
    ...[...slots].map((time) => `<TIME_SLOT TIME_SLOT_ID="ts${time}" TIME_VALUE="${time}"/>`),
    "</TIME_ORDER>",
    ...tiers,
    ...[...types].map(([type, constraint]) => `<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="${type}"${constraint}/>`),
    "</ANNOTATION_DOCUMENT>",
  ].join("\n");
}
