import { Random } from "../../server/src/models/math/random.ts";

/** Sentences of random words. Every so often one follows the next template, with random words for each `_`. */
export function linesWith(templates: string[], count = 600, every = 10) {
  const random = new Random(1);
  const noise = () => Array.from({ length: 1 + random.below(3) }, () => `w${random.below(400)}`).join(" ");
  return Array.from({ length: count }, (_, nth) => {
    const template = nth % every === 0 ? templates[(nth / every) % templates.length] : "_ _";
    return `_ ${template} _`.replace(/_/g, noise);
  });
}

/** Word for word, with `t` for `w`. */
export function translated(line: string) {
  return line.replaceAll("w", "t").replace("tsy", "no").replace("intsony", "more");
}

/** A `.cupt` file from lines of `form/lemma/TAG/code/head`, whose later parts may be left out. */
export function cupt(lines: string[], otherCode = "_") {
  const header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n";
  const row = (word: string, at: number) => {
    const [form, lemma, tag, code, head] = word.split("/");
    return `${[at + 1, form, lemma || "_", tag || "_", "_", "_", head || "_", "_", "_", "_", code || otherCode].join("\t")}\n`;
  };
  return header + lines.map((line) => `${line.split(" ").map(row).join("")}\n`).join("");
}
