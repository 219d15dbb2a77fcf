/** What choosing sentences with `next` saves over annotating them in file order. */
import { withComment, type Sentence } from "../../server/src/corpus/sentence.ts";
import { mean, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { asConllu } from "../large-corpus.ts";
import { readTagged } from "../tagging/session.ts";
import { treebank } from "../tagging/treebanks.ts";

const TREEBANKS = ["de_pud", "fi_pud", "tr_pud", "wo_wtb", "bm_crb", "ug_udt"];
const ROUNDS = 4;
const WORDS = 1000;

function fileWith(gold: readonly Sentence[], tagged: ReadonlySet<number>): string {
  const sentences = gold.map((sentence, at) => {
    const words = tagged.has(at) ? sentence.words : sentence.words.map(({ form }) => ({ form, values: {} }));
    return withComment({ ...sentence, words }, "sent_id", String(at));
  });
  return scratchFile("corpus.conllu", asConllu(sentences));
}

function errorsLeft(gold: readonly Sentence[], tagged: ReadonlySet<number>): number {
  const tags = [...runGlossator("annotate", fileWith(gold, tagged)).stdout.matchAll(/^\d+\t[^\t]*\t_\t([^\t]*)/gm)];
  return gold.flatMap(({ words }) => words).filter(({ values }, at) => values.upos !== tags[at][1]).length;
}

/** Takes sentences in this order for as long as each brings the total nearer to `words`. */
function withMore(
  gold: readonly Sentence[],
  tagged: ReadonlySet<number>,
  order: Iterable<number>,
  words: number,
): Set<number> {
  const more = new Set(tagged);
  let total = [...tagged].reduce((count, at) => count + gold[at].words.length, 0);
  for (const at of order) {
    if (total + gold[at].words.length / 2 > words) break;
    total += gold[at].words.length;
    more.add(at);
  }
  return more;
}

export default function* next(): Iterable<Figure> {
  const ratios = TREEBANKS.map((name) => {
    const gold = readTagged(treebank(name), true);
    let chosen = new Set<number>();
    for (let round = 1; round <= ROUNDS; round++) {
      const order = runGlossator("next", fileWith(gold, chosen), "--top", "100").stdout.trim().split("\n").map(Number);
      chosen = withMore(gold, chosen, order, (round * WORDS) / ROUNDS);
    }
    return errorsLeft(gold, chosen) / errorsLeft(gold, withMore(gold, new Set(), gold.keys(), WORDS));
  });
  const ours = `${mean(ratios).toFixed(3)} (${ratios.map((ratio) => ratio.toFixed(2)).join(" ")})`;
  yield {
    measure: `Errors left after 1,000 words chosen by next, against file order: ${TREEBANKS.join(" ")}`,
    ours,
    goal: "0.85",
  };
}
