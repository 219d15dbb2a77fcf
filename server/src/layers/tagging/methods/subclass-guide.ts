import type { Sentence } from "../../../corpus/sentence.ts";
import { countPairs } from "../../../models/math/sparse.ts";
import { sum } from "../../../models/math/vectors.ts";
import type { Subclasses } from "../../../models/tagging/methods/split.ts";
import type { CorpusText } from "../../corpus-text.ts";
import type { Table } from "../../layer.ts";

const WORDS_SHOWN = 8;

interface Summary {
  readonly name: string;
  readonly count: number;
  readonly words: string;
  readonly hasSiblings: boolean;
}

/** Puts into words the subclasses that `split` found for the tags of one field. */
export class SubclassGuide {
  private known: Summary[] | undefined;

  constructor(
    private readonly field: string,
    private readonly text: CorpusText,
    private readonly subclasses: Subclasses,
  ) {}

  describe(sentence: Sentence, word: number): string[] {
    const index = this.text.indexOf(sentence);
    if (index < 0) return [];
    const { name, words, hasSiblings } =
      this.summaries[this.subclasses.subclassOf[this.text.words.starts[index] + word]];
    return hasSiblings ? [`Subclass ${name}: ${words}`] : [];
  }

  table(): Table {
    return {
      title: `Subclasses of ${this.field} tags`,
      columns: ["subclass", "count", "commonest words"],
      rows: this.summaries
        .filter(({ hasSiblings }) => hasSiblings)
        .map(({ name, count, words }) => [name, count, words]),
    };
  }

  private get summaries(): Summary[] {
    return (this.known ??= this.summarise());
  }

  private summarise(): Summary[] {
    const { labels, labelOf, subclassOf } = this.subclasses;
    const { tokens, types } = this.text.words;
    const { starts, columns, values } = countPairs(subclassOf, tokens, labelOf.length, types.length);
    return Array.from(labelOf, (label, subclass) => {
      const [start, end] = [starts[subclass], starts[subclass + 1]];
      const entries = Array.from({ length: end - start }, (_, at) => start + at).sort((a, b) => values[b] - values[a]);
      return {
        name: `${labels[label]}-${subclass - labelOf.indexOf(label) + 1}`,
        count: sum(values, start, end),
        words: entries
          .slice(0, WORDS_SHOWN)
          .map((at) => types[columns[at]])
          .join(" "),
        hasSiblings: labelOf.indexOf(label) < labelOf.lastIndexOf(label),
      };
    });
  }
}
