/** Every tagging method alone beside its paper's figure, and the default tagger with the same input. */
import { mean, type Figure } from "../kit.ts";
import { Gold } from "../tagging-methods/gold.ts";

const UNTRANSLATED = ["de_pud", "es_pud", "id_pud", "wo_wtb"];
const TRANSLATED = ["de_pud", "es_pud", "id_pud", "fi_pud", "tr_pud", "zh_pud"];
const HELPERS = ["en_ewt", "fi_pud", "tr_pud", "bm_crb"];
const LEAST_COUNT_IN_DICTIONARY = 3;
const DEFAULT = "default";

function treebank(name: string): Gold {
  return new Gold(`treebanks/${name}-ud-test.conllu`);
}

interface Trial {
  readonly input: string;
  readonly corpora: readonly Gold[];
  /** For each method, what its paper or a peer reached. */
  readonly methods: Readonly<Record<string, string>>;
  readonly args?: (gold: Gold) => string[];
  readonly scoring?: "translated" | "many-to-one";
  readonly goal?: string;
}

function* figuresOf({ input, corpora, methods, args, scoring, goal }: Trial): Iterable<Figure> {
  for (const [method, peer] of Object.entries(methods)) {
    const choice = method === DEFAULT ? [] : ["--method", method];
    const runs = corpora.map((gold) => gold.annotate([...choice, ...(args?.(gold) ?? [])], scoring === "translated"));
    const scores = corpora.map((gold, at) =>
      scoring === "many-to-one" ? gold.manyToOne(runs[at].tags) : gold.accuracy(runs[at].tags),
    );
    const details = [
      ...(scores.length > 1 ? [scores.map((score) => score.toFixed(1)).join(" ")] : []),
      ...(scoring === "translated"
        ? [`12 tags ${mean(corpora.map((gold, at) => gold.accuracy(runs[at].tags, 12))).toFixed(1)}`]
        : []),
      `${mean(runs.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1)} CPU s`,
    ];
    yield { measure: `${input}: ${method}`, ours: `${mean(scores).toFixed(1)} (${details.join("; ")})`, peer, goal };
  }
}

function* trials(): Iterable<Trial> {
  const corpora = UNTRANSLATED.map(treebank);
  const withDictionary = (gold: Gold): string[] => ["--dictionary", gold.dictionary(LEAST_COUNT_IN_DICTIONARY)];
  const references = new Gold("fields/cora-train.tsv", "xpos");
  const cora = [new Gold("fields/cora-test.tsv", "xpos")];
  yield {
    input: "Three prototypes a tag",
    corpora,
    args: (gold) => ["--prototypes", gold.prototypes()],
    methods: { prototypes: "79.1, paper", [DEFAULT]: "" },
    goal: "72",
  };
  yield {
    input: "Cora, three prototypes a label",
    corpora: cora,
    args: () => ["--prototypes", references.prototypes()],
    methods: { prototypes: "74.1, paper, on advertisements", [DEFAULT]: "28.3, majority" },
    goal: "65",
  };
  yield {
    input: "The same, with no punctuation among the prototypes",
    corpora: cora,
    args: () => ["--prototypes", references.prototypes(/[\p{L}\p{N}]/u)],
    methods: { prototypes: "" },
    goal: "65",
  };
  yield {
    input: "Cora, 20 references",
    corpora: cora,
    args: () => ["--learn-from", references.first(20)],
    methods: { [DEFAULT]: "84.0, CRFsuite" },
    goal: "87",
  };
  yield {
    input: "Dictionary of frequent words",
    corpora,
    args: withDictionary,
    methods: {
      "em-hmm": "",
      "feature-hmm": "93.7, paper, full dictionary",
      contrastive: "79.5, paper",
      lda: "93.4, paper, full dictionary",
      [DEFAULT]: "",
    },
  };
  const neighbourhoods = ["del1word", "trans1", "delortrans1", "del1subseq", "length"];
  yield {
    input: "The same in English",
    corpora: [treebank("en_pud")],
    args: withDictionary,
    methods: Object.fromEntries(
      ["em-hmm", ...neighbourhoods.map((name) => `contrastive-${name}`), "lda"].map((name) => [name, ""]),
    ),
  };
  yield {
    input: "Nothing, many-to-one",
    corpora,
    scoring: "many-to-one",
    methods: { "em-hmm": "66.7, paper", "feature-hmm": "73.0, paper" },
  };
  yield { input: "Nothing", corpora, methods: { [DEFAULT]: "" } };
  yield {
    input: "Four helper treebanks",
    corpora,
    args: () => HELPERS.flatMap((name) => ["--helper", treebank(name).path]),
    methods: { helpers: "43.3, paper", [DEFAULT]: "" },
  };
  yield {
    input: "EWT dev to test",
    corpora: [treebank("en_ewt")],
    args: () => ["--learn-from", new Gold("treebanks/en_ewt-ud-dev.conllu").path],
    methods: { tnt: "89.8, NLTK's TnT; 96.2, paper, on whole treebanks", split: "" },
  };
  yield {
    input: "English translations",
    corpora: TRANSLATED.map(treebank),
    scoring: "translated",
    methods: {
      projection: "78.8, paper",
      "projected-dictionary": "81.3, paper",
      graph: "83.4, paper",
      "graph-sparse": "",
    },
  };
}

export default function* taggingMethods(): Iterable<Figure> {
  for (const trial of trials()) yield* figuresOf(trial);
}
