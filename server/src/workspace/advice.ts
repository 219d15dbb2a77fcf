import { decision, emptyValue } from "../corpus/fields.ts";
import { isRejected } from "../corpus/marks.ts";
import { withComment, withValue, type Sentence } from "../corpus/sentence.ts";
import { isPunctuation } from "../corpus/spelling.ts";
import type { Passage } from "../formats/block.ts";
import type {
  Action,
  Adviser,
  Caret,
  Choice,
  Group,
  Layer,
  Link,
  Section,
  Suggestion,
  Surroundings,
} from "../layers/layer.ts";
import type { Corpus } from "./corpus.ts";
import type { CorpusFile } from "./corpus-file.ts";
import { noteAction } from "./notes.ts";
import { isBlind, withImpliedDone } from "./snapshot.ts";
import { settlingActions } from "./team/settling.ts";

const DOUBTFUL_BELOW = 0.7;
const LEAST_LINK_SHOWN = 0.4;

export function isDoubtful({ probability }: Choice): boolean {
  return probability < DOUBTFUL_BELOW;
}

/** All that the newest models say about one sentence. It is worked out on request, and kept until anything changes. */
export class Advice {
  readonly passage: Passage;
  readonly sentence: Sentence;
  /** The sentence with all that its file implies. */
  readonly understood: Sentence;
  readonly surroundings: Surroundings;
  private readonly known = new Map<Layer, readonly Suggestion[]>();
  private knownGroups: readonly Group[] | undefined;

  constructor(
    readonly corpus: Corpus,
    readonly file: CorpusFile,
    readonly index: number,
    complete: readonly string[],
  ) {
    const { passages } = file;
    this.passage = passages[index];
    this.sentence = this.passage.sentence!;
    this.understood = withImpliedDone(this.sentence, complete);
    this.surroundings = { neighbour: (offset) => passages[index + offset]?.sentence };
  }

  /** The layers that accepting writes here: those annotated, visible, and within what the file can hold. */
  get accepting(): Layer[] {
    const { annotating, shown } = this.corpus;
    return annotating.filter((layer) => shown.includes(layer) && this.canHold(layer));
  }

  get isBlind(): boolean {
    return this.corpus.isInteractive && isBlind(this.sentence, this.corpus.settings.blind);
  }

  canHold(layer: Layer): boolean {
    return layer.isAcceptedAlone === true || this.file.dialect.holds(layer.name);
  }

  private readonly fits = ({ longestSentence = Infinity }: Adviser): boolean =>
    !this.corpus.isInteractive || this.sentence.words.length <= longestSentence;

  private wantsValue(layer: Layer, word: number): boolean {
    const { form, automatic } = this.sentence.words[word];
    return automatic?.[layer.name] === undefined && !(this.corpus.unpunctuated.includes(layer) && isPunctuation(form));
  }

  private isComplete(layer: Layer): boolean {
    return this.sentence.words.every((_, word) => decision(this.understood, word, layer.name) !== undefined);
  }

  /** For the words that have no value in this layer. */
  suggestions(layer: Layer): readonly Suggestion[] {
    if (!this.known.has(layer)) {
      if (this.isComplete(layer)) return [];
      const open = this.suggest(this.understood, layer).filter(({ word }) => this.wantsValue(layer, word));
      this.known.set(layer, open);
    }
    return this.known.get(layer)!;
  }

  /** Puts this sentence to an adviser that is about to take over. Advisers keep what they have worked out. */
  prepare(adviser: Adviser, layers: readonly Layer[]): void {
    for (const layer of layers)
      if (!this.isComplete(layer) && this.fits(adviser))
        adviser.suggest?.(this.understood, layer.name, this.surroundings);
  }

  /** The suggestions that are worth a hint: "nothing here" is not. */
  visible(layer: Layer): Suggestion[] {
    return this.suggestions(layer).filter(
      ({ word, choices }) => choices[0].value !== emptyValue(this.sentence.words[word], layer.name),
    );
  }

  /** The best value that was suggested for a word, if anyone has asked. */
  alreadySuggested(layer: Layer, word: number): string | undefined {
    return this.known.get(layer)?.find((suggestion) => suggestion.word === word)?.choices[0].value;
  }

  /** What would be suggested if these words, by default all, had no value in this layer. */
  unprompted(layer: Layer, words: readonly number[] = [...this.sentence.words.keys()]): Suggestion[] {
    const cleared = words.reduce((sentence, word) => withValue(sentence, word, layer.name, undefined), this.sentence);
    return this.suggest(withComment(cleared, "done", undefined), layer);
  }

  /** What would be suggested for a word if it had no value. */
  opinion(layer: Layer, word: number): Suggestion | undefined {
    const open = this.suggestions(layer).find((suggestion) => suggestion.word === word);
    return open ?? this.unprompted(layer, [word]).find((suggestion) => suggestion.word === word);
  }

  get groups(): readonly Group[] {
    const groups = (this.knownGroups ??= this.corpus.advisers.flatMap(
      (adviser) => adviser.groups?.(this.understood, this.surroundings) ?? [],
    ));
    return this.isBlind ? groups.filter(({ isDecided }) => isDecided) : groups;
  }

  get links(): Link[] {
    const links = this.corpus.advisers.flatMap((adviser) => adviser.links?.(this.understood) ?? []);
    return links.filter(({ probability }) => probability >= LEAST_LINK_SHOWN);
  }

  describe(word: number, advisers: readonly Adviser[]): Section[] {
    return advisers
      .filter(this.fits)
      .flatMap((adviser) => adviser.describe?.(this.understood, word, this.surroundings) ?? []);
  }

  describeTranslation(language: string, token: number): Section[] {
    return this.corpus.advisers.flatMap(
      (adviser) => adviser.describeTranslation?.(this.understood, language, token) ?? [],
    );
  }

  actions(selection: readonly number[], caret?: Caret): Action[] {
    const actions = this.corpus.advisers
      .filter(this.fits)
      .flatMap((adviser) => adviser.actions?.(this.sentence, selection, this.surroundings, caret) ?? []);
    return this.file.dialect.holds("note")
      ? [...settlingActions(this.sentence, selection[0]), ...actions, noteAction(this.sentence, selection[0])]
      : actions;
  }

  adviserOf(layer: Layer): Adviser | undefined {
    return this.corpus.trainer?.modelFor(layer.model)?.adviser;
  }

  private suggest(sentence: Sentence, layer: Layer): Suggestion[] {
    const trained = this.corpus.trainer?.modelFor(layer.model);
    if (!trained?.adviser.suggest || trained.shadowed.has(this.passage) || this.isBlind) return [];
    if (!this.fits(trained.adviser)) return [];
    return trained.adviser.suggest(sentence, layer.name, this.surroundings).flatMap((suggestion) => {
      const word = sentence.words[suggestion.word];
      if (suggestion.choices.length === 0 || decision(sentence, suggestion.word, layer.name) !== undefined) return [];
      if (word.values.rejected === undefined) return suggestion;
      const choices = suggestion.choices.filter(({ value }) => !isRejected(word, layer.name, value));
      if (choices.length === 0) return [];
      return { ...suggestion, choices, reasons: choices[0] === suggestion.choices[0] ? suggestion.reasons : undefined };
    });
  }
}
