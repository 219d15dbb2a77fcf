import { LRUCache } from "lru-cache";
import { hashText } from "../../corpus/hash.ts";
import { sentenceKey } from "../corpus-text.ts";
import type { Scene } from "./scene.ts";

const SENTENCES_KEPT = 4;

/** The questions about the latest sentences, until the counts change. A decision mostly answers what was just asked. */
export class RecentQuestions<Question> {
  private readonly bySentence = new LRUCache<number, Map<number, Question>>({ max: SENTENCES_KEPT });

  /** `given` is all that the question takes from the sentence's labels. */
  about({ sentence }: Scene, word: number, given: string, ask: () => Question): Question {
    const [key, place] = [sentenceKey(sentence), hashText(given, word)];
    if (!this.bySentence.has(key)) this.bySentence.set(key, new Map());
    const asked = this.bySentence.get(key)!;
    if (!asked.has(place)) asked.set(place, ask());
    return asked.get(place)!;
  }

  clear(): void {
    this.bySentence.clear();
  }
}
