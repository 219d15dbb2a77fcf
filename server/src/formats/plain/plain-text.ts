/** A plain text with its translations and its notes, as a list of passages. It knows nothing of the disk. */
import type { Renumber } from "../../corpus/edits/references.ts";
import { sentenceId } from "../../corpus/edits/sentences.ts";
import type { Problem } from "../../corpus/problem.ts";
import { commentOf, spelledText, withComment, type Sentence } from "../../corpus/sentence.ts";
import { orthographyTokenizer } from "../../corpus/tokenize.ts";
import { translationComment } from "../../corpus/translations.ts";
import type { Passage } from "../block.ts";
import type { Replacement } from "../document.ts";
import type { TextEdit } from "../format.ts";
import { withNotesFollowing } from "./follow.ts";
import { COMPANION_DIALECT, writeNote, type Note } from "./notes.ts";
import { pairingAfter, pairingOf, translationOf, type Pairing, type TranslationFile } from "./pairing.ts";
import { PlainPassage, type Stretch } from "./passage.ts";
import { deletedDecisions, freshWords } from "./pieces.ts";
import { orphanProblem, pairingProblems } from "./problems.ts";
import { extentOf, withNotesFound } from "./search.ts";
import { SourceText } from "./source.ts";
import type { TextLayout } from "./split.ts";
import { noteAt, notesFor, stretchesOf } from "./stretches.ts";

export interface PlainOptions {
  /** Sentence IDs start with this. */
  readonly stem: string;
  readonly renumber: Renumber;
  readonly letters?: string;
  readonly textLayout?: TextLayout;
}

/** One change to the notes. Swapping the two undoes it. */
export interface Step {
  readonly removed: readonly Note[];
  readonly added: readonly Note[];
}

export class PlainText {
  readonly dialect = { holds: COMPANION_DIALECT.holds, firstLayers: COMPANION_DIALECT.firstLayers };
  source: SourceText;
  passages: readonly PlainPassage[] = [];
  /** Those with a place come first, in the order of the text. */
  private notes: readonly Note[] = [];
  private pairings: readonly Pairing[] = [];
  /** The sentence IDs in use, each with how often it was asked for. */
  private readonly ids = new Map<string | undefined, number>();

  constructor(
    text: string,
    private readonly options: PlainOptions,
  ) {
    this.source = new SourceText(text, orthographyTokenizer(options.letters), options.textLayout);
    this.arrange(this.notes);
  }

  get text(): string {
    return this.source.text;
  }

  get problems(): Problem[] {
    const { source } = this;
    const sentences = this.passages.map(({ stretch }) => stretch);
    const orphans = this.notes.flatMap((note) => {
      const line = note.place ? source.positionAt(extentOf(note.place).start).line : (note.anchor?.line ?? 0);
      const lost = note.place ? this.remainsOf(note) : [note];
      return lost.map((orphan) => orphanProblem(orphan, Math.max(Math.min(line, source.lines.length - 1), 0)));
    });
    return [...orphans, ...this.pairings.flatMap((pairing) => pairingProblems(pairing, sentences, source))];
  }

  /** What the companion should hold: the notes in the text's present words, each with its anchor. */
  protected get companionText(): string {
    const present = this.passages.filter(({ stretch }) => stretch.note).map((passage) => passage.companionText);
    const lost = this.notes.flatMap((note) => (note.place ? this.remainsOf(note) : note));
    return [...present, ...lost.map(writeNote)].join("");
  }

  /** For a text that changed out of our sight. */
  setText(text: string): Replacement<Passage> {
    if (text === this.text) return { removed: [], added: [] };
    const notes = this.notes.map((note) => this.unplaced(note));
    this.source = new SourceText(text, this.source.tokenize, this.options.textLayout);
    this.pairings = this.pairings.map(({ file }) => pairingOf(this.source, file));
    return this.arrange(this.found(notes));
  }

  change({ range, newText }: TextEdit): Replacement<Passage> {
    const before = this.source;
    const removed = { start: before.offsetAt(range.start), end: before.offsetAt(range.end) };
    const text = before.text.slice(0, removed.start) + newText + before.text.slice(removed.end);
    const after = (this.source = new SourceText(text, before.tokenize, this.options.textLayout));
    const edit = { before, after, removed, inserted: { start: removed.start, end: removed.start + newText.length } };
    this.pairings = this.pairings.map((pairing) => pairingAfter(pairing, edit));
    return this.arrange(withNotesFollowing(this.notes, edit));
  }

  protected setTranslations(files: readonly TranslationFile[]): Replacement<Passage> {
    const isCurrent = ({ file, isStale }: Pairing, at: number): boolean =>
      !isStale && file.name === files[at].name && file.text === files[at].text;
    if (files.length === this.pairings.length && this.pairings.every(isCurrent)) return { removed: [], added: [] };
    this.pairings = files.map((file) => pairingOf(this.source, file));
    return this.arrange(this.notes);
  }

  protected setNotes(notes: readonly Note[]): Replacement<Passage> {
    for (const { sentence } of notes) this.ids.set(commentOf(sentence, "sent_id"), 1);
    return this.renote(this.found(notes));
  }

  /** The step that puts these sentences in place of the passages. */
  protected stepFor(changes: ReadonlyMap<Passage, readonly Sentence[]>): Step {
    const changed = this.passages.filter((passage) => changes.has(passage));
    const decided = notesFor(
      changed.map((passage) => [passage.stretch, changes.get(passage)!]),
      this.source,
    );
    const old = new Set(changed.flatMap(({ stretch }) => stretch.note ?? []));
    // A note that the text has broken up is replaced as a whole.
    const siblings = this.passages
      .filter((passage) => old.has(passage.stretch.note!) && !changes.has(passage))
      .map(({ sentence, stretch }) => noteAt(sentence, stretch.start, this.source));
    return { removed: [...old], added: [...decided, ...siblings, ...[...old].flatMap((note) => this.remainsOf(note))] };
  }

  /** Also gives the step that undoes this one, whatever happens to the text meanwhile. */
  protected take({ removed, added }: Step): Replacement<Passage> & { readonly undo: Step } {
    const going = new Set(removed.map(({ sentence }) => sentence));
    const gone = this.notes.filter(({ sentence }) => going.has(sentence)).map((note) => this.unplaced(note));
    const kept = this.notes.filter(({ sentence }) => !going.has(sentence));
    const notes = added.every(({ anchor }) => !anchor) ? [...kept, ...added] : this.found([...kept, ...added]);
    return { ...this.renote(notes), undo: { removed: added, added: gone } };
  }

  private remainsOf(note: Note): Note[] {
    const sentence = note.place!.spans.includes(undefined) && deletedDecisions(note);
    return sentence ? [{ sentence, isFixed: false }] : [];
  }

  private unplaced(note: Note): Note {
    return note.place ? { ...note, place: undefined, anchor: this.source.anchorOf(extentOf(note.place)) } : note;
  }

  private found(notes: readonly Note[]): readonly Note[] {
    return withNotesFound(notes, this.source);
  }

  private stretchesFor(notes: readonly Note[]): Stretch[] {
    const startOf = ({ place }: Note): number => extentOf(place!).start;
    const placed = notes.filter(({ place }) => place).sort((a, b) => startOf(a) - startOf(b));
    this.notes = [...placed, ...notes.filter(({ place }) => !place)];
    return stretchesOf(placed, this.source, this.options.renumber);
  }

  /** After a change to the text or its translations. Keeps each passage whose words and translations are as they were. */
  private arrange(notes: readonly Note[]): Replacement<Passage> {
    const unused = new Map<string, PlainPassage[]>();
    for (const passage of this.passages.toReversed()) {
      if (!unused.get(passage.content)?.push(passage)) unused.set(passage.content, [passage]);
    }
    const added: PlainPassage[] = [];
    this.passages = this.stretchesFor(notes).map((stretch) => {
      const content = this.contentOf(stretch);
      const alike = unused.get(content) ?? [];
      const at = alike.findLastIndex((passage) => passage.stretch.sentence === stretch.sentence);
      if (at < 0) return added[added.push(new PlainPassage(stretch, content, this)) - 1];
      const [kept] = alike.splice(at, 1);
      kept.stretch = stretch;
      return kept;
    });
    const removed = [...unused.values()].flat();
    for (const { undecidedId } of removed) this.ids.delete(undecidedId);
    return { removed, added };
  }

  /** The same after a change to the notes alone, when every passage that stays is where it was. */
  private renote(notes: readonly Note[]): Replacement<Passage> {
    const [old, removed, added] = [this.passages, [] as PlainPassage[], [] as PlainPassage[]];
    let next = 0;
    this.passages = this.stretchesFor(notes).map((stretch) => {
      while (next < old.length && old[next].stretch.start < stretch.start) removed.push(old[next++]);
      const was = old.at(next)?.stretch;
      if (was?.start !== stretch.start || was.end !== stretch.end || was.sentence !== stretch.sentence) {
        return added[added.push(new PlainPassage(stretch, this.contentOf(stretch), this)) - 1];
      }
      old[next].stretch = stretch;
      return old[next++];
    });
    return { removed: [...removed, ...old.slice(next)], added };
  }

  private contentOf(stretch: Stretch): string {
    const text = `${this.source.runsOn(stretch)} ${this.source.slice(stretch)}`;
    return this.pairings.reduce((content, pairing) => `${content}\0${translationOf(pairing, stretch)}`, text);
  }

  sentenceOf(stretch: Stretch): Sentence {
    return this.pairings.reduce(
      (sentence, pairing) => {
        const { key, value } = translationComment({ ...pairing.file, text: translationOf(pairing, stretch) });
        return withComment(sentence, key, value || undefined);
      },
      stretch.sentence ?? this.undecided(stretch),
    );
  }

  private undecided(stretch: Stretch): Sentence {
    const words = freshWords(this.source.tokenize(this.source.slice(stretch)), this.source.runsOn(stretch));
    const text = spelledText({ words, comments: [] });
    const id = this.unusedId(sentenceId(this.options.stem, text));
    return {
      words,
      comments: [
        { key: "sent_id", value: id },
        { key: "text", value: text },
      ],
    };
  }

  private unusedId(wanted: string): string {
    let id = wanted;
    for (let copy = this.ids.get(wanted) ?? 0; this.ids.has(id); this.ids.set(wanted, copy)) id = `${wanted}-${++copy}`;
    this.ids.set(id, 1);
    return id;
  }
}
