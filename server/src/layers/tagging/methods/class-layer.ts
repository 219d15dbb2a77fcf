/** Induced word classes and the subclasses of tags, for people to see. They are never written to the corpus. */
import type { Sentence } from "../../../corpus/sentence.ts";
import { sentenceCount, sentenceTokens, typeCounts } from "../../../corpus/text.ts";
import { classMembers, wordsToName } from "../../../models/tagging/methods/questions.ts";
import { className } from "../../../models/tagging/methods/tagging.ts";
import { corpusText, type CorpusText } from "../../corpus-text.ts";
import type { Adviser, Layer, Section, Suggestion, Table } from "../../layer.ts";
import type { Task } from "../../task.ts";
import { taggingMethods } from "./methods.ts";
import { SubclassGuide } from "./subclass-guide.ts";
import { wordClasses, type WordClasses } from "./word-classes.ts";

const TAG_FIELDS = ["upos", "xpos"];
/** At three seconds a word, two minutes. */
const WORDS_TO_NAME = 40;
const WORDS_IN_HOVER = 6;
const WORDS_IN_TABLE = 12;
const EXAMPLE_REACH = 4;
/** About how often an induced class's commonest tag is right for one of its words. */
const PURITY = 0.7;

class ClassGuide implements Adviser {
  private knownMembers: number[][] | undefined;

  constructor(
    private readonly text: CorpusText,
    private readonly classes: WordClasses,
    private readonly subclasses: readonly SubclassGuide[],
    /** Whether the classes are all that is known, and so worth a hint on each word. */
    private readonly isBare: boolean,
  ) {}

  suggest({ words }: Sentence): Suggestion[] {
    if (!this.isBare) return [];
    return words.flatMap(({ form }, word) => {
      const found = this.classes.classOf[this.text.typeOf(form)];
      if (found === undefined) return [];
      const label = `${className(found)} (${this.spell(this.members[found], 2)})`;
      return { word, choices: [{ value: className(found), probability: PURITY, label }] };
    });
  }

  describe(sentence: Sentence, word: number): Section[] {
    const type = this.text.typeOf(sentence.words[word].form);
    const found = this.classes.classOf[type];
    const others = this.members[found]?.slice(0, WORDS_IN_HOVER + 1).filter((other) => other !== type) ?? [];
    const lines = [
      ...(others.length > 0 ? [`Used like ${this.spell(others, WORDS_IN_HOVER)} (class ${className(found)})`] : []),
      ...this.subclasses.flatMap((guide) => guide.describe(sentence, word)),
    ];
    return lines.length > 0 ? [{ lines }] : [];
  }

  tables(): Table[] {
    const { words } = this.text;
    const counts = typeCounts(words);
    const toName = wordsToName(words, this.members, WORDS_TO_NAME);
    const examples = this.examplesOf(toName);
    return [
      {
        title: "Words to name first",
        columns: ["word", "count", "example"],
        rows: toName.map((type) => [words.types[type], counts[type], examples.get(type)!]),
      },
      {
        title: "Word classes",
        columns: ["class", "types", "count", "commonest words"],
        rows: this.members.map((types, found) => [
          className(found),
          types.length,
          types.reduce((total, type) => total + counts[type], 0),
          this.spell(types, WORDS_IN_TABLE),
        ]),
      },
      ...this.subclasses.map((guide) => guide.table()),
    ];
  }

  private get members(): number[][] {
    return (this.knownMembers ??= classMembers(this.text.words, this.classes.classOf));
  }

  private spell(types: readonly number[], most: number): string {
    return types
      .slice(0, most)
      .map((type) => this.text.words.types[type])
      .join(" ");
  }

  /** The first use of each type, with the words around it. */
  private examplesOf(types: readonly number[]): Map<number, string> {
    const { words, forms } = this.text;
    const wanted = new Set(types);
    const examples = new Map<number, string>();
    for (let sentence = 0; sentence < sentenceCount(words) && wanted.size > 0; sentence++) {
      sentenceTokens(words, sentence).forEach((type, at) => {
        if (!wanted.delete(type)) return;
        const around = sentenceTokens(forms, sentence).subarray(
          Math.max(at - EXAMPLE_REACH, 0),
          at + EXAMPLE_REACH + 1,
        );
        examples.set(type, Array.from(around, (form) => forms.types[form]).join(" "));
      });
    }
    return examples;
  }
}

const classGuide: Task<{ readonly isBare: boolean; readonly splitFields: readonly string[] }, Adviser> = {
  name: "class",
  title: "Listing word classes",
  learnsFrom: TAG_FIELDS,
  needs: () => [corpusText],
  uses: ({ methods }) => [
    wordClasses,
    ...TAG_FIELDS.filter((field) => methods[field] === "split").map((field) => taggingMethods(field).split),
  ],
  compute: ({ setup: { annotating, methods, resources }, sentences, evidence }) => ({
    isBare:
      sentences.length === 0 &&
      evidence.need(corpusText).translations.length === 0 &&
      TAG_FIELDS.some((field) => annotating.includes(field)) &&
      !resources.some((name) => name === "prototypes" || name === "tagDictionary"),
    splitFields: TAG_FIELDS.filter((field) => methods[field] === "split"),
  }),
  open({ isBare, splitFields }, evidence) {
    const [text, classes] = [evidence.need(corpusText), evidence.use(wordClasses)];
    const subclasses = splitFields.flatMap((field) => {
      const found = evidence.use(taggingMethods(field).split);
      return found?.labels.length ? new SubclassGuide(field, text, found) : [];
    });
    return classes ? new ClassGuide(text, classes, subclasses, isBare) : {};
  },
};

export const wordClass: Layer = {
  name: "class",
  title: "Word classes",
  model: classGuide,
  showsByDefault: true,
  isAcceptedAlone: true,
  apply: (sentence) => sentence,
};
