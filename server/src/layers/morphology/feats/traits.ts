/** All that is known of a word that bears on its features. */
import { hashText, mix } from "../../../corpus/hash.ts";
import { filledValue } from "../../../corpus/sentence.ts";
import { changeBetween } from "../../../models/glossing/change.ts";
import { LONGEST_WORD } from "../../../models/glossing/parse.ts";
import { keysFor, type Tally } from "../../../models/glossing/tally.ts";
import { Items } from "../../learner.ts";
import type { WordClasses } from "../../tagging/methods/word-classes.ts";
import { aroundToken, linkedToken, type Clues, type Scene } from "../scene.ts";
import type { Profiles } from "./profiles.ts";
import { withShape } from "./bundle.ts";

const KEY = keysFor("feats traits", [
  "own",
  "ending",
  "beginning",
  "around",
  "token",
  "usual",
  "classes",
  "phrase",
  "filled",
  "morph",
  "gram",
]);
export const FEATS = keysFor("feats", ["ofWord", "all", "ending", "context"]);

const LONGEST_ENDING = 5;
const LONGEST_BEGINNING = 3;
// How much each kind of trait counts, where the word's own ending counts 1.
const NEIGHBOURLY = 0.5;
const PHRASE = 0.7;
const PROFILE = 2;
const TOKEN = 0.7;

export interface FeatureClues extends Clues {
  readonly profiles?: Profiles;
  readonly classes?: WordClasses;
}

export interface Place {
  readonly scene: Scene;
  readonly at: number;
  readonly tags: readonly string[];
}

export function traitsOf(tally: Tally, clues: FeatureClues, place: Place): Items {
  const { scene, at, tags } = place;
  const { words } = scene;
  const { profiles, classes } = clues;
  const { text, hash, isCapitalised, isFirst, isPunctuation, pause } = words[at];
  const items = new Items();
  const addEach = (key: number, values: readonly number[], amount: number): void =>
    values.forEach((value, kind) => items.add(mix(mix(key, kind), value), amount));
  const tag = hashText(tags[at]);
  const shape = isPunctuation ? 4 : /\p{N}/u.test(text) ? 3 : isCapitalised ? Number(isFirst) : 2;
  addEach(
    KEY.own,
    [
      0,
      hash,
      tag,
      shape,
      mix(tag, hashText(text.slice(-1))),
      mix(tag, hashText(text.slice(-2))),
      Math.min(text.length, 8),
    ],
    1,
  );
  for (let length = 1; length <= Math.min(LONGEST_ENDING, text.length); length++)
    items.add(hashText(text, KEY.ending, text.length - length));
  for (let length = 1; length <= Math.min(LONGEST_BEGINNING, text.length); length++)
    items.add(hashText(text, KEY.beginning, 0, length), NEIGHBOURLY);
  items.add(hashText(text.slice(0, 5), KEY.beginning), 1);
  for (let end = text.length - 1; end >= Math.max(text.length - 7, 4); end--)
    items.add(hashText(text, KEY.gram, end - 3, end), NEIGHBOURLY);
  const morphs = text.length <= LONGEST_WORD ? (clues.segmenter?.splits(text)[0].morphs ?? []) : [];
  for (const { text, category } of morphs.length > 1 ? morphs : [])
    items.add(hashText(text, hashText(category, KEY.morph)), NEIGHBOURLY);

  const neighbours = [-1, 1].flatMap((offset) => [
    words[at + offset]?.hash ?? 0,
    hashText(words[at + offset]?.text.slice(-2) ?? ""),
    hashText(tags[at + offset] ?? ""),
    words[at + 2 * offset]?.hash ?? 0,
  ]);
  addEach(KEY.around, [...neighbours, pause], NEIGHBOURLY);
  for (const offset of [-1, 1]) {
    const usual = words[at + offset] && tally.answers(mix(FEATS.ofWord, words[at + offset].hash))[0];
    for (const feature of usual ? withShape(usual) : [])
      items.add(hashText(feature, mix(KEY.usual, offset)), NEIGHBOURLY / 2);
  }
  addEach(KEY.phrase, phraseTraits(place), PHRASE);
  const token = linkedToken(scene, at);
  if (token >= 0) addEach(KEY.token, [...aroundToken(scene.translation, token), scene.translation[token].hash], TOKEN);
  const classAt = (position: number): number =>
    (words[position] && classes?.classOf[clues.text?.typeOf(words[position].core) ?? -1]) ?? -1;
  addEach(KEY.classes, [classAt(at), classAt(at - 1), classAt(at + 1)], NEIGHBOURLY);
  addFilled(items, place);
  profiles?.(text.toLowerCase(), (cue, share) => items.add(cue, PROFILE * share));
  items.endItem();
  return items;
}

const INSIDE_PHRASE = new Set(["DET", "ADJ", "NUM", "ADV"]);
const LONGEST_PHRASE = 5;
const LONGEST_CLAUSE = 50;

/** The words at the two ends of the run of modifiers that the word is in, which govern it or agree with it. */
function phraseTraits({ scene: { words }, at, tags }: Place): number[] {
  let [first, last] = [at, at];
  while (at - first < LONGEST_PHRASE && INSIDE_PHRASE.has(tags[first - 1])) first--;
  while (last - at < LONGEST_PHRASE && INSIDE_PHRASE.has(tags[last])) last++;
  const tagAt = (position: number): number => hashText(tags[position] ?? "");
  const head = words[last]?.text ?? "";
  const followsVerb = tags.slice(Math.max(at - LONGEST_CLAUSE, 0), at).some((tag) => tag === "VERB" || tag === "AUX");
  return [
    words[first - 1]?.hash ?? 0,
    words[first].hash,
    tagAt(first - 1),
    mix(tagAt(first - 1), words[first].hash),
    hashText(head.slice(-1)),
    hashText(head.slice(-3)),
    words[last + 1]?.hash ?? 0,
    mix(tagAt(at), Number(followsVerb)),
  ];
}

/** What the word's other layers say: the ending that its lemma lacks, its morphemes' glosses, its relation. */
function addFilled(items: Items, { scene, at }: Place): void {
  const word = scene.sentence.words[at];
  const [lemma, gloss] = [filledValue(word, "lemma"), filledValue(word, "mgloss")];
  const labels = [
    filledValue(word, "xpos"),
    filledValue(word, "deprel"),
    lemma,
    lemma && `-${changeBetween(lemma.toLowerCase(), scene.words[at].text).to}`,
  ];
  labels.forEach((label, kind) => label && items.add(hashText(label, mix(KEY.filled, kind))));
  for (const label of gloss?.match(/[\p{Lu}\p{N}]+/gu) ?? []) items.add(hashText(label, KEY.filled));
}
