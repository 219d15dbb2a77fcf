/** Works out what each tier holds, from the user's choices, the tiers' names and types, and how they nest. */
import { InputError } from "../../../corpus/problem.ts";
import { WORD_FIELDS } from "../../interlinear/style.ts";
import type { Context } from "../converter.ts";
import { WORDS } from "../word-lines.ts";
import { ASSOCIATION, lineage, type Tier } from "./graph.ts";
import { baseName, fieldNamed, isItselfNamed, isNamed, isTranslation, languageOf, tiersNamed } from "./names.ts";
import { divisionsOf, isBeside, labelsOf, mostly, speakerOf, spellsParent, unitOf } from "./nesting.ts";

/** One level of a speaker's tiers: the tier that marks out its units, and the tier of each field or comment. */
export interface Level {
  readonly unit: Tier;
  readonly tiers: Map<string, Tier>;
}

/** The tiers of one speaker. A word's spelling is the field `words`. */
export interface Voice {
  readonly sentences: Level;
  words?: Level;
  morphs?: Level;
  /** The sentence's tiers that hold a whole line of splits, glosses or other values, where no tier marks out words. */
  readonly lines?: Level;
}

/** What a user can choose a tier for. */
export const TIER_ROLES: readonly string[] = [
  "text",
  "translation",
  "sent_id",
  WORDS,
  "mseg",
  "mgloss",
  "mpos",
  "upos",
  "gloss",
];

/** Such as `-PL`, `.PST` or `1SG`. A tier named "gloss" that has none may be a free translation. */
const GRAMMATICAL_GLOSS = /[-=.]\p{Lu}{2}|\d\p{Lu}/u;

class VoiceFinder {
  constructor(
    private readonly tiers: readonly Tier[],
    private readonly choices: Readonly<Record<string, string>>,
  ) {}

  private chosen(role: string, among: readonly Tier[] = this.tiers): Tier[] {
    return role in this.choices
      ? tiersNamed(this.tiers, this.choices[role]).filter((tier) => among.includes(tier))
      : [];
  }

  private wordTierUnder(unit: Tier): Tier | undefined {
    const divisions = divisionsOf(unit);
    const [chosen] = this.chosen(
      WORDS,
      divisions.flatMap((tier) => [tier, ...labelsOf(tier)]),
    );
    const looksLikeWords = (tier: Tier): boolean =>
      !mostly(tier, (value) => value.includes(" ")) &&
      (spellsParent(tier) || divisionsOf(tier).some((below) => isNamed(below, "mseg")));
    return (
      chosen ??
      divisions.find((tier) => isNamed(tier, "words")) ??
      divisions.find((tier) => !isNamed(tier, "mseg") && !isNamed(tier, "gloss") && looksLikeWords(tier))
    );
  }

  /** The tiers whose annotations are sentences. */
  sentenceTiers(): Tier[] {
    if ("text" in this.choices) return [...new Set(this.chosen("text").map(unitOf))];
    const units = this.tiers.filter((tier) => unitOf(tier) === tier);
    const analysed = units.filter(
      (tier) =>
        this.wordTierUnder(tier) &&
        !lineage(tier)
          .slice(1)
          .some((above) => this.wordTierUnder(above)),
    );
    const free = units.filter(
      (tier) =>
        !lineage(tier).some((above) => analysed.includes(above)) &&
        !analysed.some((below) => lineage(below).includes(tier)) &&
        (!tier.parent || !mostly(tier.parent, Boolean)) &&
        [tier, ...labelsOf(tier)].some((each) => mostly(each, Boolean)) &&
        !isTranslation(tier) &&
        !isNamed(tier, "other") &&
        !isItselfNamed(tier, "gloss") &&
        this.chosen("translation", [tier]).length === 0,
    );
    const likely = free.filter(
      (tier) =>
        [tier, ...labelsOf(tier)].some((each) => isNamed(each, "text")) ||
        analysed.some(({ type }) => type === tier.type),
    );
    const ranked = (analysed.length + likely.length > 0 ? likely : free).toSorted(
      (a, b) => Number(isItselfNamed(b, "text")) - Number(isItselfNamed(a, "text")),
    );
    // Tiers of one speaker that share their times are versions of the same sentences.
    return ranked.reduce(
      (kept, tier) => (kept.some((unit) => isBeside(tier, unit)) ? kept : [...kept, tier]),
      analysed,
    );
  }

  /** Gives each tier the key that the user chose, or else the one that `guess` finds, if that is still free. */
  private level(
    unit: Tier,
    tiers: readonly Tier[],
    roles: readonly string[],
    guess: (tier: Tier) => string | undefined,
  ): Level {
    const keyed = new Map(
      roles.flatMap((role) =>
        this.chosen(role, tiers)
          .slice(0, 1)
          .map((tier) => [role, tier] as const),
      ),
    );
    for (const tier of tiers) {
      if ([...keyed.values()].includes(tier)) continue;
      const name = baseName(tier).replace(/[\s=]+/g, "-");
      const key = [guess(tier), WORD_FIELDS.includes(name) ? `${name}-2` : name, tier.id.replace(/[\s=]+/g, "-")].find(
        (each) => each && !keyed.has(each),
      );
      if (key) keyed.set(key, tier);
    }
    return { unit, tiers: keyed };
  }

  /** The tiers with one annotation for each of a speaker's sentences, whether under them or at the same times. */
  private tiersOfSentences(unit: Tier, units: readonly Tier[]): Tier[] {
    const isTranslationHere = (tier: Tier): boolean =>
      (isTranslation(tier) || this.chosen("translation", [tier]).length > 0) &&
      (units.length === 1 || speakerOf(tier) === speakerOf(unit));
    const beside = this.tiers.filter(
      (tier) =>
        !tier.parent &&
        !units.includes(tier) &&
        !lineage(unit).includes(tier) &&
        (isTranslationHere(tier) || (!isNamed(tier, "other") && isBeside(tier, unit))),
    );
    return [unit, ...labelsOf(unit), ...beside];
  }

  private lineLevel(unit: Tier, tiers: readonly Tier[]): Level | undefined {
    const fieldOf = (tier: Tier): string | undefined => {
      const chosen = ["mseg", "mgloss", "mpos", "upos", "gloss"].find((role) => this.chosen(role, [tier]).length > 0);
      if (chosen || tier === unit || isTranslation(tier) || this.chosen("text", [tier]).length > 0) return chosen;
      const field = fieldNamed(tier, true) ?? (isItselfNamed(tier, "mseg") ? "mseg" : fieldNamed(tier, false));
      return field === "note" ? undefined : field;
    };
    // The first tier for a field stands.
    const lines = new Map(
      tiers.toReversed().flatMap((tier) => (fieldOf(tier) ? [[fieldOf(tier)!, tier] as const] : [])),
    );
    const glosses = lines.get("mgloss");
    const isGlossed =
      glosses && ("mgloss" in this.choices || mostly(glosses, (value) => GRAMMATICAL_GLOSS.test(value)));
    return lines.has("mseg") || isGlossed ? { unit, tiers: lines } : undefined;
  }

  private sentenceLevel(unit: Tier, tiers: readonly Tier[]): Level {
    const isReference = (tier: Tier): boolean =>
      isNamed(tier, "reference") || mostly(tier, (value) => /^\S*\d$/.test(value));
    const text = [unit, ...labelsOf(unit)].find(
      (tier) =>
        !isReference(tier) && !isTranslation(tier) && mostly(tier, Boolean) && (tier === unit || isNamed(tier, "text")),
    );
    return this.level(unit, tiers, ["text", "sent_id"], (tier) => {
      if (tier === text) return "text";
      if (/^(text[_[]|sent_id$)/.test(baseName(tier))) return baseName(tier);
      const isWanted =
        "translation" in this.choices ? this.chosen("translation", [tier]).length > 0 : isTranslation(tier);
      if (isWanted) return languageOf(tier) ? `text_${languageOf(tier)}` : "translation";
      return tier === unit || isNamed(tier, "reference") ? "sent_id" : baseName(tier);
    });
  }

  private morphTierUnder(wordUnit: Tier): Tier | undefined {
    const divisions = divisionsOf(wordUnit);
    const below = [...divisions.flatMap((tier) => [tier, ...labelsOf(tier)]), ...labelsOf(wordUnit)];
    const isSplit = (tier: Tier): boolean => isItselfNamed(tier, "mseg") && !fieldNamed(tier, true);
    const named = below.find(isSplit) ?? below.find((tier) => isNamed(tier, "mseg") || baseName(tier) === "mseg");
    return this.chosen("mseg", below)[0] ?? named ?? divisions.find((tier) => !isNamed(tier, "gloss"));
  }

  voiceOf(unit: Tier, units: readonly Tier[]): Voice {
    const tiers = this.tiersOfSentences(unit, units);
    const wordTier = this.wordTierUnder(unit);
    const lines = wordTier ? undefined : this.lineLevel(unit, tiers);
    const sentences = this.sentenceLevel(
      unit,
      tiers.filter((tier) => ![...(lines?.tiers.values() ?? [])].includes(tier)),
    );
    if (!wordTier) return { sentences, lines };
    const wordUnit = unitOf(wordTier);
    const morphTier = this.morphTierUnder(wordUnit);
    // A tier that only labels words may still hold their splits, each written whole.
    const morphUnit = morphTier && (unitOf(morphTier) === wordUnit ? morphTier : unitOf(morphTier));
    const ofMorphs = morphUnit ? [morphUnit, ...labelsOf(morphUnit), ...divisionsOf(morphUnit)] : [];
    const ofWords = [wordUnit, ...labelsOf(wordUnit)].filter((tier) => !ofMorphs.includes(tier));
    const glossesSplit = (tier: Tier): boolean =>
      morphUnit?.constraint === ASSOCIATION &&
      isNamed(tier, "gloss") &&
      !ofMorphs.some((other) => isNamed(other, "gloss"));
    const wordField = (tier: Tier): string | undefined =>
      tier === wordTier ? WORDS : fieldNamed(tier, glossesSplit(tier));
    const morphField = (tier: Tier): string | undefined => (tier === morphTier ? "mseg" : fieldNamed(tier, true));
    return {
      sentences,
      words: this.level(wordUnit, ofWords, [WORDS, "upos", "gloss", "mgloss"], wordField),
      morphs: morphUnit && this.level(morphUnit, ofMorphs, ["mseg", "mgloss", "mpos"], morphField),
    };
  }
}

export function keyedTiers(voices: readonly Voice[]): [key: string, tier: Tier][] {
  return voices.flatMap(({ sentences, lines, words, morphs }) =>
    [sentences, lines, words, morphs].flatMap((level) => [...(level?.tiers ?? [])]),
  );
}

export function findVoices(tiers: readonly Tier[], { file, tiers: chosen = {}, usualTiers, notes }: Context): Voice[] {
  const names = tiers.map(({ id }) => id).join(", ");
  const choices = Object.entries({ ...usualTiers, ...chosen }).filter(([role, name]) => {
    if (!TIER_ROLES.includes(role))
      throw new InputError(`a tier can be chosen for ${TIER_ROLES.join(", ")}, but not for ${role}`, file);
    if (tiersNamed(tiers, name).length > 0) return true;
    if (role in chosen) throw new InputError(`there is no tier ${name}; the tiers are: ${names}`, file);
    notes.say(`This file has no tier ${name}, which the settings name for ${role}`);
    return false;
  });
  const finder = new VoiceFinder(tiers, Object.fromEntries(choices));
  const units = finder.sentenceTiers();
  if (units.length === 0 && tiers.some((tier) => mostly(tier, Boolean))) {
    throw new InputError(`no tier looks like a transcription; choose one with --tier text=NAME from: ${names}`, file);
  }
  return units.map((unit) => finder.voiceOf(unit, units));
}
