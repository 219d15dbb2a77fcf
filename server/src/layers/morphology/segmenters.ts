/** Each way of splitting words with no labels, as a task. */
import { learnMorphemes, morphemeSegmenter, type Morphemes } from "../../models/morphology/multilingual.ts";
import { parallelPhrases } from "../../models/morphology/parallel-phrases.ts";
import { learnParadigms, paramorSegmenter, type Paradigms } from "../../models/morphology/paramor.ts";
import { learnRoots, rootSegmenter, type Roots, type RootsView } from "../../models/morphology/roots/segmenter.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import { learnSignatures, signatureSegmenter, type Signatures } from "../../models/morphology/signatures.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { alignment } from "../translation/alignment.ts";
import { branching } from "./branching.ts";
import { morphLexicon, wordListOf } from "./morph-lexicon.ts";
import { wordList } from "./word-list.ts";

const signatures: Task<Signatures, Segmenter> = {
  name: "signatures",
  title: "Finding signatures",
  needs: () => [wordList],
  compute: ({ evidence }, run) => learnSignatures(wordListOf(evidence), run),
  open: signatureSegmenter,
};

const paramor: Task<Paradigms, Segmenter> = {
  name: "paramor",
  title: "Finding paradigms",
  needs: () => [wordList, morphLexicon],
  compute: ({ evidence }, run) => learnParadigms(wordListOf(evidence), run),
  open: (paradigms, evidence) => paramorSegmenter(paradigms, evidence.need(morphLexicon)),
};

const multilingual: Task<Morphemes, Segmenter> = {
  name: "multilingual",
  title: "Splitting words with their translations",
  needs: () => [corpusText, wordList, alignment],
  compute({ evidence }, run) {
    const { words, translations } = evidence.need(corpusText);
    const links = evidence.need(alignment).at(0)?.links;
    const phrases = links ? parallelPhrases(words, translations[0].words, links) : [];
    return learnMorphemes(wordListOf(evidence), phrases, run);
  },
  open: morphemeSegmenter,
};

const roots: Task<Roots, RootsView> = {
  name: "roots",
  title: "Aligning words to roots",
  needs: () => [corpusText, wordList, morphLexicon],
  compute: ({ evidence }, run) =>
    learnRoots(wordListOf(evidence), evidence.need(morphLexicon), evidence.need(corpusText).words, run),
  open: rootSegmenter,
};

/** By the name that `--method` takes. */
export const SEGMENTERS = {
  lexicon: morphLexicon,
  harris: branching,
  signatures,
  paramor,
  multilingual,
  roots,
} satisfies Record<string, Task<unknown, Segmenter>>;
