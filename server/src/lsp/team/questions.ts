/** The queues of likely errors and of conflicts, and the quiet diagnostics for the surest errors. */
import { conflictsOf, rivalryOf } from "../../corpus/conflicts.ts";
import { chance } from "../../corpus/percent.ts";
import type { Sentence } from "../../corpus/sentence.ts";
import type { Dialect } from "../../formats/format.ts";
import { sentenceKey } from "../../layers/corpus-text.ts";
import { questionRequest, reviewRequest, type Question } from "../../protocol.ts";
import { headline, type Finding } from "../../workspace/review/finding.ts";
import { isSure } from "../../workspace/review/review.ts";
import { eachInSlices } from "../../workspace/slices.ts";
import type { Member } from "../../workspace/workspace.ts";
import type { Session } from "../session.ts";

const DIFFERENCES_LISTED = 6;
const CHOICES_LISTED = 3;
const LEAST_LISTED = 0.01;

interface Place {
  readonly member: Member;
  readonly index: number;
  readonly word: number;
  readonly id: string;
  readonly finding?: Finding;
}

function errorsAt(member: Member, index: number): Place[] {
  return member.corpus.findings.openIn(member.file.passages[index].sentence!).map((finding) => {
    return {
      member,
      index,
      finding,
      word: finding.word,
      id: `${sentenceKey(finding.passage.sentence!)} ${finding.word} ${finding.layer}`,
    };
  });
}

function conflictsAt(member: Member, index: number): Place[] {
  const sentence = member.file.passages[index].sentence!;
  const words = rivalryOf(sentence)
    ? [0]
    : [...sentence.words.keys()].filter((word) => conflictsOf(sentence.words[word]).length > 0);
  return words.map((word) => ({ member, index, word, id: `${sentenceKey(sentence)} ${word}` }));
}

export function answersTo({ layer, decided, fix }: Finding, dialect: Pick<Dialect, "holds">): Question["answers"] {
  const confirming = { title: `Keep ${decided}: it is right`, intent: { kind: "confirm", layer } } as const;
  return [
    { title: `Change to ${fix}`, intent: { kind: "correct", layer } },
    ...(dialect.holds("checked") ? [confirming] : []),
  ];
}

function aboutError(finding: Finding, { file }: Member): Pick<Question, "layer" | "lines" | "answers"> {
  const { layer, reasons } = finding;
  return { layer, lines: [`${headline(finding)}.`, ...reasons], answers: answersTo(finding, file.dialect) };
}

/** What each of two versions has that the other lacks, since the view shows only one. */
function differencesBetween(here: Sentence, rival: Sentence): string[] {
  const [own, others] = [here, rival].map(({ comments, words }) => [
    ...comments.filter(({ key }) => key !== "conflict").map(({ key, value }) => `${key} = ${value}`),
    ...words.map(({ form }) => `“${form}”`),
    ...words.flatMap(({ form, values }) =>
      Object.entries(values).map(([field, value]) => `${form}: ${field} ${value}`),
    ),
  ]);
  const only = (version: string, items: string[], rest: string[]): string[] => {
    const lacking = items.filter((item) => !rest.includes(item));
    const more = lacking.length > DIFFERENCES_LISTED ? `, and ${lacking.length - DIFFERENCES_LISTED} more` : "";
    return lacking.length > 0 ? [`only ${version} has ${lacking.slice(0, DIFFERENCES_LISTED).join(", ")}${more}`] : [];
  };
  return [...only("this version", own, others), ...only("the other", others, own)];
}

function aboutConflict({
  member: { corpus, file },
  index,
  word,
}: Place): Pick<Question, "layer" | "lines" | "answers"> {
  const advice = corpus.adviceOnce(file, index)!;
  const settling = advice.actions([word]).filter(({ id }) => id.startsWith("conflict."));
  const answers = settling.map(({ id, title }) => ({ title, intent: { kind: "action", id } as const }));
  const rivalry = rivalryOf(advice.sentence);
  if (rivalry) {
    const rival = [index - 1, index + 1]
      .map((at) => file.passages[at]?.sentence)
      .find((other) => other && rivalryOf(other)?.id === rivalry.id);
    const differences = rival ? differencesBetween(advice.sentence, rival) : [];
    return { lines: [`This sentence could not be merged: ${rivalry.cause}.`, ...differences], answers };
  }
  const { form } = advice.sentence.words[word];
  const [{ field, values }] = conflictsOf(advice.sentence.words[word]);
  const headline = `The two sides disagree on the ${field} of “${form}”.`;
  const layer = corpus.shown.find(({ name }) => name === field);
  const choices = (layer && advice.opinion(layer, word)?.choices.slice(0, CHOICES_LISTED)) ?? [];
  if (choices.length === 0) return { layer: field, lines: [headline], answers };
  const listed = choices
    .filter(({ probability }, rank) => rank === 0 || probability >= LEAST_LISTED)
    .map(({ value, label = value, probability }) => `${label} ${chance(probability)}`);
  const [{ value, label = value }] = choices;
  const third = { title: `Take the model's: ${label}`, intent: { kind: "set", layer: field, value } } as const;
  return {
    layer: field,
    lines: [headline, `the model gives ${listed.join(", ")}`],
    answers: values.includes(value) || layer!.refersTo === "spans" ? answers : [...answers, third],
  };
}

export function serveQuestions({ connection, workspace }: Session): void {
  connection.onRequest(reviewRequest, async ({ uri }) => {
    await workspace.whenIdle();
    await workspace.get(uri)?.corpus.findings.renew();
    return null;
  });

  connection.onRequest(questionRequest, async ({ uri, kind, skipped }) => {
    const here = workspace.get(uri);
    const places: Place[] = [];
    for (const member of here ? (kind === "errors" ? workspace.membersOf(here.corpus) : [here]) : []) {
      await eachInSlices(member.file.passages.keys(), (index) => {
        if (member.file.passages[index]?.sentence)
          places.push(...(kind === "errors" ? errorsAt : conflictsAt)(member, index));
      });
    }
    const open = places
      .filter(({ id }) => !skipped.includes(id))
      .sort((a, b) => (b.finding?.weight ?? 0) - (a.finding?.weight ?? 0));
    if (open.length === 0) return { left: 0, sure: 0 };
    const [{ member, index, word, id, finding }] = open;
    const position = member.file.passages[index].layout().form(word).start;
    const about = finding ? aboutError(finding, member) : aboutConflict(open[0]);
    return {
      left: open.length,
      sure: open.filter((place) => place.finding && isSure(place.finding)).length,
      question: { uri: member.uri, version: member.version ?? null, position, word, id, ...about },
    };
  });
}
