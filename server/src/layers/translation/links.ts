/** The layer that links words to their translations, and the hovers that come of it. */
import { chance } from "../../corpus/percent.ts";
import type { Resources } from "../../corpus/resources.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import { fold } from "../../corpus/spelling.ts";
import type { Segmenter } from "../../models/morphology/segmenter.ts";
import { allEntries, phraseOf } from "../../models/translation/lexicon.ts";
import { LIKELY } from "../../models/translation/links.ts";
import { corpusText, translationTokens } from "../corpus-text.ts";
import type { Action, Adviser, Layer, Link, RichText, Section, Table } from "../layer.ts";
import { morphLexicon } from "../morphology/morph-lexicon.ts";
import type { Task } from "../task.ts";
import { alignment, roughAlignment } from "./alignment.ts";
import { bilinguals, type Bilingual } from "./bilingual.ts";
import { entryLines } from "./entry.ts";
import { fixedLinks, parseLinks } from "../../corpus/links.ts";
import { linkActions } from "./link-actions.ts";
import { otherLanguages } from "./other-languages.ts";

type Dictionary = NonNullable<Resources["dictionary"]>;

/** A link below LIKELY is still shown, as a guess, from this probability. */
const WORTH_A_GUESS = 0.2;

function matchLine(links: readonly Link[], end: "word" | "token", forms: readonly string[]): RichText[] {
  const likely = links.filter(({ probability }) => probability >= LIKELY);
  const best = links.toSorted((a, b) => b.probability - a.probability).at(0);
  if (!best || best.probability < WORTH_A_GUESS) return [];
  const positions = (likely.length > 0 ? likely : [best]).map((link) => link[end]);
  const marked = phraseOf(positions, (at) => forms[at]);
  return [
    [
      likely.length > 0 ? "here: " : "here perhaps: ",
      { marked },
      ` (${best.isDecided ? "decided" : chance(best.probability)})`,
    ],
  ];
}

class LinkAdviser implements Adviser {
  constructor(
    private readonly sides: readonly Bilingual[],
    private readonly dictionary: Dictionary,
    private readonly segmenter: Segmenter | undefined,
    private readonly inOtherLanguages: ((form: string) => Section[]) | undefined,
  ) {}

  links(sentence: Sentence): Link[] {
    return this.sides
      .flatMap((side) => sentence.words.flatMap((_, word) => side.linksOf(sentence, word)))
      .filter(({ probability }) => probability >= LIKELY);
  }

  describe(sentence: Sentence, word: number): Section[] {
    const { form } = sentence.words[word];
    const sections = this.sides.map((bilingual): Section => {
      const { lexicon, text, side, name, language } = bilingual;
      const reading = {
        lexicon,
        ownForms: text.forms,
        otherForms: side.forms,
        sentence: text.indexOf(sentence),
        segmenter: this.segmenter,
      };
      const here =
        fixedLinks(sentence.words[word], language)?.length === 0
          ? ["here: no word (decided)"]
          : matchLine(bilingual.linksOf(sentence, word), "token", bilingual.formsOf(sentence));
      return { title: name, lines: [...here, ...entryLines(reading, form)] };
    });
    return [...sections, this.lookUp(form, 0), ...(this.inOtherLanguages?.(form) ?? [])].filter(
      ({ lines }) => lines?.length,
    );
  }

  describeTranslation(sentence: Sentence, language: string, token: number): Section[] {
    const bilingual = this.sides.find((side) => side.language === language);
    const form = bilingual?.formsOf(sentence).at(token);
    if (!bilingual || form === undefined) return [];
    const { reverseLexicon: lexicon, text, side } = bilingual;
    const links = sentence.words
      .flatMap((_, word) => bilingual.linksOf(sentence, word))
      .filter((link) => link.token === token);
    const reading = { lexicon, ownForms: side.forms, otherForms: text.forms, sentence: text.indexOf(sentence) };
    const forms = sentence.words.map((word) => word.form);
    const entry = {
      title: `Words for “${form}”`,
      lines: [...matchLine(links, "word", forms), ...entryLines(reading, form)],
    };
    return [entry, this.lookUp(form, 1)].filter(({ lines }) => lines?.length);
  }

  actions(sentence: Sentence, selection: readonly number[]): Action[] {
    return linkActions(this.sides, sentence, selection);
  }

  tables(): Table[] {
    return this.sides.map(({ name, lexicon }) => ({
      title: `Lexicon: ${name}`,
      columns: ["word", "translation", "score"],
      rows: allEntries(lexicon).map(({ source, target, score }) => [source, target, Number(score.toFixed(3))]),
    }));
  }

  private lookUp(form: string, column: 0 | 1): Section {
    const word = fold(form);
    const found = this.dictionary.filter((pair) => pair[column].toLowerCase() === word).map((pair) => pair[1 - column]);
    return { title: "Your dictionary", lines: found.length > 0 ? [[...new Set(found)].join(", ")] : [] };
  }
}

const linker: Task<Dictionary, Adviser> = {
  name: "links",
  title: "Making the lexicon",
  resources: ["dictionary"],
  needs: () => [corpusText],
  uses: ({ hasHelpers }) => [roughAlignment, alignment, morphLexicon, ...(hasHelpers ? [otherLanguages] : [])],
  compute: ({ resources }) => resources.dictionary ?? [],
  open(dictionary, evidence) {
    const sides = bilinguals(evidence.need(corpusText), evidence.use(alignment) ?? evidence.use(roughAlignment));
    return new LinkAdviser(sides, dictionary, evidence.use(morphLexicon), evidence.use(otherLanguages));
  },
};

export const links: Layer = {
  name: "links",
  title: "Links to the translation",
  model: linker,
  showsByDefault: true,
  isAcceptedAlone: true,
  fault(sentence, _, value) {
    for (const item of parseLinks(value)) {
      if (!item) return "Write a language and the numbers of its words, such as en:3+4, or en:0 for no word.";
      const { length } = translationTokens(sentence, item.language);
      if (item.positions.some((position) => position >= length))
        return `The translation into ${item.language} has ${length} words.`;
    }
    return undefined;
  },
};
