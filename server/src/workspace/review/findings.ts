import type { Sentence } from "../../corpus/sentence.ts";
import { sentenceKey } from "../../layers/corpus-text.ts";
import type { Corpus } from "../corpus.ts";
import { decidedFields, isBlind } from "../snapshot.ts";
import { isOpenIn, type Finding } from "./finding.ts";
import { review } from "./review.ts";

/** Unasked, review runs only where it has enough to go on and is quick, and rests this many times as long as it took. */
const UNASKED = { fewestSentences: 50, mostSentences: 5000, rest: 20 };

/** The latest review of a corpus. Its findings follow their sentences through later edits. */
export class Findings {
  private bySentence = new Map<number, Finding[]>();
  private restsUntil = 0;

  constructor(
    private readonly corpus: Corpus,
    private readonly onChange: () => void,
  ) {}

  openIn(sentence: Sentence): Finding[] {
    if (this.bySentence.size === 0) return [];
    return this.bySentence.get(sentenceKey(sentence))?.filter((finding) => isOpenIn(sentence, finding)) ?? [];
  }

  /** `skips` names the sentences whose findings are not wanted. */
  async renew(layers = this.corpus.annotating, skips?: (sentence: Sentence) => boolean): Promise<void> {
    const started = performance.now();
    this.restsUntil = Infinity;
    const rest = (): number => (this.restsUntil = performance.now() + UNASKED.rest * (performance.now() - started));
    const found = (await review(this.corpus, layers).finally(rest)).filter(
      ({ passage }) => !skips?.(passage.sentence!),
    );
    const kept = [...this.bySentence.values()]
      .flat()
      .filter((finding) => !layers.some(({ name }) => name === finding.layer));
    this.bySentence = new Map();
    for (const finding of [...found, ...kept]) {
      const key = sentenceKey(finding.passage.sentence!);
      const known = this.bySentence.get(key) ?? [];
      const isRepeat = known.some(
        ({ word, layer, value }) => word === finding.word && layer === finding.layer && value === finding.value,
      );
      if (!isRepeat) this.bySentence.set(key, [...known, finding]);
    }
    this.onChange();
  }

  /** For when a file is saved. Trees, phrases and discourse are left for a review that someone asks for. */
  async renewIfCheap(): Promise<void> {
    const { entries } = await this.corpus.snapshot();
    const annotated = entries.filter(({ sentence }) => decidedFields(sentence).length > 0).length;
    if (annotated < UNASKED.fewestSentences || annotated > UNASKED.mostSentences || performance.now() < this.restsUntil)
      return;
    const slowModels = this.corpus.annotating.filter(({ refersTo }) => refersTo).map(({ model }) => model);
    const layers = this.corpus.annotating.filter(({ model }) => !slowModels.includes(model));
    // A diagnostic would sway the annotator of a blind sentence as a suggestion does.
    await this.renew(layers, (sentence) => isBlind(sentence, this.corpus.settings.blind));
  }
}
