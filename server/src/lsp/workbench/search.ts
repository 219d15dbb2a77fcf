import { MISC_KEYS } from "../../corpus/fields.ts";
import { InputError } from "../../corpus/problem.ts";
import { filledValue } from "../../corpus/sentence.ts";
import type { Passage } from "../../formats/block.ts";
import { LAYERS } from "../../layers/layers.ts";
import { searchRequest, type Hit } from "../../protocol.ts";
import type { Advice } from "../../workspace/advice.ts";
import { eachInSlices } from "../../workspace/slices.ts";
import { matchAt, parseQuery, type Lookup } from "../../workspace/study/query.ts";
import type { Member } from "../../workspace/workspace.ts";
import type { Session } from "../session.ts";

const CONTEXT_WORDS = 6;
const FIELDS = [...LAYERS.map(({ name }) => name), ...Object.keys(MISC_KEYS), "head", "deprel", "deps"];

export function hitOf(
  uri: string,
  passage: Passage,
  index: number,
  [word, end]: readonly [number, number],
  detail: string,
): Hit {
  const { words } = passage.sentence!;
  const spell = (from: number, to: number): string =>
    words
      .slice(Math.max(from, 0), to)
      .map(({ form }) => form)
      .join(" ");
  const context = {
    left: spell(word - CONTEXT_WORDS, word),
    match: spell(word, end),
    right: spell(end, end + CONTEXT_WORDS),
  };
  return { uri, index, word, form: words[word].form, position: passage.layout().form(word).start, ...context, detail };
}

/** Suggestions are worked out only for the sentences in which the search gets as far as needing one. */
function lookupIn({ file, corpus }: Member, index: number, withSuggestions: boolean): Lookup {
  const { words } = file.passages[index].sentence!;
  let advice: Advice | undefined;
  return (word, field) => {
    const value = field === "form" ? words[word].form : filledValue(words[word], field);
    const layer = value === undefined && withSuggestions ? corpus.shown.find(({ name }) => name === field) : undefined;
    if (!layer) return value;
    return (advice ??= corpus.adviceOnce(file, index))
      ?.suggestions(layer)
      .find((suggestion) => suggestion.word === word)?.choices[0].value;
  };
}

function detailOf({ file, corpus }: Member, index: number, word: number, lookup: Lookup): string {
  const { values } = file.passages[index].sentence!.words[word];
  const describe = (field: string): string[] => {
    const value = lookup(word, field);
    return value === undefined ? [] : [values[field] === undefined ? `${value}?` : value];
  };
  return [...corpus.annotating.map(({ name }) => name), "note"].flatMap(describe).join("  ");
}

export function serveSearch({ connection, workspace }: Session): void {
  connection.onRequest(searchRequest, async ({ uri, query: text, withSuggestions, limit }, token) => {
    const hits: Hit[] = [];
    const here = workspace.get(uri);
    const goesOn = (): boolean => hits.length <= limit && !token.isCancellationRequested;
    try {
      const query = parseQuery(text, FIELDS);
      for (const member of here ? new Set([here, ...workspace.membersOf(here.corpus)]) : []) {
        const { passages } = member.file;
        await eachInSlices(passages.keys(), (index) => {
          if (!goesOn() || passages !== member.file.passages) return false;
          const length = passages[index].sentence?.words.length ?? 0;
          const lookup = length > 0 ? lookupIn(member, index, withSuggestions) : undefined;
          for (let word = 0; word < length; word++) {
            const end = matchAt(query, lookup!, length, word);
            if (end >= 0)
              hits.push(hitOf(member.uri, passages[index], index, [word, end], detailOf(member, index, word, lookup!)));
          }
        });
      }
    } catch (error) {
      if (error instanceof InputError) return { hits: [], isComplete: true, fault: error.message };
      throw error;
    }
    return { hits: hits.slice(0, limit), isComplete: goesOn() };
  });
}
