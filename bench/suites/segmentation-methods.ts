/** Each method of `segment` alone, and what a translation adds to `multilingual`. */
import { readFileSync } from "node:fs";
import { dataPath, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { tokenize } from "../../server/src/corpus/tokenize.ts";
import { boundaryF1, goldRows, LANGUAGES, meanAndEach, segmentationPath } from "../segmentation/score.ts";

const PAIRS = [
  { language: "tur", text: "tr", translation: "en" },
  { language: "eng", text: "en", translation: "de" },
];

export default function* (): Iterable<Figure> {
  for (const { language, text, translation } of PAIRS) {
    const [own, other] = [text, translation].map((code) => dataPath(`parallel/news/${code}.txt`));
    const forms = tokenize(readFileSync(own, "utf8")).map(({ form }) => form);
    const words = new Set([
      ...forms.filter((form) => /\p{L}/u.test(form)),
      ...goldRows(language).map(([word]) => word),
    ]);
    const list = scratchFile("words.txt", [...words].join("\n"));
    const score = (...args: string[]): number =>
      boundaryF1(language, runGlossator("segment", list, "--method", "multilingual", ...args).stdout);
    yield {
      measure: `Boundary F1, multilingual, ${text} with ${translation}`,
      ours: score("--text", own, "--translation", other),
      peer: `${score().toFixed(2)}, one language alone`,
    };
  }
  for (const method of ["harris", "signatures", "lexicon", "paramor", "roots"]) {
    const scores = LANGUAGES.map((language) =>
      boundaryF1(language, runGlossator("segment", segmentationPath(language, "words.txt"), "--method", method).stdout),
    );
    yield { measure: `Boundary F1, ${method}`, ours: meanAndEach(scores) };
  }
}
