import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../server/src/corpus/problem.ts";
import type { Sentence } from "../../server/src/corpus/sentence.ts";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { CONVERTERS, converterFor, converterNamed } from "../../server/src/formats/exchange/converters.ts";
import { readLexicon } from "../../server/src/formats/exchange/read-lexicon.ts";
import { parseXml } from "../../server/src/formats/exchange/xml.ts";
import { splitLines } from "../../server/src/formats/lines.ts";
import { splitSentences } from "../../server/src/formats/plain/split.ts";
import { readCognateTable } from "../../server/src/formats/resources/cognate-table.ts";
import { readDictionary } from "../../server/src/formats/resources/dictionary.ts";
import { readPrototypes } from "../../server/src/formats/resources/prototypes.ts";
import { readTagDictionary } from "../../server/src/formats/resources/tag-dictionary.ts";
import { readTagMap } from "../../server/src/formats/resources/tag-map.ts";
import { readSplits, readWordList } from "../../server/src/formats/word-lists.ts";
import { read, write } from "../exchange/support.ts";

const RUNS = { seed: 1, numRuns: 60 };
const STORY = read(
  "a.igt",
  "\\ref s1\n\\t sulim karet .\n\\m suli-m kar=et _\n\\g bird-PL sing=PRS _\n\\p NOUN VERB PUNCT\n\\l Birds sing.\n\n\\t ewa\n\\text_fr Hélas\n",
);
const PIECES = [
  ..."\n\r\t \"',;|#=-~<>&/\\()[]_*01𞤀\u0301\u00a0\u2028\u0001",
  "",
  "\n\n",
  "constructor",
  "__proto__",
  "\\t ",
  "\\ref ",
  "-1",
  "9e99",
];

/** A few slips: a piece typed over a character or a word, or a line dropped, doubled or moved. */
function mutationsOf(sample: string) {
  const place = fc.noBias(fc.nat(1e6));
  const slip = fc.tuple(fc.nat(4), place, place, fc.constantFrom(...PIECES));
  return fc.array(slip, { minLength: 1, maxLength: 3 }).map((slips) =>
    slips.reduce((text, [kind, from, to, piece]) => {
      const parts = text.split([/(?:)/u, /(?:)/u, /\b/, /^/m, /^/m][kind]);
      const at = from % parts.length;
      if (kind < 3) return parts.toSpliced(at, Math.min(kind, 1), piece).join("");
      return (kind === 3 ? parts : parts.toSpliced(at, 1))
        .toSpliced(to % parts.length, 0, to % 3 ? parts[at] : "")
        .join("");
    }, sample),
  );
}

/** The result, or nothing after a refusal that names the file, and a line of it unless the whole file is at fault. */
function outcomeOf<Result>(text: string, reading: () => Result) {
  try {
    return reading();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [, line] = /^f(?::(\d+))?: \S/.exec(error.message)!;
    if (line) expect(Number(line)).toBeLessThanOrEqual(splitLines(text).length + 1);
    else expect(error.message).toMatch(/no (sentence|entries|text in|tier looks)|has none|needs a row|do not tell/);
    return undefined;
  }
}

const letters = (sentences: readonly Sentence[]) =>
  sentences
    .flatMap(({ words }) => words.map(({ form }) => form))
    .join("")
    .replace(/[^\p{L}\p{N}]/gu, "");

const SAMPLES: (readonly [format: string, text: string])[] = [
  ...CONVERTERS.flatMap(({ name, read, writer }) => (read && writer ? [[name, write(STORY, name).text] as const] : [])),
  ["toolbox-lexicon", "\\lx suli\n\\hm 2\n\\ps n\n\\ge bird; fowl\n\n\\lx -em\n\\a -m\n\\ge PL\n"],
  ["csv", "Sentence,Word,Gloss,Speaker\n1,ni,1SG,A\n1,ka,go,A\n2,su,dog,B\n"],
];
const WRITTEN = CONVERTERS.filter(({ writer }) => writer);
/** These must give back every word's letters. */
const WHOLE = ["conllu", "igt", "toolbox", "eaf", "flextext", "csv", "tsv"];

test.each(SAMPLES)("a damaged %s file is refused, or is read and can be written in any format", (format, sample) => {
  const property = fc.property(mutationsOf(sample), fc.noBias(fc.constantFrom(...WRITTEN)), (text, target) => {
    outcomeOf(text, () => converterFor("f", text));
    const sentences = outcomeOf(text, () => converterNamed(format)!.read!(text, { file: "f", notes: new Notes() }));
    if (!sentences?.length) return;
    expect(sentences.every(({ words }) => words.length > 0 && words.every(({ form }) => form !== ""))).toBe(true);
    const written = write(sentences, target.name, true).text;
    const root = /^(?:<\?xml.*\n)?<(\w+)/.exec(written)?.[1];
    if (root && ["eaf", "flextext", "lift", "tmx", "svg"].includes(target.name)) parseXml(written, "written", root);
    if (WHOLE.includes(target.name))
      expect([...letters(target.read!(written, { file: "written", notes: new Notes() }))].sort()).toEqual(
        [...letters(sentences)].sort(),
      );
  });
  fc.assert(property, RUNS);
});

test.each([
  ["dictionary", readDictionary, 'word,translation\nperro,"dog, hound"\ngato,cat\n'],
  ["lexicon", readLexicon, "form\tgloss\tpos\tvariants\thm\n-ta\tPL\tnum\t-t\t1\nkola\tdog; cur\tn\n"],
  ["tag map", readTagMap, "NN\tNOUN\n,\tPUNCT\n"],
  ["tag dictionary", readTagDictionary, "walk;NOUN VERB\nthe;DET\n"],
  ["list of prototypes", readPrototypes, "NOUN   dog, cat\nVERB   run\n"],
  ["word list", readWordList, "12 cats\n3 dogs\n"],
  ["list of splits", readSplits, "cats\tcat s\nwalked\twalk-ed\n"],
  ["table of cognates", readCognateTable, "gloss\tes\tit\ndog\tperro\tcane\n"],
])("a damaged %s is read or refused", (_, reader, sample) => {
  fc.assert(
    fc.property(mutationsOf(sample), (text) => void outcomeOf(text, () => reader(text, "f"))),
    RUNS,
  );
});

test("the sentences of any plain text hold all its letters, once and in order", () => {
  const property = fc.property(mutationsOf("Dr. Rabe left. “Why?” she said\nand went on.\n\n他來了。Go!"), (text) => {
    const joined = splitSentences(text).sentences.map(({ start, end }) => text.slice(start, end));
    expect(joined.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(property, RUNS);
});
