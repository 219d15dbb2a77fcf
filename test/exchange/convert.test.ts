import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { commentOf, type Sentence } from "../../server/src/corpus/sentence.ts";
import { translationsOf } from "../../server/src/corpus/translations.ts";
import { entryLinker } from "../../server/src/formats/exchange/lexicons.ts";
import { readLexicon } from "../../server/src/formats/exchange/read-lexicon.ts";
import { formsOf } from "../../server/src/formats/exchange/sentences.ts";
import { folderWith, glossator } from "../support/cli.ts";
import { read, roundTrip, write } from "./support.ts";

const STORY = String.raw`\ref s1
\t =ka sulim a&b
\m =ka suli-m a&b
\g =1SG bird-PL 50%_<x>
\l "Birds", she said.
`;
const GUESSED = "\\t sulim\n\\m suli-m\n\\g bird-PL\n\\auto mgloss:bird-PL\n";
const analyses = (sentences: readonly Sentence[]) =>
  sentences.map(({ words }) =>
    words.map(({ form, values, automatic }) => ({
      form,
      ...values,
      ...(automatic && Object.keys(automatic).length > 0 && { automatic }),
    })),
  );

describe("round trips", () => {
  const piece = fc.stringMatching(/^(a|Ŋ|ɔ́|ж|𞤀|&|"|,|'|;|@|\+){1,4}k$/u);
  const word = fc
    .array(fc.tuple(fc.constantFrom("-", "="), piece, piece), { minLength: 1, maxLength: 3 })
    .map((morphs) => {
      const joined = (column: number) => morphs.map((morph, at) => (at > 0 ? morph[0] : "") + morph[column]).join("");
      return { form: morphs.map((morph) => morph[1]).join(""), values: { mseg: joined(1), mgloss: joined(2) } };
    });
  const sentence = fc.record({
    words: fc.array(word, { minLength: 1, maxLength: 4 }),
    comments: piece.map((value) => [{ key: "text_fr", value }]),
  });

  test.each(["conllu", "cupt", "igt", "toolbox", "flextext", "eaf", "csv", "tsv", "cldf"])(
    "%s keeps splits, glosses and translations",
    (format) => {
      const property = fc.property(fc.array(sentence, { minLength: 1, maxLength: 3 }), (sentences) => {
        const back = roundTrip(sentences, format);
        const spelled = back.map((each) => ({
          ...each,
          words: each.words.map((one) => ({ ...one, values: { mseg: one.form, ...one.values } })),
        }));
        expect(analyses(spelled)).toEqual(analyses(sentences));
        expect(back.map((each) => translationsOf(each)[0].text)).toEqual(
          sentences.map(({ comments }) => comments[0].value),
        );
      });
      fc.assert(property, { seed: 1, numRuns: 25 });
    },
  );

  test.each(["conllu", "igt", "toolbox", "flextext", "eaf", "csv"])(
    "%s marks suggestions, and holds them only on request",
    (format) => {
      const sentences = read("a.igt", GUESSED);
      expect(analyses(roundTrip(sentences, format, true))).toEqual([
        [{ form: "sulim", mseg: "suli-m", automatic: { mgloss: "bird-PL" } }],
      ]);
      expect(write(sentences, format).text).not.toContain("bird");
    },
  );

  test.each(["tagged", "labels", "conllx"])("%s keeps tags", (format) => {
    const sentences = read("a.txt", "1/2/NUM cups/NOUN\n#/SYM x/_\n");
    expect(analyses(roundTrip(sentences, format))).toEqual([
      [
        { form: "1/2", upos: "NUM" },
        { form: "cups", upos: "NOUN" },
      ],
      [{ form: "#", upos: "SYM" }, { form: "x" }],
    ]);
  });

  test("TMX keeps the text and each language", () => {
    const sentences = read("a.csv", "text,English,text_fr\na <b> & c,one,un\n");
    expect(roundTrip(sentences, "tmx")[0].comments).toEqual(sentences[0].comments);
  });

  test("ELAN keeps speakers who talk at once, their times and the recording", () => {
    const table = 'text,speaker_id,sent_timecode,sound_url\nyes,Ana,"0, 900",file:///a.wav\nno,Bo,"500, 700",\n';
    const back = roundTrip(read("a.csv", table), "eaf");
    expect(back.map((each) => ["speaker_id", "sent_timecode", "sound_url"].map((key) => commentOf(each, key)))).toEqual(
      [
        ["Ana", "0, 900", "file:///a.wav"],
        ["Bo", "500, 700", undefined],
      ],
    );
  });

  test("word links come in and go out", () => {
    expect(write(read("a.txt", "a b ||| x y z ||| 0-2 1-0 1-1\n"), "pharaoh").text).toBe("0-2 1-0 1-1\n");
    expect(() => read("a.txt", "a ||| x\na b ||| x ||| 0-1\n")).toThrow("a.txt:2: the link 0-1 does not fit");
  });
});

describe("spreadsheets", () => {
  test("a cell that looks like a formula stays text, and comes back unchanged", () => {
    expect(write(read("a.igt", STORY), "csv").text).toContain(",'=1SG bird-PL");
    expect(analyses(roundTrip(read("a.igt", STORY), "csv"))).toEqual(analyses(read("a.igt", STORY)));
  });

  test.each([
    '\uFEFFsep=;\r\nMy corpus;\r\n;\r\nSentence;Translation\r\n"Ewa, ni";"Oh;\nno"\r\n',
    'Translation , TEXT\n"Oh; no","Ewa, ni"\n',
    "Ewa, ni\tOh; no\n",
  ])("%j is read like a clean table", (table) => {
    const [sentence, ...more] = read("a.csv", table);
    expect([formsOf(sentence), translationsOf(sentence)[0].text, more]).toEqual([["Ewa", ",", "ni"], "Oh; no", []]);
  });

  test("a row with too many cells is refused", () => {
    expect(() => read("a.csv", "text,translation\na,b\nc,d,e\n")).toThrow("a.csv:3: this row has more cells");
  });
});

describe("examples for papers", () => {
  test("LaTeX has small capitals, and corpus text stays text", () => {
    expect(write(read("a.igt", STORY), "latex").text).toContain(
      String.raw`\gll =ka suli-m a\&b \\
=\textsc{1sg} bird-\textsc{pl} 50\%\_\textless{}x\textgreater{} \\`,
    );
  });

  test("HTML escapes corpus text, and marks a suggestion", () => {
    expect(write(read("a.igt", STORY), "html").text).toContain("50%_&lt;x&gt;");
    expect(write(read("a.igt", GUESSED), "html", true).text).toContain("pl</span><sup>?</sup>");
  });

  test("JSON Lines lists the suggested positions", () => {
    expect(JSON.parse(write(read("a.igt", GUESSED), "jsonl", true).text)).toMatchObject({
      tokens: ["sulim"],
      mgloss: ["bird-PL"],
      automatic: { mgloss: [0] },
    });
  });
});

describe("lexicons", () => {
  const TOOLBOX = "\\lx suli\n\\hm 2\n\\ps n\n\\ge bird; fowl\n\n\\lx -em\n\\a -m\n\\ge PL\n\\ps sfx\n";

  test("a Toolbox lexicon becomes LIFT with its variants, homographs and senses", () => {
    expect(readLexicon(write(read("a.txt", TOOLBOX), "lift").text, "a.lift")).toMatchObject([
      {
        forms: ["suli"],
        homograph: 2,
        senses: [
          { gloss: "bird", category: "n" },
          { gloss: "fowl", category: "n" },
        ],
      },
      { forms: ["-em", "-m"], senses: [{ gloss: "PL", category: "sfx" }] },
    ]);
  });

  test("FLEx is given each morpheme's entry", () => {
    const { text } = write(read("a.igt", STORY).map(entryLinker(readLexicon(TOOLBOX, "a.txt"))), "flextext");
    expect(text.match(/(?<=type="(cf|hn)" lang="qaa">)[^<]+/g)).toEqual(["suli", "2", "-em"]);
  });
});

describe("XML", () => {
  test.each([
    ["<tmx>\n<body>\n</tmx>", "a.tmx:3: this is not well-formed XML"],
    [
      '<!DOCTYPE tmx [<!ENTITY e SYSTEM "other.txt">]>\n<tmx>&e;</tmx>',
      "a.tmx:2: this is not well-formed XML: invalid character entity",
    ],
    [`<tmx>${"<a>".repeat(200)}`, "nested more than 100 deep"],
    ["<lift/>", "starts with <lift>"],
  ])("%#: a fault gives its line and cause", (xml, message) => {
    expect(() => read("a.tmx", xml)).toThrow(message);
  });
});

describe("the convert command", () => {
  test("says what the target cannot hold, and how much", () => {
    const { stdout, stderr } = glossator(folderWith({ "a.igt": STORY }), "convert", "a.igt", "--to", "text");
    expect(stdout).toBe("=ka sulim a&b\n");
    expect(stderr).toContain("no place for mseg (3 words), mgloss (3 words)");
  });

  test("gives the same bytes for the same format, and replaces a file only when asked", () => {
    const odd = "\uFEFF\\t a   b\r\n\r\n\r\n";
    const folder = folderWith({ "a.igt": odd, "b.igt": "mine" });
    const convert = (...more: string[]) =>
      glossator(folder, "convert", "a.igt", "--to", "igt", "-o", "b.igt", ...more).status;
    expect([convert(), readFileSync(join(folder, "b.igt"), "utf8")]).toEqual([1, "mine"]);
    expect([convert("--force"), readFileSync(join(folder, "b.igt"), "utf8")]).toEqual([0, odd]);
  });

  test("leaves no file after a fault", () => {
    const folder = folderWith({ "a.eaf": "<ANNOTATION_DOCUMENT>\n<TIER>" });
    const { status, stderr } = glossator(folder, "convert", "a.eaf", "--to", "igt", "-o", "a.igt");
    expect([status, stderr.split(":", 2), readdirSync(folder)]).toEqual([1, ["a.eaf", "2"], ["a.eaf"]]);
  });
});
