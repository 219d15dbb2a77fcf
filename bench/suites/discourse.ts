/** Coreference on GUM, verb roles on the English Web Treebank, and event chains. */
import { readFileSync } from "node:fs";
import { HEAD_PART, TYPE_PART, withEntitiesForgotten, withMentionsChanged } from "../../server/src/corpus/mentions.ts";
import { withComment, withValue, type Sentence } from "../../server/src/corpus/sentence.ts";
import { conllu } from "../../server/src/formats/conllu/conllu.ts";
import { Document } from "../../server/src/formats/document.ts";
import { startsDocument } from "../../server/src/layers/discourse/documents.ts";
import { cloze } from "../discourse/cloze.ts";
import { coreferenceScores, groupingOf, sameHeadGrouping } from "../discourse/coreference.ts";
import { timeFixes } from "../discourse/fixes.ts";
import { clusterScore, itemsOf, roleIn, withOpenRoles } from "../discourse/roles.ts";
import { orderAccuracy, orderedPairs } from "../discourse/time.ts";
import { dataPath, mean, runGlossator, scratchFile, type Figure } from "../kit.ts";
import { asConllu } from "../large-corpus.ts";
import { p95 } from "../server.ts";

const pathOf = (name: string): string => dataPath("discourse", `en-${name}.conllu`);
const documentOf = (name: string): Document => new Document(conllu, readFileSync(pathOf(name), "utf8"));
const sentencesOf = (name: string): Sentence[] => documentOf(name).sentencesOrFail(name);

function annotated(name: string, hide: (sentence: Sentence) => Sentence, ...args: string[]): Sentence[] {
  const text = documentOf(name).rewritten((sentence) => [hide(sentence)]);
  const { stdout } = runGlossator("annotate", scratchFile("en-test.conllu", text), ...args);
  return new Document(conllu, stdout).sentencesOrFail("the output");
}

function withBareMentions(sentence: Sentence): Sentence {
  return withMentionsChanged(withEntitiesForgotten(sentence), (mentions) =>
    mentions.map((mention) => ({ ...mention, parts: mention.parts.with(TYPE_PART, "").slice(0, HEAD_PART + 1) })),
  );
}

function withoutMentions(sentence: Sentence): Sentence {
  return sentence.words.reduce((cleared, _, word) => withValue(cleared, word, "entity", undefined), sentence);
}

function* coreference(): Iterable<Figure> {
  const test = sentencesOf("gum-coref-test");
  const gold = groupingOf(test);
  const learning = ["--learn-from", pathOf("gum-coref-train")];
  const score = (hide: typeof withBareMentions, ...args: string[]): string =>
    coreferenceScores(gold, groupingOf(annotated("gum-coref-test", hide, "--layers", "entity", ...args)));
  const peer = `${coreferenceScores(gold, sameHeadGrouping(test))} same head`;
  const measure = "GUM test, MUC; B-cubed";
  yield {
    measure: `${measure}: mentions given, no labels`,
    ours: score(withBareMentions, "--regroup"),
    peer,
    goal: "72; 62",
  };
  yield {
    measure: `${measure}: mentions given, learning from GUM train`,
    ours: score(withBareMentions, "--regroup", ...learning),
    goal: "78; 68",
  };
  yield { measure: `${measure}: own mentions, no labels`, ours: score(withoutMentions) };
  yield { measure: `${measure}: own mentions, learning from GUM train`, ours: score(withoutMentions, ...learning) };
}

function* roles(): Iterable<Figure> {
  const test = sentencesOf("ewt-roles-test");
  const items = itemsOf(test);
  const byRelation = clusterScore(items, ({ sentence, word }) => test[sentence].words[word].values.deprel);
  const byOrder = clusterScore(items, ({ verb, word }) => word < verb);
  const score = (...args: string[]): string => {
    const found = annotated("ewt-roles-test", withOpenRoles, "--layers", "roles", ...args);
    const right = items.filter((item) => roleIn(found, item) === item.role).length;
    return `${clusterScore(items, (item) => roleIn(found, item))}; ${((100 * right) / items.length).toFixed(1)}`;
  };
  const measure = "EWT test, arguments given: F1 of purity and collocation; labels right";
  yield {
    measure: `${measure}, no labels`,
    ours: score(),
    peer: `${byRelation} by relation, ${byOrder} by order`,
    goal: "90",
  };
  yield { measure: `${measure}, learning from EWT dev`, ours: score("--learn-from", pathOf("ewt-roles-dev")) };
}

function* narrativeCloze(): Iterable<Figure> {
  const training = ["gum-coref-train", "gum-coref-dev"].flatMap(sentencesOf).map(withoutMentions);
  const { questions, events, ours, summedPmi, frequency, spread } = cloze(training, sentencesOf("gum-coref-test"));
  yield {
    measure: `Narrative cloze on GUM test: mean rank among ${events} events, ${questions} questions`,
    ours,
    peer: `${frequency} by frequency, ${spread} by number of texts, ${summedPmi} by summed PMI`,
    goal: "under frequency",
  };
}

function* temporalOrder(): Iterable<Figure> {
  const folder = process.env.UDS_TIME;
  if (!folder) return yield { measure: "Temporal order", ours: "skipped: set UDS_TIME; see docs/discourse.md" };
  const [dev, test] = ["dev", "test"].map((part) => {
    const text = readFileSync(dataPath("treebanks", `en_ewt-ud-${part}.conllu`), "utf8");
    return orderedPairs(folder, new Document(conllu, text).sentencesOrFail(part));
  });
  yield {
    measure: `Temporal order of ${test.length} pairs of verbs in UDS-Time test, after 0; 100; ${dev.length} decisions`,
    ours: [0, 100, dev.length].map((count) => orderAccuracy(dev.slice(0, count), test)).join("; "),
    peer: `${(100 * mean(test.map(({ isAfter }) => Number(isAfter)))).toFixed(1)} by text order`,
  };
}

async function* costs(): AsyncIterable<Figure> {
  const sentences = ["train", "dev", "test"]
    .flatMap((part) => sentencesOf(`gum-coref-${part}`))
    .map(withoutMentions)
    .map((sentence) => (startsDocument(sentence) ? withComment(sentence, "newdoc id", undefined) : sentence));
  const file = scratchFile("en-large.conllu", asConllu(sentences));
  const words = sentences.reduce((count, sentence) => count + sentence.words.length, 0);
  for (const [command, ...args] of [
    ["annotate", "--layers", "entity"],
    ["annotate", "--layers", "roles"],
    ["chains"],
  ]) {
    const { cpuSeconds, peakMegabytes } = runGlossator(command, file, ...args);
    yield {
      measure: `${[command, ...args].join(" ")} on ${words} words with no document marks`,
      ours: `${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes} MB`,
      goal: "20 CPU s, 700 MB",
    };
  }
  for (const layer of ["entity", "roles"]) {
    const times = await timeFixes(file, layer);
    const ours = `${mean(times).toFixed(0)}; ${p95(times).toFixed(0)}`;
    yield { measure: `A fix to ${layer} shows in that file: mean; 95th percentile, in ms`, ours, goal: "100" };
  }
}

export default async function* discourse(): AsyncIterable<Figure> {
  for (const figures of [coreference, roles, narrativeCloze, temporalOrder, costs]) yield* figures();
}
