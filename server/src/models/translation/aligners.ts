import type { Run } from "../run.ts";
import { alignByAgreement } from "./agreement.ts";
import { alignByBackoff } from "./backoff.ts";
import type { Bitext, Guidance } from "./bitext.ts";
import { alignByCrf } from "./crf/train.ts";

/** Gives the probability of a link for each cell. */
export type Aligner = (bitext: Bitext, guidance: Guidance, run: Run) => Float32Array;

/** By the names that `--method` takes. The first is the best. */
export const ALIGNERS: Readonly<Record<string, Aligner>> = {
  backoff: alignByBackoff,
  agreement: alignByAgreement,
  crf: alignByCrf,
};
