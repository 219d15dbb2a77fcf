/** How alike two spellings sound, as far as letters tell: by broad classes of Latin letters, and by identity elsewhere. */
import { graphemes, withoutAccents } from "../../corpus/spelling.ts";
import { editDistance, UNIT_COSTS, type EditCosts } from "../sequence/edit-distance.ts";

const CLASSES = ["aeiouyıəɛɔ", "pbfvw", "tdþð", "szʃʒß", "kgqcx", "mnŋɲ", "lr"];
const LIKE_SOUND = 0.4;

export interface Sound {
  readonly letter: string;
  readonly kind: string;
}

export function soundsOf(word: string): Sound[] {
  return graphemes(word).map((letter) => {
    const bare = withoutAccents(letter);
    return { letter, kind: CLASSES.find((letters) => letters.includes(bare)) ?? bare };
  });
}

const COSTS: EditCosts<Sound> = {
  ...UNIT_COSTS,
  substitute: (a, b) => (a.letter === b.letter ? 0 : a.kind === b.kind ? LIKE_SOUND : 1),
};

export function soundDistance(a: readonly Sound[], b: readonly Sound[]): number {
  return editDistance(a, b, COSTS);
}
