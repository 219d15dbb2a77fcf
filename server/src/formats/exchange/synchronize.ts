/** Keeps a corpus file and the ELAN or FLEx file that it was imported from in step. Works on texts, not on files. */
import { InputError } from "../../corpus/problem.ts";
import type { LexiconEntry } from "../../corpus/resources.ts";
import { commentOf, withComment, type Sentence } from "../../corpus/sentence.ts";
import { Document } from "../document.ts";
import { Notes, type Context, type Converter, type Revision } from "./converter.ts";
import { exportSentences } from "./converters.ts";
import { entryLinker } from "./lexicons.ts";
import { fitted } from "./losses.ts";
import { hasSameComments, hasSameWords, Merger, type Side } from "./merge.ts";
import { pairSentences, type Pairing } from "./pairing.ts";
import { formsOf, origins, textOf, withSplitsSpelled, wordsOf } from "./sentences.ts";
import { withSpaces } from "./spaces.ts";

export interface Link {
  readonly corpus: Document;
  readonly corpusFormat: Converter;
  readonly source: string;
  readonly sourceFormat: Converter;
  /** The source when the two last met, in the corpus's format. Empty if that is not known. */
  readonly base: string;
}

export interface Wishes {
  readonly writesBack: boolean;
  /** The side that wins conflicts. Otherwise each keeps its own version, and the conflict stays. */
  readonly prefer?: Side;
  readonly wantsAutomatic?: boolean;
  readonly lexicon?: readonly LexiconEntry[];
}

export interface Synchronized {
  readonly corpus: string;
  readonly source: string;
  readonly base: string;
  readonly conflicts: number;
}

const NO_PLACE = "Not written back: values that have no place there, such as tags on punctuation";

class Synchronizer {
  private conflicts = 0;
  /** What each of our sentences becomes. */
  private readonly merged = new Map<Sentence, Sentence>();
  /** Their new sentences, by the one of ours that they follow. */
  private readonly arrivals = new Map<Sentence | undefined, Sentence[]>();
  private lastMet: Sentence | undefined;
  /** A sentence in conflict keeps its old base, so that the conflict is found again. By position in the source. */
  private readonly unsettled = new Map<number, Sentence | undefined>();
  private readonly quiet: Context;
  private readonly withEntries: (sentence: Sentence) => Sentence;

  constructor(
    private readonly link: Link,
    private readonly wishes: Wishes,
    private readonly context: Context,
  ) {
    this.quiet = { ...context, notes: new Notes() };
    this.withEntries =
      wishes.lexicon && link.sourceFormat.name === "flextext" ? entryLinker(wishes.lexicon) : (sentence) => sentence;
  }

  run(): Synchronized {
    const { corpus, source, sourceFormat } = this.link;
    const asTyped = sourceFormat.read!(source, this.quiet);
    const theirs = this.inOurSpelling(asTyped);
    const spelled = new Map(
      corpus.blocks.flatMap(({ sentence }) => (sentence ? [[sentence, withSplitsSpelled(sentence)] as const] : [])),
    );
    const ours = [...spelled.values()];
    const pairing = pairSentences(this.readCorpusText(this.link.base), ours, theirs);
    if (!pairing.isRelated || ours.length === 0) {
      throw new InputError("it has no sentence in common with the corpus, so nothing was changed", this.context.file);
    }
    const revisions = theirs.map((their, at) => this.meet(their, at, pairing));
    const corpusText = corpus.rewritten((sentence) => {
      const our = spelled.get(sentence)!;
      const now = this.merged.get(our) ?? this.withoutSource(our, pairing.baseOfOurs.get(our));
      const leading = our === ours[0] ? (this.arrivals.get(undefined) ?? []) : [];
      return [...leading, ...(now ? [now === our ? sentence : now] : []), ...(this.arrivals.get(our) ?? [])];
    });
    const hasRevisions = revisions.some(({ before, after }) => before !== after);
    const revised = hasRevisions ? sourceFormat.revise!(source, withSpaces(revisions, asTyped), this.context) : source;
    const latest = hasRevisions ? this.inOurSpelling(sourceFormat.read!(revised, this.quiet)) : theirs;
    if (latest.length !== theirs.length)
      throw new InputError(
        "writing back would change its number of sentences, so nothing was changed",
        this.context.file,
      );
    revisions.forEach(({ before, after }, at) => {
      if (before === after) return;
      const isWritten = !hasSameWords(latest[at], theirs[at]) || !hasSameComments(latest[at], theirs[at]);
      this.context.notes.count(isWritten ? "Written back" : NO_PLACE, "sentence");
    });
    const base = latest.flatMap((sentence, at) => (this.unsettled.has(at) ? (this.unsettled.get(at) ?? []) : sentence));
    return { corpus: corpusText, source: revised, base: this.write(base), conflicts: this.conflicts };
  }

  /** Takes in the source's sentence at this position, and gives what it should become there. */
  private meet(theirs: Sentence, position: number, pairing: Pairing): Revision {
    const { base, ours } = pairing.of(theirs);
    if (ours) {
      const { here, there, isSettled } = this.merge(
        base ?? { words: wordsOf(formsOf(ours)), comments: [] },
        ours,
        theirs,
      );
      this.merged.set(ours, here);
      this.lastMet = ours;
      if (!isSettled) this.unsettled.set(position, base);
      return this.revision(theirs, there);
    }
    // A sentence that the base has was deleted here, and stays so.
    if (!base) {
      if (!this.arrivals.get(this.lastMet)?.push(theirs)) this.arrivals.set(this.lastMet, [theirs]);
      this.context.notes.count("Brought in: new sentences", "sentence");
    }
    return { before: theirs, after: theirs };
  }

  private write(sentences: readonly Sentence[]): string {
    return exportSentences(sentences, this.link.corpusFormat.writer!, true, this.quiet);
  }

  private readCorpusText(text: string): Sentence[] {
    return new Document(this.link.corpus.format, text, this.context)
      .sentencesOrFail(this.context.file)
      .map(withSplitsSpelled);
  }

  /** The source's sentences as the corpus's format would spell them, so that such spelling is no change. */
  private inOurSpelling(sentences: readonly Sentence[]): Sentence[] {
    return sentences.length > 0 ? this.readCorpusText(this.write(sentences)) : [];
  }

  private merge(
    base: Sentence,
    ours: Sentence,
    theirs: Sentence,
  ): { here: Sentence; there: Sentence; isSettled: boolean } {
    const { prefer, writesBack } = this.wishes;
    const merger = new Merger(prefer ?? "ours");
    const here = merger.sentence({ base, ours, theirs });
    const isChanged = !hasSameWords(here, ours) || !hasSameComments(here, ours);
    if (isChanged) this.context.notes.count("Brought in: changes", "sentence");
    for (const conflict of prefer ? [] : merger.conflicts) {
      this.conflicts++;
      this.context.notes.say(`Conflict in ${commentOf(ours, "sent_id")}: ${conflict}`);
    }
    const there = writesBack ? new Merger(prefer ?? "theirs").sentence({ base, ours, theirs }) : theirs;
    return { here: isChanged ? here : ours, there, isSettled: prefer !== undefined || merger.conflicts.length === 0 };
  }

  /** What becomes of a sentence that the source does not have: it goes only if nobody has worked on it here. */
  private withoutSource(ours: Sentence, base: Sentence | undefined): Sentence | undefined {
    const isUntouched = base !== undefined && hasSameWords(ours, base) && hasSameComments(ours, base);
    this.context.notes.count(
      isUntouched ? "Removed, as in the linked file" : "Kept here, but not in the linked file",
      "sentence",
    );
    return isUntouched ? undefined : ours;
  }

  private revision(theirs: Sentence, wanted: Sentence): Revision {
    const unchanged = { before: theirs, after: theirs };
    if (hasSameWords(theirs, wanted) && hasSameComments(theirs, wanted)) return unchanged;
    const { notes } = this.context;
    if (theirs.words.length !== wanted.words.length && formsOf(theirs).join("") !== formsOf(wanted).join("")) {
      notes.count(
        "Not written back: words were added or removed here; make that change in the linked file too",
        "sentence",
      );
      return unchanged;
    }
    const { wantsAutomatic } = this.wishes;
    const sources = origins(formsOf(theirs), formsOf(wanted));
    const words = wanted.words.map((word, at) => {
      const own = Object.entries(theirs.words[sources[at]]?.automatic ?? {}).filter(
        ([field]) => word.automatic?.[field] !== undefined,
      );
      return wantsAutomatic ? word : { ...word, automatic: Object.fromEntries(own) };
    });
    const linked = this.withEntries({ ...wanted, words });
    const fit = (sentence: Sentence, told: Notes): Sentence =>
      fitted([withComment(sentence, "text", textOf(sentence))], this.link.sourceFormat.writer!, true, told)[0];
    const [before, after] = [fit(theirs, this.quiet.notes), fit(linked, notes)];
    if (hasSameWords(before, after) && hasSameComments(before, after)) return unchanged;
    return { before, after: hasSameWords(before, after) ? { ...after, words: before.words } : after };
  }
}

/** Brings the source's changes into the corpus, and if wished the corpus's into the source. `context` is the source's. */
export function synchronize(link: Link, wishes: Wishes, context: Context): Synchronized {
  return new Synchronizer(link, wishes, context).run();
}
