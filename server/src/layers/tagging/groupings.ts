/** Several sets of word classes. Each is unsure of rare words, but words that meet in many of them are truly alike. */
import { typeCounts, type Text } from "../../corpus/text.ts";
import { partOf } from "../../models/run.ts";
import { induceClasses } from "../../models/tagging/methods/classes.ts";
import { neighbours } from "../../models/tagging/methods/contexts.ts";
import { corpusText } from "../corpus-text.ts";
import type { Task } from "../task.ts";
import { spelledWords } from "./methods/view.ts";

export interface Groupings {
  /** For each grouping, the class of each type. */
  readonly classes: readonly Int32Array[];
  /** For the left and the right, a row of `COMPANY_WIDTH` for each type: how often each class stands there. */
  readonly company: readonly Float32Array[];
}

const COMPANY_CLASSES = 16;
/** The classes of the first grouping, and the edge of the sentence. */
export const COMPANY_WIDTH = COMPANY_CLASSES + 1;

const CLASS_COUNTS = [COMPANY_CLASSES, 32, 8, 12, 24, 10, 48, 20, 14];
/** A large corpus gets fewer groupings, since each takes longer and is surer. */
const TYPES_IN_ALL = 60_000;

function companyOf(words: Text, classOf: Int32Array, offset: number): Float32Array {
  const counts = typeCounts(words);
  const shares = new Float32Array(words.types.length * COMPANY_WIDTH);
  neighbours(words, offset).forEach((neighbour, token) => {
    const type = words.tokens[token];
    shares[type * COMPANY_WIDTH + (classOf[neighbour] ?? COMPANY_CLASSES)] += 1 / (counts[type] + 1);
  });
  return shares;
}

export const groupings: Task<Groupings, Groupings> = {
  name: "word-groupings",
  title: "Grouping words by their use",
  needs: () => [corpusText],
  compute({ evidence }, run) {
    const words = spelledWords(evidence);
    const classes = CLASS_COUNTS.slice(0, Math.ceil(TYPES_IN_ALL / words.types.length)).map((count, at, { length }) =>
      induceClasses(words, count, partOf(run, at / length, (at + 1) / length)),
    );
    return { classes, company: [-1, 1].map((offset) => companyOf(words, classes[0], offset)) };
  },
  open: (data) => data,
};
