/** Fills in one language's missing words, taking it as the root of a family tree with a branch to each other language. */
import { editAlignment, editDistance } from "../../sequence/edit-distance.ts";
import { argmax, sum } from "../../math/vectors.ts";
import { partOf, type Run } from "../../run.ts";
import { Branch, EDGE, type WordPair } from "./branch.ts";
import { Sounds } from "./sounds.ts";
import { WordModel } from "./word-model.ts";

/** A word for each language; "" where it is missing. */
export type CognateSet = readonly string[];

const PROPOSALS = 8;
const RIVALS = 10;
const CLIMBS = 2;
/** The languages are not independent witnesses, so their votes are scaled down against the root's own phonotactics. */
const DOWNWARD_WEIGHT = 0.5;
const UPWARD_WEIGHT = 0.4;
const FLUENCY_WEIGHT = 0.6;
const SOUND_BONUS = 0.3;
const PROPOSAL_FLUENCY = 0.3;
/** With fewer examples than this, the model also learns from its own guesses. */
const ENOUGH_EXAMPLES = 30;
const EM_ROUNDS = 2;
const FOLDS = 3;

/** The word with one stretch in which it differs from its rival replaced, for each such stretch. */
function blends(word: string, rival: string): string[] {
  const columns = editAlignment(word, rival).map(([i, j]) => [word[i] ?? "", rival[j] ?? ""]);
  const spell = (from: number, to: number): string =>
    columns.map((column, at) => column[Number(at >= from && at < to)]).join("");
  return columns.flatMap(([own, other], from) => {
    if (own === other || (from > 0 && columns[from - 1][0] !== columns[from - 1][1])) return [];
    const end = columns.findIndex((column, at) => at > from && column[0] === column[1]);
    return spell(from, end < 0 ? columns.length : end);
  });
}

class Family {
  private readonly root: WordModel;
  private readonly downward: readonly Branch[];
  /** The same changes undone. They propose roots, and vote on them too. */
  private readonly upward: readonly Branch[];

  constructor(roots: readonly string[], sets: readonly CognateSet[], sounds: Sounds) {
    const pairs = sets[0].map((_, language) =>
      sets.flatMap((set, at): WordPair[] => (roots[at] && set[language] ? [[roots[at], set[language]]] : [])),
    );
    this.root = new WordModel(roots.filter(Boolean));
    this.downward = pairs.map((own) => new Branch(own, sounds));
    this.upward = pairs.map(
      (own) =>
        new Branch(
          own.map(([root, word]) => [word, root]),
          sounds,
        ),
    );
  }

  bestRoot(set: CognateSet): string {
    const scores = new Map<string, number>();
    const rank = (candidates: readonly string[]): string[] => {
      for (const root of candidates) if (root && !scores.has(root)) scores.set(root, this.score(root, set));
      return [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)!);
    };
    const fluency = (root: string, start: number): number => PROPOSAL_FLUENCY * this.root.logProbability(root, start);
    let ranked = rank(
      set.flatMap((word, language) => (word ? this.upward[language].children(word, PROPOSALS, fluency) : [])),
    );
    for (let climb = 0; climb < CLIMBS; climb++) {
      const [best, ...rivals] = ranked;
      ranked = rank(rivals.slice(0, RIVALS).flatMap((rival) => blends(best, rival)));
    }
    return ranked.at(0) ?? "";
  }

  private score(root: string, set: CognateSet): number {
    const votes = set.map((word, language) =>
      word
        ? DOWNWARD_WEIGHT * this.downward[language].logProbability(root, word) +
          UPWARD_WEIGHT * this.upward[language].logProbability(word, root)
        : 0,
    );
    return sum(votes) + FLUENCY_WEIGHT * this.root.logProbability(root + EDGE) + SOUND_BONUS * root.length;
  }
}

/** The word nearest to all the others, and of those the longest, since sounds are more often lost than gained. */
function centralWord(set: CognateSet): string {
  const words = set.filter(Boolean).sort((a, b) => b.length - a.length);
  return words[argmax(words.map((word) => -sum(words.map((other) => editDistance(word, other)))))] ?? "";
}

/** `known` has the wanted language's word for each set, or "". The result is complete, but for sets with no word. */
export function reconstruct(known: readonly string[], cognates: readonly CognateSet[], run: Run): string[] {
  const sounds = new Sounds();
  const given = known.map((word) => sounds.encode(word));
  const sets = cognates.map((set) => set.map((word) => sounds.encode(word)));
  const fill = (familyOf: (set: number) => Family, part: Run): string[] =>
    sets.map((set, at) => {
      part.report(at / sets.length);
      return given[at] || familyOf(at).bestRoot(set);
    });
  let roots: string[];
  if (given.filter(Boolean).length >= ENOUGH_EXAMPLES) {
    const family = new Family(given, sets, sounds);
    roots = fill(() => family, run);
  } else {
    roots = sets.map((set, at) => given[at] || centralWord(set));
    for (let round = 0; round < EM_ROUNDS; round++) {
      // A set is judged by the guesses for other sets, or it would only confirm its own.
      const families = Array.from(
        { length: FOLDS },
        (_, fold) =>
          new Family(
            roots.map((root, at) => (at % FOLDS === fold ? given[at] : root)),
            sets,
            sounds,
          ),
      );
      roots = fill((at) => families[at % FOLDS], partOf(run, round / EM_ROUNDS, (round + 1) / EM_ROUNDS));
    }
  }
  return roots.map((root, at) => known[at] || sounds.decode(root));
}
