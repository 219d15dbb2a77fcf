/**
 * What the unlabelled corpus says about each word and ending: how its translations are inflected, which prepositions
 * they take, and which words stand before it. An ending that no decision has shown so resembles one that some have.
 */
import { hashText, mix } from "../../../corpus/hash.ts";
import { sentenceCount, sentenceTokens } from "../../../corpus/text.ts";
import { keysFor, Tally } from "../../../models/glossing/tally.ts";
import { KeyIndex } from "../../../models/math/key-index.ts";
import { UD_TAGS } from "../../../models/tagging/universal.ts";
import { likelyTargets } from "../../../models/translation/links.ts";
import { corpusText } from "../../corpus-text.ts";
import { translationTags } from "../../tagging/translation-tags.ts";
import type { Task } from "../../task.ts";
import { alignment } from "../../translation/alignment.ts";

interface Data {
  readonly contexts: Int32Array;
  /** `CUES` cells for each context. */
  readonly cues: Int32Array;
  readonly shares: Float32Array;
}

/** Visits the commonest cues of a folded word, each with the share of occurrences that have it. */
export type Profiles = (word: string, visit: (cue: number, share: number) => void) => void;

const KEY = keysFor("profiles", ["word", "ending"]);
const CUES = 8;
const ENDINGS = [3, 4];

const REACH = 4;
const MOST_TOKENS = 200_000;

function contextsOf(word: string): [kind: number, context: number][] {
  return [
    [KEY.word, hashText(word, KEY.word)],
    ...ENDINGS.filter((length) => length < word.length).map((length): [number, number] => [
      KEY.ending,
      hashText(word, KEY.ending, word.length - length),
    ]),
  ];
}

export const profiles: Task<Data, Profiles> = {
  name: "inflection-profiles",
  title: "Comparing endings with their translations",
  needs: () => [corpusText, translationTags, alignment],
  compute({ evidence }, run) {
    const {
      words,
      translations: [side],
    } = evidence.need(corpusText);
    const [[tagged], [aligned]] = [evidence.need(translationTags), evidence.need(alignment)];
    const [tally, times, index] = [new Tally(), new Map<number, number>(), new KeyIndex()];
    for (let sentence = 0; sentence < sentenceCount(words) && words.starts[sentence] < MOST_TOKENS; sentence++) {
      run.report(words.starts[sentence] / Math.min(words.tokens.length, MOST_TOKENS));
      sentenceTokens(words, sentence).forEach((type, at, tokens) => {
        const cues = [`after ${words.types[tokens[at - 1]] ?? ""}`];
        for (const token of tagged ? likelyTargets(aligned.links, words.starts[sentence] + at) : []) {
          const [form, lemma] = [side.words, tagged!.lemmas].map(({ types, tokens }) => types[tokens[token]]);
          cues.push(`${UD_TAGS[tagged!.tags[token]]} ${form === lemma ? "" : form.slice(-1)}`);
          for (let before = token - 1; before >= Math.max(token - REACH, side.words.starts[sentence]); before--) {
            const tag = UD_TAGS[tagged!.tags[before]];
            if (tag === "ADP" || tag === "AUX" || tag === "PART")
              cues.push(side.words.types[side.words.tokens[before]]);
            if (tag !== "DET" && tag !== "ADJ" && tag !== "NOUN" && tag !== "ADV") break;
          }
        }
        for (const [, context] of contextsOf(words.types[type])) {
          index.add(context);
          times.set(context, (times.get(context) ?? 0) + 1);
          for (const cue of cues) tally.add(context, cue, 1);
        }
      });
    }
    const contexts = index.keys();
    const [cues, shares] = [new Int32Array(contexts.length * CUES), new Float32Array(contexts.length * CUES)];
    contexts.forEach((context, row) => {
      tally
        .answers(context)
        .slice(0, CUES)
        .forEach((cue, at) => {
          cues[row * CUES + at] = hashText(cue);
          shares[row * CUES + at] = tally.count(context, hashText(cue)) / (times.get(context)! + 1);
        });
    });
    return { contexts, cues, shares };
  },
  open({ contexts, cues, shares }) {
    const index = new KeyIndex(contexts);
    return (word, visit) => {
      for (const [kind, context] of contextsOf(word)) {
        const row = index.idOf(context);
        for (let at = row * CUES; row >= 0 && at < (row + 1) * CUES && shares[at] > 0; at++)
          visit(mix(kind, cues[at]), shares[at]);
      }
    };
  },
};
