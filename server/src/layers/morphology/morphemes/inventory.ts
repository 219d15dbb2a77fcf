/** What has been learned of the morphemes, for a hover and for browsing. */
import { hashText } from "../../../corpus/hash.ts";
import { stemOf, writeMorphs, type Morph } from "../../../models/glossing/morph.ts";
import type { Section, Table } from "../../layer.ts";
import { describeChange } from "../wording.ts";
import type { Labelling } from "./analyser.ts";
import { labelsKey, slotsOf } from "./gloss-counts.ts";
import { meaningOf } from "./leipzig.ts";
import { senseName } from "./lexicon.ts";
import type { Memory } from "./memory.ts";

const MOST_SHOWN = 4;
const MOST_FORMS = 12;

function labelsOf({ tally }: Memory, field: string, morph: Morph, most = Infinity): string {
  const key = labelsKey(field, morph);
  return tally
    .answers(key)
    .slice(0, most)
    .map((label) => `${label} ×${tally.count(key, hashText(label))}`)
    .join(", ");
}

function spellingsOf({ grammar }: Memory, morph: Morph): string {
  return grammar
    .spellings(morph)
    .map((piece) => piece || "∅")
    .join(", ");
}

/** One row for each morpheme of a word, once there is anything to say. */
export function morphemeSections(memory: Memory, { split, labels }: Labelling): Section[] {
  const { lexicon } = memory;
  const slots = slotsOf(split.morphs);
  const entryOf = (morph: Morph, at: number): string => {
    const [sense] = lexicon.sensesFitting(morph, labels[at]);
    return sense
      ? `${senseName(sense)} ${[sense.category, `‘${sense.gloss}’`].filter(Boolean).join(" ")}`
      : "not in the lexicon";
  };
  const columns = Object.entries({
    Morpheme: slots.map(({ name }) => name),
    Glossed: slots.map((morph) => labelsOf(memory, "mgloss", morph, MOST_SHOWN)),
    Meaning: labels.map((label) => meaningOf(label) ?? ""),
    Spelt: slots.map((morph) => (spellingsOf(memory, morph) === morph.text ? "" : spellingsOf(memory, morph))),
    Entry: slots.map((morph, at) => (lexicon.entries.length > 0 ? entryOf(morph, at) : "")),
  }).filter(([, cells]) => cells.some(Boolean));
  if (columns.length < 2) return [];
  return [
    {
      table: {
        columns: columns.map(([title]) => title),
        rows: slots.map((_, at) => columns.map(([, cells]) => cells[at])),
      },
    },
  ];
}

/** The decided words that have this word's stem, if there are others. */
export function paradigmSections(memory: Memory, morphs: readonly Morph[]): Section[] {
  const { tally, clues } = memory;
  const stem = stemOf(morphs);
  const key = memory.paradigmKey(stem);
  const rows = tally
    .answers(key)
    .slice(0, MOST_FORMS)
    .map((answer) => {
      const [form, split, gloss] = answer.split("\t");
      return [form, split, gloss, String(tally.count(key, hashText(answer))), String(clues.words?.count(form) ?? "")];
    });
  if (rows.every(([, split]) => split === writeMorphs(morphs))) return [];
  return [
    {
      title: `Paradigm of ${stem.text}`,
      table: { columns: ["Form", "Split", "Gloss", "Decided", "In the corpus"], rows },
    },
  ];
}

export function inventory(memory: Memory): Table[] {
  const { grammar, lexicon } = memory;
  const morphs = grammar.morphemes().sort((a, b) => grammar.uses(b) - grammar.uses(a));
  const columns = ["Morpheme", "Kind", "Words", "Glosses", "Categories", "Spellings"];
  const rowOf = (morph: Morph): (string | number)[] => [
    morph.name,
    morph.role,
    grammar.uses(morph),
    labelsOf(memory, "mgloss", morph),
    labelsOf(memory, "mpos", morph),
    spellingsOf(memory, morph),
  ];
  const missing = lexicon.entries.length > 0 ? morphs.filter((morph) => lexicon.sensesOf(morph).length === 0) : [];
  const alternations = grammar
    .alternations()
    .map(({ isOfStem, change, count }) => [
      describeChange(change),
      `${change.site} of ${isOfStem ? "a stem" : "an affix"}`,
      count,
    ]);
  return [
    { title: "Morphemes", columns, rows: morphs.map(rowOf) },
    { title: "Morphemes that the lexicon lacks", columns, rows: missing.map(rowOf) },
    { title: "Alternations", columns: ["Change", "Where", "Words"], rows: alternations },
  ].filter(({ rows }) => rows.length > 0);
}
