/** The interface against which hints, hovers, actions, views and the command line are written. */
import type { Sentence, Word } from "../corpus/sentence.ts";
import type { Task } from "./task.ts";

export interface Choice {
  /** What the layer's `apply` takes: by default, the text of the field. */
  readonly value: string;
  /** Calibrated: of all choices given 0.8, about four in five are right. */
  readonly probability: number;
  /** What a hint shows, where the value itself would not read well. */
  readonly label?: string;
}

export interface Suggestion {
  /** The word at which it shows. */
  readonly word: number;
  /** Best first. The first choices of one sentence fit together. */
  readonly choices: readonly Choice[];
  /** For any value, where `choices` lists only the best few. */
  probabilityOf?(value: string): number;
  /** Why the first choice, in a linguist's words. Called only on request. */
  reasons?(): readonly string[];
}

/** One answer to a question of review. */
export interface Verdict {
  /** In a linguist's words. Two verdicts agree if their labels do. */
  readonly label: string;
  readonly probability: number;
  /** What it is counted as, where the label is too particular to recur. */
  readonly kind?: string;
}

/** What a model makes of a decision that it was not trained on. */
export interface Opinion {
  /** The word that holds the decision, or its start. */
  readonly word: number;
  /** The words that it is about. */
  readonly subject: string;
  readonly decided: Verdict;
  readonly best: Verdict;
  /** The sentence with the best in place of the decided. It outlives the model, and so must not refer to it. */
  readonly corrected: (sentence: Sentence) => Sentence;
  reasons?(): readonly string[];
}

/** Plain text, never markup. A marked piece is shown in bold. */
export type RichText = string | readonly (string | { readonly marked: string })[];

/** One part of a hover. */
export interface Section {
  readonly title?: string;
  readonly lines?: readonly RichText[];
  readonly table?: { readonly columns: readonly string[]; readonly rows: readonly (readonly RichText[])[] };
}

/** Words that belong together and are highlighted together, such as the pieces of a phrase. */
export interface Group {
  readonly words: readonly number[];
  readonly label: string;
  /** Groups with one key are occurrences of one thing: find references lists them. */
  readonly key: string;
  readonly isDecided: boolean;
  /** For a mention: those of its entity within `reach` sentences, in text order, each with its sentence's offset. */
  chain?(reach: number): readonly { readonly offset: number; readonly words: readonly number[] }[];
}

export interface Link {
  readonly word: number;
  /** The translation's canonical language code, and a position among its tokens. */
  readonly language: string;
  readonly token: number;
  readonly probability: number;
  readonly isDecided: boolean;
}

/** A chain of events. Each arrow goes from an earlier node to a later one. */
export interface Graph {
  readonly nodes: readonly {
    readonly label: string;
    /** Each is a run of words in the corpus, and the verb's place in that run. */
    readonly examples: readonly { readonly words: readonly string[]; readonly verb: number }[];
  }[];
  readonly arrows: readonly (readonly [from: number, to: number])[];
}

/** What a model has learned, for people to browse and export. */
export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
  /** The rows again, to be drawn. */
  readonly graphs?: readonly Graph[];
}

/** Something that the user can do to the selected words, beyond setting one value. */
export interface Action {
  /** Stable, so that a key can be bound to it: `mwe.mark`. */
  readonly id: string;
  readonly title: string;
  /** A question to put first. With `choices` the user picks an answer or types one; `initial` is text to edit. */
  readonly ask?: { readonly prompt: string; readonly choices?: readonly string[]; readonly initial?: string };
  /**
   * `run` is applied to the current sentence, or to every sentence of the corpus. With
   * `sentenceAndNext` its result also replaces the next sentence.
   */
  readonly scope: "sentence" | "sentenceAndNext" | "corpus";
  /** What replaces the sentence. For a bad answer, throw an `InputError`. */
  run(sentence: Sentence, answer: string): Sentence | readonly Sentence[];
}

/** Where the cursor is in a word's form, or in its value for a field. */
export interface Caret {
  readonly field?: string;
  readonly offset: number;
}

/** The sentences of one file, for layers that look beyond the sentence. */
export interface Surroundings {
  /** The sentence this many places before (negative) or after; undefined past either end. */
  neighbour(offset: number): Sentence | undefined;
}

/** A trained model, as the thread that answers the editor sees it. Each method must take a millisecond or so. */
export interface Adviser {
  /** In words. The editor does not ask about a longer sentence, which would hold it up; the command line does. */
  readonly longestSentence?: number;
  /** Suggestions for the words that have no decision in this layer, given the decisions that the sentence has. */
  suggest?(sentence: Sentence, layer: string, surroundings: Surroundings): readonly Suggestion[];
  /** For review, where a decision spans words and so cannot be set beside one word's suggestion. */
  opinions?(sentence: Sentence, surroundings: Surroundings): readonly Opinion[];
  /** Takes in a change at once, until the refit arrives. `before` is absent for a new sentence. */
  learn?(sentence: Sentence, before: Sentence | undefined): void;
  describe?(sentence: Sentence, word: number, surroundings: Surroundings): readonly Section[];
  describeTranslation?(sentence: Sentence, language: string, token: number): readonly Section[];
  groups?(sentence: Sentence, surroundings: Surroundings): readonly Group[];
  links?(sentence: Sentence): readonly Link[];
  /** `selection` is one or more words, in order. */
  actions?(
    sentence: Sentence,
    selection: readonly number[],
    surroundings: Surroundings,
    caret?: Caret,
  ): readonly Action[];
  /** Values to offer while typing, beyond the suggestions. `typed` is what the field holds so far. */
  vocabulary?(layer: string, typed: string): readonly { readonly value: string; readonly meaning?: string }[];
  /** May be slow: called only on request. */
  tables?(): readonly Table[];
}

export interface Layer {
  /** The field that it fills. */
  readonly name: string;
  /** In the plural: "Parts of speech". */
  readonly title: string;
  /** Layers that are decoded together share one model. */
  readonly model: Task<unknown, Adviser>;
  /** Whether it shows before anyone annotates it or switches it on. */
  readonly showsByDefault?: boolean;
  /** Its suggestions are taken one at a time, and never by accepting or filling a whole sentence. */
  readonly isAcceptedAlone?: boolean;
  /**
   * Its values mean nothing in another sentence: each names other `words`, or is a code that makes up `spans` together
   * with the codes of other words.
   */
  readonly refersTo?: "words" | "spans";
  /** Records a choice, where that is more than setting the word's field. */
  apply?(sentence: Sentence, word: number, value: string): Sentence;
  /** Why a typed value cannot be right, if it cannot. */
  fault?(sentence: Sentence, word: number, value: string): string | undefined;
  /** For a value that only adds marks to the word's spelling: each mark, and its offset in the form. */
  marksInside?(word: Word, value: string): readonly { readonly offset: number; readonly mark: string }[] | undefined;
  /** After a token edit, for values that name other words. `moved` gives a word's new position, or -1 if it is gone. */
  renumber?(value: string, moved: (word: number) => number): string | undefined;
}
