/** Changes an utterance's annotations only where its sentence changed, adding the tiers that it needs. */
import { automaticMark } from "../../../corpus/marks.ts";
import { commentOf, type Sentence, type Word } from "../../../corpus/sentence.ts";
import { translationIn } from "../../../corpus/translations.ts";
import { bare, markedLike } from "../../interlinear/cells.ts";
import { ownTiersOf, tierValue } from "../../interlinear/read.ts";
import { AUTOMATIC_FIELD, MORPHEME_FIELDS, WORD_FIELDS } from "../../interlinear/style.ts";
import type { Notes, Revision } from "../converter.ts";
import { morphChanges, morphsOf } from "../morphs.ts";
import { fieldsIn, MEDIA_KEYS, origins, SOURCE_KEY, SPEAKER_KEY, TIME_KEY } from "../sentences.ts";
import { wordLine, WORDS } from "../word-lines.ts";
import type { TierEditor } from "./editor.ts";
import { ASSOCIATION, isSymbolic, SUBDIVISION, under, valueOf, type Annotation, type Tier } from "./graph.ts";
import { UNREAD, wordAnnotationsOf } from "./read.ts";
import type { Level, Voice } from "./voices.ts";

/** These are said by the file's own structure. */
const NOT_IN_TIERS = [SOURCE_KEY, SPEAKER_KEY, TIME_KEY, ...MEDIA_KEYS];
/** The names that ELAN and Toolbox users know. Any other field or comment names its own tier. */
const TIER_NAMES: Readonly<Record<string, string>> = { mseg: "mb", mgloss: "ge", mpos: "ps", translation: "ft" };

const LEAST_SHARE_MARKED = 0.1;

/** Whether a tier writes the hyphens of affixes. Undefined while no word in it has an affix. */
function showsHyphens(tier: Tier, unit: Tier): boolean | undefined {
  const values = tier.annotations.map(valueOf).filter(Boolean);
  const affixes = unit.annotations.length - unit.byParent.size;
  if (values.length === 0 || affixes <= 0) return undefined;
  return values.filter((value) => /^-.|.-$/.test(value)).length > LEAST_SHARE_MARKED * affixes;
}

export class VoiceReviser {
  /** For each field of a morpheme, as its tier was before any change. */
  private readonly hyphens: ReadonlyMap<string, boolean | undefined>;

  constructor(
    private readonly editor: TierEditor,
    private readonly voice: Voice,
    private readonly notes: Notes,
  ) {
    const { morphs } = voice;
    this.hyphens = new Map(
      [...(morphs?.tiers ?? [])].map(([field, tier]) => [field, showsHyphens(tier, morphs!.unit)]),
    );
  }

  revise(annotation: Annotation, { before, after }: Revision): void {
    const { sentences } = this.voice;
    const said = ({ comments }: Sentence, key: string): string | undefined =>
      comments.flatMap((comment) => (comment.key === key ? (comment.value ?? []) : [])).join(" ") || undefined;
    for (const key of new Set([...before.comments, ...after.comments].map((comment) => comment.key))) {
      if (NOT_IN_TIERS.includes(key) || key.startsWith(UNREAD) || said(before, key) === said(after, key)) continue;
      if (key === "text" && !sentences.tiers.has(key)) continue;
      // An interlinear file does not name the language of its first translation.
      const named =
        key === "translation" && commentOf(before, key)
          ? [...sentences.tiers].find(
              ([each, tier]) => translationIn({ key: each, value: "?" }) && under(annotation, tier).length > 0,
            )
          : undefined;
      this.set(annotation, sentences, named?.[0] ?? key, said(after, key));
    }
    if (before.words === after.words) return;
    if (this.voice.lines) this.reviseLines(annotation, this.voice.lines, before.words, after.words);
    else this.reviseWords(annotation, before.words, after.words);
  }

  private reviseLines(annotation: Annotation, lines: Level, before: readonly Word[], after: readonly Word[]): void {
    for (const field of [...fieldsIn([{ words: [...before, ...after], comments: [] }]), AUTOMATIC_FIELD]) {
      if (wordLine(before, field) === wordLine(after, field)) continue;
      if (field === "note") this.notes.count("Not written: notes on words, which need a tier of words", "sentence");
      else this.set(annotation, lines, field, wordLine(after, field) || undefined);
    }
  }

  private set(owner: Annotation, level: Level, key: string, value: string | undefined): void {
    if (value === undefined && !level.tiers.has(key)) return;
    if (!level.tiers.has(key))
      level.tiers.set(key, this.editor.addTier(TIER_NAMES[key] ?? key, level.unit, ASSOCIATION));
    const tier = level.tiers.get(key)!;
    if (!this.editor.setValue(owner, tier, value)) this.refuse(tier);
  }

  private refuse({ id }: Tier): void {
    this.notes.count(
      `Not written: the tier ${id} has its own times, so add or remove its annotations in ELAN`,
      "place",
    );
  }

  private newLevel(key: string, parent: Tier): Level {
    const unit = this.editor.addTier(TIER_NAMES[key] ?? key, parent, SUBDIVISION);
    return { unit, tiers: new Map([[key, unit]]) };
  }

  /** The units of a level below `owner`: the old ones at `sources`, and new ones for -1. */
  private divide(
    owner: Annotation,
    { unit }: Level,
    old: readonly Annotation[],
    sources: readonly number[],
  ): Annotation[] | undefined {
    if (sources.length === old.length && sources.every((source, at) => source === at)) return [...old];
    const canChange = isSymbolic(unit) && (unit.constraint === SUBDIVISION || sources.length <= 1);
    const parent = canChange ? this.editor.ensure(owner, unit.parent!) : undefined;
    if (!parent) return void this.refuse(unit);
    const units = sources.map((source) => old[source] ?? this.editor.create(unit, parent));
    this.editor.setChildren(parent, unit, units);
    return units;
  }

  private reviseWords(annotation: Annotation, before: readonly Word[], after: readonly Word[]): void {
    const old = wordAnnotationsOf(annotation, this.voice);
    const words = (this.voice.words ??= this.newLevel(WORDS, this.voice.sentences.unit));
    const sources = origins(
      old.length > 0 ? before.map(({ form }) => form) : [],
      after.map(({ form }) => form),
    );
    this.divide(annotation, words, old, sources)?.forEach((unit, at) =>
      this.reviseWord(unit, words, before[sources[at]], after[at]),
    );
  }

  private reviseWord(unit: Annotation, words: Level, before: Word | undefined, after: Word): void {
    if (before === after) return;
    const read = (word: Word | undefined, field: string): string | undefined =>
      word &&
      (field === WORDS
        ? word.form
        : field === AUTOMATIC_FIELD
          ? automaticMark(word.automatic)
          : tierValue(word, field));
    const versions = before ? [before, after] : [after];
    const fields = [WORDS, ...fieldsIn([{ words: versions, comments: [] }]), AUTOMATIC_FIELD, ...ownTiersOf(versions)];
    const isOfWord = (field: string): boolean =>
      words.tiers.has(field) || (WORD_FIELDS.includes(field) && !MORPHEME_FIELDS.includes(field));
    for (const field of fields.filter(isOfWord)) {
      if (read(before, field) !== read(after, field)) this.set(unit, words, field, read(after, field));
    }
    this.reviseMorphs(
      unit,
      words,
      before,
      after,
      fields.filter((field) => field !== "mseg" && !isOfWord(field)),
    );
  }

  private reviseMorphs(
    word: Annotation,
    words: Level,
    before: Word | undefined,
    after: Word,
    fields: readonly string[],
  ): void {
    const known = this.voice.morphs;
    if (known?.unit.constraint === ASSOCIATION) {
      for (const field of ["mseg", ...fields]) {
        if ((before && tierValue(before, field)) !== tierValue(after, field))
          this.set(word, known, field, tierValue(after, field));
      }
      return;
    }
    const old = known ? under(word, known.unit) : [];
    const changes = morphChanges(before, old.length, after, fields);
    if (!changes || changes.length + old.length === 0) return;
    const spellings = morphsOf(after, fields);
    const morphs = (this.voice.morphs ??= this.newLevel("mseg", words.unit));
    this.divide(
      word,
      morphs,
      old,
      changes.map(({ origin }) => origin),
    )?.forEach((unit, at) => {
      for (const [field, cell] of changes[at].cells)
        this.set(unit, morphs, field, cell && changes.length > 1 ? this.inStyle(cell, field, spellings[at]) : cell);
    });
  }

  /** The mark of a clitic always stays on its spelling, since nothing else would say that it is one. */
  private inStyle(cell: string, field: string, morph: string): string {
    if (field === "mseg") return this.hyphens.get(field) === false && !/[=~]/.test(cell) ? bare(cell) : cell;
    return this.hyphens.get(field) ? markedLike(morph, cell) : cell;
  }
}
