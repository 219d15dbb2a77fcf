/** One sentence with all its layers, as the sentence view draws it. */
import { decision, emptyValue } from "../../corpus/fields.ts";
import { commentOf, type Sentence } from "../../corpus/sentence.ts";
import { hasRightToLeft } from "../../corpus/spelling.ts";
import { canonicalLanguage, translationsOf } from "../../corpus/translations.ts";
import { passageIndexAt } from "../../formats/block.ts";
import { translationTokens } from "../../layers/corpus-text.ts";
import type { Layer } from "../../layers/layer.ts";
import { explainRequest, sentenceRequest, type Cell, type SentenceParams, type SentenceView } from "../../protocol.ts";
import { isDoubtful, type Advice } from "../../workspace/advice.ts";
import { explain } from "../../workspace/explaining.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { depthsOf } from "../highlights.ts";
import { cursorAt, selectionAt, type Session } from "../session.ts";

const CHOICES_SHOWN = 9;

function cellOf(advice: Advice, layer: Layer, index: number): Cell {
  const word = advice.sentence.words[index];
  const decided = decision(advice.understood, index, layer.name);
  const value = decided ?? word.automatic?.[layer.name];
  if (value !== undefined) return { state: decided === undefined ? "automatic" : "decided", value, choices: [] };
  const choices = advice
    .suggestions(layer)
    .find((suggestion) => suggestion.word === index)
    ?.choices.slice(0, CHOICES_SHOWN);
  if (!choices) return { state: "empty", choices: [] };
  return {
    state: isDoubtful(choices[0]) ? "doubtful" : "suggested",
    value: choices[0].value,
    label: choices[0].label,
    choices,
  };
}

/** Those being annotated, and the others where they have something to say. */
function rowsOf(advice: Advice): Layer[] {
  const hasValue = ({ name }: Layer): boolean =>
    advice.sentence.words.some((word) => (word.values[name] ?? emptyValue(word, name)) !== emptyValue(word, name));
  const isWorthARow = (layer: Layer): boolean =>
    advice.visible(layer).length > 0 || (!layer.isAcceptedAlone && hasValue(layer));
  const rows = advice.corpus.shown.filter(
    (layer) => advice.accepting.includes(layer) || (advice.canHold(layer) && isWorthARow(layer)),
  );
  // As in print, the pieces of a word and all that is decided with them come straight under it.
  const splitting = rows.find(({ marksInside }) => marksInside)?.model;
  return rows.sort((a, b) => Number(b.model === splitting) - Number(a.model === splitting));
}

function audioOf(sentence: Sentence): SentenceView["audio"] {
  const file = commentOf(sentence, "sound_url");
  const aligned = sentence.words.flatMap(({ misc = [] }) =>
    misc.flatMap((item) => /^Align(?:Begin|End)=(\d+)$/.exec(item)?.[1] ?? []),
  );
  const times = (aligned.length > 0 ? aligned : (commentOf(sentence, "sent_timecode")?.match(/\d+/g) ?? [])).map(
    Number,
  );
  return file && times.length > 1 ? { file, startMs: Math.min(...times), endMs: Math.max(...times) } : undefined;
}

function contentOf(advice: Advice): Omit<SentenceView, "version" | "index" | "count"> {
  const { sentence, groups, links } = advice;
  const [layers, layout, depths] = [rowsOf(advice), advice.passage.layout(), depthsOf(groups)];
  const languages = new Set(translationsOf(sentence).map(({ language }) => canonicalLanguage(language)));
  return {
    id: commentOf(sentence, "sent_id"),
    isRightToLeft: 2 * sentence.words.filter(({ form }) => hasRightToLeft(form)).length >= sentence.words.length,
    layers: layers.map((layer) => ({
      name: layer.name,
      title: layer.title,
      isAnnotated: advice.accepting.includes(layer),
      splitsWords: !!layer.marksInside,
    })),
    words: sentence.words.map(({ form, values }, word) => ({
      form,
      position: layout.form(word).start,
      note: values.note,
      token: sentence.multiwords?.find(({ first }) => first === word)?.token.form,
      cells: layers.map((layer) => cellOf(advice, layer, word)),
    })),
    translations: Array.from(languages, (language) => ({
      language,
      tokens: translationTokens(sentence, language).map(({ form }) => form),
      links: links.filter((link) => link.language === language),
    })),
    groups: groups.map(({ words, label, isDecided }, at) => ({ words, label, isDecided, depth: depths[at] })),
    audio: audioOf(sentence),
  };
}

function viewOf(workspace: Workspace, { uri, at, step = 0 }: SentenceParams): SentenceView | null {
  const { file, corpus, version } = workspace.get(uri) ?? {};
  if (!file || !corpus || version === undefined) return null;
  const { passages } = file;
  const cursor = typeof at === "number" ? undefined : cursorAt(workspace, uri, at);
  let index =
    typeof at === "number"
      ? Math.min(at, passages.length - 1)
      : (cursor?.advice.index ?? passageIndexAt(passages, at.line));
  // A file's header is no sentence, but a broken sentence must not be skipped in silence.
  const isStop = (other: number): boolean =>
    passages[other].sentence !== undefined || passages[other].problems.length > 0;
  const direction = Math.sign(step) || 1;
  for (let other = index + step; other >= 0 && other < passages.length; other += direction) {
    if (!isStop(other)) continue;
    index = other;
    break;
  }
  corpus.noteView(file, [index]);
  const advice = corpus.adviceAt(file, index);
  const place = { version, index, count: passages.length };
  if (advice) return { ...place, ...contentOf(advice), word: step === 0 ? cursor?.word : undefined };
  const problem = passages.at(index)?.problems.at(0);
  const fault = problem ? `Line ${problem.line + 1}: ${problem.message}` : "This file has no sentences yet.";
  return { ...place, fault, isRightToLeft: false, layers: [], words: [], translations: [], groups: [] };
}

export function serveSentenceView({ connection, workspace }: Session): void {
  connection.onRequest(sentenceRequest, (params) => viewOf(workspace, params));
  connection.onRequest(explainRequest, (place) => {
    const selection = selectionAt(workspace, place);
    return selection?.word === undefined ? [] : explain(selection.advice, selection.word);
  });
}
