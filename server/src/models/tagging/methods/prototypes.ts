/**
 * Prototype-driven learning (Haghighi and Klein 2006): a Markov random field over words and labels, in which a word
 * has a feature for each prototype that it is distributionally like. As in the paper, parts of speech and fields have
 * different contexts and different starting models; here the prototypes themselves tell which of the two is meant.
 */
import { typeCounts, type Text } from "../../../corpus/text.ts";
import { dot, normalize, sum } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { neighbours, type Window } from "./contexts.ts";
import { contrastiveLoss } from "./contrastive.ts";
import { emptyHmm, tagWith, type Hmm } from "./hmm.ts";
import { fitWeights } from "./log-linear.ts";
import { featureMatrix, shapeOf, spellingFeatures } from "./spelling.ts";
import { spreadLabels } from "./spreading.ts";
import type { TagDictionary, Tagging } from "./tagging.ts";
import { distributionalVectors, SYNTACTIC_WINDOW, vectorOf } from "./vectors.ts";

const PARTS_OF_SPEECH = { window: SYNTACTIC_WINDOW, leastSimilarity: 0.8, l2: 30, iterations: 30 };
const FIELDS = {
  window: { offsets: [-3, -2, -1, 1, 2, 3], isOrdered: false, contextWords: 250 },
  leastSimilarity: 0.7,
  l2: 3,
  iterations: 50,
};

/** The first guess is sharpened by this power, and leaves every label this much. */
const GUESS_POWER = 2;
const LEAST_GUESS = 1e-4;

/** Kappa between the labels of nearby prototypes. It is below zero for parts of speech, and above 0.2 for fields. */
const LEAST_AGREEMENT_IN_FIELDS = 0.1;
const LEAST_NEARBY_PAIRS = 10;

/** The starting weight of a change of field, from a word or a mark to a word or a mark. */
const FIELD_CHANGE = { afterWord: 0.0005, markToWord: 0.08, markToMark: 0.03 };
/** A prototype of one field, such as "of", also turns up in the others, and a mark does so all the time. */
const STRAY_PROTOTYPE = { word: 0.01, mark: 0.5 };
/** A field with frequent prototypes starts out a little likelier: by their count, to this power. */
const SIZE_POWER = 0.1;
const LONGEST_NUMBER = 5;

function isMark(spelling: string): boolean {
  return shapeOf(spelling) === "mark";
}

/** Whether prototypes that stand near each other mostly have the same label. */
function labelsFormFields(text: Text, { labels, allowed, isListed }: TagDictionary): boolean {
  const width = labels.length;
  const labelOf = text.types.map((word, type) =>
    isListed[type] && !isMark(word) ? allowed.indexOf(1, type * width) - type * width : -1,
  );
  const [firsts, seconds] = [new Float64Array(width), new Float64Array(width)];
  let same = 0;
  for (const offset of [1, 2]) {
    neighbours(text, offset).forEach((type, token) => {
      const [first, second] = [labelOf[text.tokens[token]], labelOf[type] ?? -1];
      if (first < 0 || second < 0) return;
      firsts[first]++;
      seconds[second]++;
      if (first === second) same++;
    });
  }
  const pairs = sum(firsts);
  const chance = dot(firsts, seconds) / pairs ** 2;
  return pairs >= LEAST_NEARBY_PAIRS && same / pairs - chance > LEAST_AGREEMENT_IN_FIELDS * (1 - chance);
}

async function prototypeFeatures(
  text: Text,
  prototypes: readonly number[],
  { window, leastSimilarity }: { readonly window: Window; readonly leastSimilarity: number },
  run: Run,
): Promise<string[][]> {
  const vectors = await distributionalVectors(text, window, run);
  const targets = prototypes.map((prototype) => vectorOf(vectors, prototype));
  return text.types.map((_, type) => {
    const vector = vectorOf(vectors, type);
    return targets.flatMap((target, at) => (dot(vector, target) > leastSimilarity ? `like ${at}` : []));
  });
}

async function tagPartsOfSpeech(text: Text, dictionary: TagDictionary, run: Run): Promise<Tagging> {
  const states = dictionary.labels.length;
  const listed = [...text.types.keys()].filter((type) => dictionary.isListed[type]);
  const likeness = await prototypeFeatures(text, listed, PARTS_OF_SPEECH, partOf(run, 0, 0.05));
  const features = featureMatrix(text.types.map((word, type) => [...spellingFeatures(word), ...likeness[type]]));
  const counts = typeCounts(text);
  const emissions = spreadLabels(text, dictionary, partOf(run, 0.05, 0.7)).map(
    (share, at) => ((share ** GUESS_POWER + LEAST_GUESS) * counts[Math.floor(at / states)]) / text.tokens.length,
  );
  const base = { states, emissions, transitions: new Float64Array((states + 1) ** 2).fill(1) };
  const { l2, iterations } = PARTS_OF_SPEECH;
  const loss = contrastiveLoss(text, "length");
  return tagWith(
    text,
    fitWeights({ features, dictionary, base, l2 }, loss, iterations, partOf(run, 0.7, 1)),
    dictionary.labels,
  );
}

/** Each field has one state for words and, after all of those, one for marks: fields mostly end at a mark. */
function fieldModel(text: Text, { labels: { length: width }, allowed, isListed }: TagDictionary): Hmm {
  const states = 2 * width;
  const model = emptyHmm(states, text.types.length);
  model.transitions.fill(1);
  for (let r = 0; r < states; r++) {
    for (let s = 0; s < states; s++) {
      const change = r < width ? "afterWord" : s < width ? "markToWord" : "markToMark";
      if (r % width !== s % width) model.transitions[r * (states + 1) + s] = FIELD_CHANGE[change];
    }
  }
  const counts = typeCounts(text);
  const sizes = Float64Array.from({ length: width }, (_, label) => {
    const ofPrototypes = counts.map((count, type) => count * isListed[type] * allowed[type * width + label]);
    return (1 + sum(ofPrototypes)) ** SIZE_POWER;
  });
  normalize(sizes);
  counts.forEach((count, type) => {
    const mark = isMark(text.types[type]);
    for (let label = 0; label < width; label++) {
      const fit = allowed[type * width + label] ? 1 : STRAY_PROTOTYPE[mark ? "mark" : "word"];
      model.emissions[type * states + (mark ? width : 0) + label] = (fit * sizes[label] * count) / text.tokens.length;
    }
  });
  return model;
}

/** Initials and years are told by their length; suffixes say nothing of a field. */
function fieldFeatures(word: string): string[] {
  const shape = shapeOf(word);
  return [
    `word ${word}`,
    `shape ${shape}`,
    `${shape} ${Math.min(word.length, shape === "number" ? LONGEST_NUMBER : 2)}`,
  ];
}

async function tagFields(text: Text, prototypes: TagDictionary, run: Run): Promise<Tagging> {
  const { labels } = prototypes;
  const listed = [...text.types.keys()].filter((type) => prototypes.isListed[type] && !isMark(text.types[type]));
  const likeness = await prototypeFeatures(text, listed, FIELDS, partOf(run, 0, 0.05));
  const features = featureMatrix(
    text.types.map((word, type) => (isMark(word) ? [] : [...fieldFeatures(word), ...likeness[type]])),
  );
  const base = fieldModel(text, prototypes);
  const dictionary = {
    ...prototypes,
    labels: [...labels, ...labels],
    allowed: Uint8Array.from(base.emissions, Math.sign),
  };
  const model = { features, dictionary, base, l2: FIELDS.l2 };
  const weights = fitWeights(model, contrastiveLoss(text, "length"), FIELDS.iterations, partOf(run, 0.05, 1));
  const byState = tagWith(text, weights, dictionary.labels).probabilities;
  const probabilities = Float32Array.from({ length: byState.length / 2 }, (_, at) => {
    const state = 2 * at - (at % labels.length);
    return byState[state] + byState[state + labels.length];
  });
  return { labels, probabilities };
}

/** The listed types are the prototypes. */
export function tagByPrototypes(text: Text, prototypes: TagDictionary, run: Run): Promise<Tagging> {
  return (labelsFormFields(text, prototypes) ? tagFields : tagPartsOfSpeech)(text, prototypes, run);
}
