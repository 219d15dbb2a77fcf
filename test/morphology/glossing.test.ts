import { expect, test } from "vitest";
import type {
  CompletionItem,
  Location,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { folderWith, glossator } from "../support/cli.ts";
import { startServer } from "../support/lsp.ts";

/** Interlinear text from lines of `text | split | gloss | translation`, any of which but the first may be empty. */
function igt(fixture: string) {
  const sentences = fixture.split("\n").filter((line) => line.trim());
  const tiers = (line: string) => line.split("|").map((tier, at) => tier.trim() && `\\${"tmglp"[at]} ${tier.trim()}\n`);
  return sentences.map((line) => `${tiers(line).join("")}\n`).join("");
}

/** The tiers of the last sentence, once the command line has filled them in. */
function annotated(fixture: string, layers = "mseg,mgloss", lexicon?: string) {
  const folder = folderWith({ "story.igt": igt(fixture), "lexicon.tsv": lexicon ?? "" });
  const { stdout, stderr } = glossator(
    folder,
    "annotate",
    "story.igt",
    "--layers",
    layers,
    ...(lexicon ? ["--lexicon", "lexicon.tsv"] : []),
  );
  const last = stdout.trim().split("\n\n").at(-1) || stderr;
  return Object.fromEntries(
    last.split("\n").map((line) => [line.split(" ")[0].slice(1), line.split(/ +/).slice(1).join(" ")]),
  );
}

// An invented language, in which a stem's last u is lost before -im.
const STORY = `
  Kolata nerus.      | kola-ta neru-s     | dog-PL sleep-PRS    | The dogs sleep.
  Bimota salus.      | bimo-ta salu-s     | child-PL run-PRS    | The children are running.
  Kola nerim.        | kola neru-im       | dog sleep-PST       | The dog slept.
  Dewi salim.        | dewi salu-im       | woman run-PST       | The woman ran.
  Dewita pakim.      | dewi-ta paku-im    | woman-PL sing-PST   | The women sang.
  Bimo tolus.        | bimo tolu-s        | child eat-PRS       | The child is eating.
`;

test("a new word is split and glossed from its known parts, with their underlying forms", () => {
  expect(annotated(`${STORY} Bimota tolim. ||| The children ate.`)).toMatchObject({
    m: "bimo-ta tolu-im",
    g: "child-PL eat-PST",
  });
});

test("a new stem takes its gloss from the translation, in its dictionary form", () => {
  expect(annotated(`${STORY} Ganeta nerus. ||| The horses sleep.`)).toMatchObject({
    m: "gane-ta neru-s",
    g: "horse-PL sleep-PRS",
  });
});

test("punctuation gets no gloss in a project that gives it none", () => {
  const sentence = (glosses: string[]) =>
    ["kola", "salu", "."].map((form, at) => `${at + 1}\t${form}${"\t_".repeat(7)}\t${glosses[at] ?? "_"}\n`).join("") +
    "\n";
  const filled = (...mark: string[]) => {
    const taught = sentence(["MSeg=kola|MGloss=dog", "MSeg=salu|MGloss=run", ...mark]);
    const texts = [1, 2, 3].map((copy) => taught.replace("salu\t", `salu${copy}\t`)).join("") + sentence([]);
    return glossator(folderWith({ "a.conllu": texts }), "annotate", "a.conllu", "--layers", "mseg,mgloss").stdout;
  };
  expect(filled().match(/MGloss=dog/g)).toHaveLength(4);
  expect(filled()).not.toMatch(/^3.*MGloss/m);
  expect(filled("MSeg=.|MGloss=.").match(/^3.*MGloss/gm)).toHaveLength(4);
});

test("a project that keeps capitals and punctuation in its splits is followed", () => {
  const story = STORY.replace(
    /\| (\w)(\S* \S+)(?= +\| \S+ \S+ +\|)/g,
    (_, first, rest) => `| ${first.toUpperCase()}${rest}.`,
  );
  expect(annotated(`${story} Dewita tolus. ||| The women eat.`)).toMatchObject({
    m: "Dewi-ta tolu-s.",
    g: "woman-PL eat-PRS",
  });
});

test("clitics, infixes, reduplication and zero carry over to new words", () => {
  const story = `
    dinakor lulupe | d<in>akor lu~lupe | <PFV>gather PL~shell
    sinulat babato | s<in>ulat ba~bato | <PFV>write PL~stone
    binili kahoyna | b<in>ili kahoy=na | <PFV>buy tree=3SG
    takbo mesa     | takbo mesa        | run table
    tinakbo memesa batona`;
  expect(annotated(story)).toMatchObject({ m: "t<in>akbo me~mesa bato=na", g: "<PFV>run PL~table stone=3SG" });
  const zeros = ["kola", "bimo", "dewi"].map((noun) => `${noun} | ${noun}-∅ | x-NOM`).join("\n");
  expect(annotated(`${zeros}\nganeta | gane-ta | horse-PL\ngane`)).toMatchObject({ m: "gane-∅", g: "horse-NOM" });
});

test("each morpheme gets a category where the corpus has them", () => {
  const story = `
    kolata nerus | kola-ta neru-s | dog-PL sleep-PRS || n-num v-tns
    bimo salim   | bimo sal-im    | child run-PST    || n v-tns
    bimota nerus`;
  expect(annotated(story, "mseg,mgloss,mpos")).toMatchObject({ p: "n-num v-tns" });
});

test("a lexicon analyses words before any decision, and each morpheme points to its sense", () => {
  const lexicon =
    "Form\tGloss\tPOS\tHomograph\nkola\tdog\tn\nneru\tsleep; lie down\tv\t2\n-ta\tPL\tnum\n-s\tPRS\ttns\n";
  const tiers = annotated("Kolata nerus. ||| The dogs lie down.", "mseg,mgloss,mpos,mentry", lexicon);
  expect(tiers).toMatchObject({ m: "Kola-ta neru-s", g: "dog-PL lie.down-PRS", mpos: "n-num v-tns" });
  expect(Object.values(tiers)).toContain("kola-ta neru:2#2-s");
});

test("odd words neither break nor stall glossing, and no split falls inside a grapheme", () => {
  const words = ["a".repeat(3000), "kola-kolata", "1984ta", "nerus\u0331", "--", "<ta>", "𞤀𞤣ta"];
  const splits = annotated(`${STORY} ${words.join(" ")}`).m.split(" ");
  expect(splits).toHaveLength(words.length);
  expect(splits.join(" ")).not.toMatch(/-\p{M}/u);
});

async function editor(fixture: string, files: Record<string, string> = {}, settings: object = {}) {
  const server = await startServer({ "story.igt": igt(fixture), ...files }, settings);
  return { server, file: await server.open("story.igt", "interlinear") };
}

test("a decision is followed at once, is explained, and is unlearned when it is undone", async () => {
  const { file } = await editor(`${STORY} Ganewo.\nGanewo nerus.`);
  const original = file.text;
  const glosses = async () => (await file.hints("mgloss")).map(({ data }) => data.value);
  await file.setText(original.replace("Ganewo.\n", "Ganewo.\n\\m gane-wo\n\\g horse-DU\n"));
  expect(await glosses()).toEqual(["horse-DU", "sleep-PRS"]);
  expect(await file.hover("Ganewo nerus")).toContain("-wo was DU 1 of 1 time");
  await file.setText(original);
  expect(await glosses()).not.toContain("horse-DU");
  expect(await file.hover("nerus")).toMatch(/Paradigm of neru[^]*nerim.*neru-im.*sleep-PST/);
});

test("one action adds, moves or removes a boundary, and the glosses follow", async () => {
  const { file } = await editor(`${STORY} Bimotas | bimotas | children`);
  const act = async (id: string, at: string) => {
    await file.decide({ kind: "action", id }, at);
    return file.text
      .trim()
      .split("\n")
      .filter((line) => /^\\[mg] /.test(line))
      .slice(-2)
      .join(" ");
  };
  expect(await act("mseg.add", "s\n\\g children")).toMatch(/^\\m bimota-s \\g \S+-PRS$/);
  expect(await act("mseg.add", "ta-s")).toBe("\\m bimo-ta-s \\g child-PL-PRS");
  expect(await act("mseg.moveBack", "-ta-s")).toMatch(/^\\m bim-ota-s \\g \S+-\S+-PRS$/);
  expect(await act("mseg.remove", "-ota")).toMatch(/^\\m bimota-s /);
});

test("a morpheme has references and a definition, and renaming changes its gloss alone", async () => {
  const { file, server } = await editor(
    `${STORY} Ta. | ta | PL\nNeruta. | neru-ta | sleep-Q`,
    { "lexicon.tsv": "kola\tdog\n-ta\tQ\n-ta\tPL\n" },
    { lexicon: "lexicon.tsv" },
  );
  const position = file.at("ta salu-s");
  const references = await file.request<Location[]>("textDocument/references", { position, context: {} });
  const lines = file.text.split("\n");
  expect(references.map(({ range: { start, end } }) => lines[start.line].slice(3, end.character))).toEqual([
    "kola-ta",
    "bimo-ta",
    "dewi-ta",
    "ta",
  ]);
  expect(await file.request("textDocument/definition", { position })).toMatchObject([
    { uri: server.uriOf("lexicon.tsv"), range: { start: { line: 2 } } },
  ]);
  expect(await file.request("textDocument/definition", { position: file.at("salu-im") })).toMatchObject([
    { range: { start: file.at("salu-s") } },
  ]);

  await expect(file.request("textDocument/rename", { position, newName: "a b" })).rejects.toThrow("one word");
  const original = file.text;
  const edit = await file.request<WorkspaceEdit>("textDocument/rename", { position, newName: "$&PLUR" });
  await file.edit((edit.documentChanges![0] as TextDocumentEdit).edits as TextEdit[]);
  expect(file.text).toBe(original.replace(/\bPL\b/g, () => "$&PLUR"));
});

test("completion continues a gloss with the project's labels and the Leipzig abbreviations", async () => {
  const { file } = await editor(`${STORY} Kolawo | kola-wo | dog-P`);
  const items = await file.request<CompletionItem[]>("textDocument/completion", { position: file.at("P\n") });
  expect(items.find(({ label }) => label === "dog-PST")?.detail).toContain("past: -im");
  expect(items.find(({ label }) => label === "dog-PTCP")?.detail).toBe("participle");
});
