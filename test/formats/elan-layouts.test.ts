import { expect, test } from "vitest";
import { translationsOf } from "../../server/src/corpus/translations.ts";
import { Document } from "../../server/src/formats/document.ts";
import { Notes } from "../../server/src/formats/exchange/converter.ts";
import { igt } from "../../server/src/formats/exchange/editable.ts";
import { eaf } from "../../server/src/formats/exchange/elan/eaf.ts";
import { synchronize } from "../../server/src/formats/exchange/synchronize.ts";
import { interlinear } from "../../server/src/formats/interlinear/interlinear.ts";
import { read, write } from "../exchange/support.ts";
import { recording, type TierOutline } from "./recording.ts";

const [TEXT, WORDS, MORPHS, GLOSSES, FREE] = [
  ["sulim karet", "ewa"],
  ["sulim|karet", "ewa"],
  ["suli|-m", "kar|-et", "ewa"],
  ["bird", "PL", "sing", "PRS", "alas"],
  ["Birds sing.", "Alas."],
];
const REFS = ["story.001", "story.002"];

/** The tiers that programs and archives lay out. */
const ANALYSED: Record<string, TierOutline[]> = {
  "ELAN's import from Toolbox": [
    ["ref@unknown", "ref", "", "top", ...REFS],
    ["tx@unknown", "tx", "ref@unknown", "parts", ...WORDS],
    ["mb@unknown", "mb", "tx@unknown", "parts", ...MORPHS],
    ["ge@unknown", "ge", "mb@unknown", "label", ...GLOSSES],
    ["ft@unknown", "ft", "ref@unknown", "label", ...FREE],
  ],
  "ELAN's import from FLEx": [
    ["interlinear-text-title-en", "title", "", "top", "The birds"],
    ["A_phrase-segnum-en", "phrase", "", "top", "1", "2"],
    ["A_phrase-lit-en", "phrase-item", "A_phrase-segnum-en", "label", "bird sing", "oh"],
    ["A_phrase-gls-en", "phrase-item", "A_phrase-segnum-en", "label", ...FREE],
    ["A_word-txt-abc", "word", "A_phrase-segnum-en", "parts", ...WORDS],
    ["A_morph-txt-abc", "morph", "A_word-txt-abc", "parts", ...MORPHS],
    ["A_morph-type", "morph-item", "A_morph-txt-abc", "label", "stem", "suffix", "stem", "suffix", "stem"],
    ["A_morph-gls-en", "morph-item", "A_morph-txt-abc", "label", ...GLOSSES],
  ],
  "ELAN-CorpA": [
    ["ref@SP", "ref", "", "top", ...REFS],
    ["tx@SP", "tx", "ref@SP", "label", ...TEXT],
    ["mot@SP", "mot", "tx@SP", "parts", ...WORDS],
    ["mb@SP", "mb", "mot@SP", "parts", ...MORPHS],
    ["ge@SP", "ge", "mb@SP", "label", ...GLOSSES],
    ["ft@SP", "ft", "ref@SP", "label", ...FREE],
  ],
  "words with times, and pauses": [
    ["ref@A", "ref", "", "top", "0001_story", "<p:>", "0002_story"],
    ["tx@A", "tx", "ref@A", "label", TEXT[0], "<p:>", TEXT[1]],
    ["ft@A", "ft", "ref@A", "label", FREE[0], "<p:>", FREE[1]],
    ["wd@A", "wd", "ref@A", "timed", "sulim|<p:>|karet", "<p:>", "ewa"],
    ["mb@A", "mb", "wd@A", "timed", MORPHS[0], "<p:>", MORPHS[1], "<p:>", MORPHS[2]],
    ["gl@A", "gl", "mb@A", "label", "bird", "PL", "<p:>", "sing", "PRS", "<p:>", "alas"],
  ],
  "a word's split and gloss each written whole": [
    ["Transcription", "utterance", "", "top", ...TEXT],
    ["Words", "parts", "Transcription", "parts", ...WORDS],
    ["Morphemes", "label", "Words", "label", "suli-m", "kar-et", "ewa"],
    ["Gloss", "label", "Words", "label", "bird-PL", "sing-PRS", "alas"],
    ["Translation", "label", "Transcription", "label", ...FREE],
  ],
  "morphemes and glosses typed as lines": [
    ["Transcription", "default-lt", "", "top", ...TEXT],
    ["Morphemes", "label", "Transcription", "label", "suli-m kar-et", "ewa"],
    ["Gloss", "label", "Transcription", "label", "bird-PL sing-PRS", "alas"],
    ["Translation", "label", "Transcription", "label", ...FREE],
  ],
  "tiers that are all independent": [
    ["Transcription", "default-lt", "", "top", ...TEXT],
    ["Morphemes", "default-lt", "", "top", "suli-m kar-et", "ewa"],
    ["Gloss", "default-lt", "", "top", "bird-PL sing-PRS", "alas"],
    ["Translation", "default-lt", "", "top", ...FREE],
  ],
};

const RAW: Record<string, TierOutline[]> = {
  SayMore: [
    ["Transcription", "Transcription", "", "top", TEXT[0], "%ignore%", TEXT[1]],
    ["Phrase Free Translation", "Translation", "Transcription", "label", FREE[0], "", FREE[1]],
  ],
  "a template whose lower tiers are empty": ANALYSED["ELAN-CorpA"].map((tier, at) =>
    at >= 2 && at <= 4 ? [tier[0], tier[1], tier[2], tier[3]] : tier,
  ),
  "a tier for each speaker": [
    ["default", "default-lt", "", "top"],
    ["Maria", "default-lt", "", "top", ...TEXT],
    ["Maria Spanish", "translation", "Maria", "label", ...FREE],
  ],
  "names with ELAN's default type": [
    ["Phonetic", "default-lt", "", "top", "sulĩ kaɾet", "ewə"],
    ["Orthography", "default-lt", "", "top", ...TEXT],
    ["English", "default-lt", "", "top", ...FREE],
    ["Notes", "default-lt", "", "top", "a dog barks", "laughs"],
  ],
};

function shown(file: string) {
  return read("a.eaf", file).map((sentence) => [
    sentence.words.map(({ form, values }) => [form, values.mseg ?? [], values.mgloss ?? []].flat().join("/")).join(" "),
    translationsOf(sentence)[0]?.text,
  ]);
}

function writtenBack(source: string, edit: (corpus: string) => string) {
  const base = write(read("a.eaf", source), "igt").text;
  const link = { corpus: new Document(interlinear, edit(base)), corpusFormat: igt, source, sourceFormat: eaf, base };
  return synchronize(link, { writesBack: true }, { file: "a.eaf", notes: new Notes() }).source;
}

test.each(Object.keys(ANALYSED))("%s: read, and a changed gloss goes back to its tier", (name) => {
  const source = recording(ANALYSED[name]);
  const expected = (gloss: string) => [
    [`sulim/suli-m/bird-PL karet/kar-et/${gloss}-PRS`, FREE[0]],
    ["ewa/ewa/alas", FREE[1]],
  ];
  expect(shown(source)).toEqual(expected("sing"));
  const revised = writtenBack(source, (corpus) => corpus.replace("sing-PRS", "call-PRS"));
  expect(shown(revised)).toEqual(expected("call"));
  expect(revised.match(/<(TIER|ANNOTATION)[ >]/g)).toEqual(source.match(/<(TIER|ANNOTATION)[ >]/g));
});

test.each(Object.keys(RAW))("%s: read, and new glosses go back", (name) => {
  const source = recording(RAW[name]);
  expect(shown(source)).toEqual([0, 1].map((at) => [TEXT[at], FREE[at]]));
  const revised = writtenBack(source, (corpus) => corpus.replace("\\t sulim karet", "$&\n\\m suli-m _\n\\g bird-PL _"));
  expect(shown(revised).map(([words]) => words)).toEqual(["sulim/suli-m/bird-PL karet", "ewa"]);
});

test.each([
  [MORPHS, ["bird", "-PL", "sing", "-PRS", "alas"], "ew -a oh -VOC"],
  [["suli|m", "kar|et", "ewa"], GLOSSES, "ew a oh VOC"],
])("a new affix gets a hyphen only in the tiers that write one: %#", (morphs, glosses, written) => {
  const source = recording([
    ["tx", "tx", "", "top", ...TEXT],
    ["word", "word", "tx", "parts", ...WORDS],
    ["mb", "mb", "word", "parts", ...morphs],
    ["ge", "ge", "mb", "label", ...glosses],
  ]);
  const revised = writtenBack(source, (corpus) => corpus.replace("\\m ewa\n\\g alas", "\\m ew-a\n\\g oh-VOC"));
  expect(revised.match(/(?<=>)(ew|-?a|oh|-?VOC)(?=<)/g)?.join(" ")).toBe(written);
});

test("a gloss with a space gets its space back wherever it is used", () => {
  const source = recording(ANALYSED["ELAN-CorpA"]).replace(">sing<", ">to sing<");
  const revised = writtenBack(source, (corpus) => corpus.replace("alas", "to_sing"));
  expect(revised.match(/to.sing/g)).toEqual(["to sing", "to sing"]);
});
