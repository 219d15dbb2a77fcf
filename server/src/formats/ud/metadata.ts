/** Level 2: a sentence's comments, and what must hold across the sentences of a treebank. */
import { wideHash } from "../../corpus/hash.ts";
import { hasItem, mainType, type Report, type Row, type Rows } from "./rows.ts";
import type { Edge } from "./structure.ts";

const PARALLEL_ID = /^([a-z]+\/[-0-9a-z]+)(?:\/(?=.)(?:alt([1-9]\d*))?(?:part([1-9]\d*))?)?$/;

function valuesOf({ comments }: Rows, key: string): (string | undefined)[] {
  const keyed = comments.filter(({ text }) => text.includes(key) && new RegExp(`^#\\s*${key}(\\s|=|$)`).test(text));
  return keyed.map(({ text }) => /^#\s*\w+\s*=\s*(.*)$/s.exec(text)?.[1]);
}

function checkSpacing({ rows }: Rows, given: string, report: Report): void {
  let [at, rangeEnd] = [0, 0];
  for (const row of rows) {
    const isJoined = hasItem(row.misc, "SpaceAfter=No");
    const place = [row, "misc"] as const;
    if (hasItem(row.misc, "NoSpaceAfter=Yes"))
      report.invalid(
        place,
        "nospaceafter-yes",
        "Write SpaceAfter=No.",
        row.misc.replace("NoSpaceAfter=Yes", "SpaceAfter=No"),
      );
    else if (!isJoined && hasItem(row.misc, "SpaceAfter="))
      report.invalid(place, "spaceafter-value", "SpaceAfter can only be No. Other spacing goes in SpacesAfter.");
    if (row.kind === "empty" || (row.kind === "word" && Number(row.id) <= rangeEnd)) {
      if (isJoined)
        report.invalid(
          place,
          row.kind === "empty" ? "spaceafter-empty-node" : "spaceafter-mwt-node",
          "SpaceAfter belongs on a written token, which this is not.",
        );
      continue;
    }
    if (row.kind === "multiword") rangeEnd = Number(row.id.split("-")[1]);
    if (!given.startsWith(row.form, at))
      return report.invalid(
        [row, "form"],
        "text-form-mismatch",
        `The text goes on with "${given.slice(at, at + row.form.length + 10)}", not with "${row.form}".`,
      );
    at += row.form.length;
    if (isJoined || at === given.length) continue;
    if (!/\s/.test(given[at]))
      report.invalid(
        place,
        "missing-spaceafter",
        `The text has no space after "${row.form}".`,
        `${row.misc === "_" ? "" : `${row.misc}|`}SpaceAfter=No`,
      );
    while (at < given.length && /\s/.test(given[at])) at++;
  }
  if (at < given.length)
    report.invalid(
      rows[0].line,
      "text-extra-chars",
      `The text goes on after the last word, with "${given.slice(at, at + 20)}".`,
    );
}

function checkText(sentence: Rows, report: Report): void {
  const { line } = sentence.rows[0];
  const texts = valuesOf(sentence, "text").filter((text) => text !== undefined && text !== "") as string[];
  if (texts.length === 0) return report.unfinished(line, "missing-text", "This sentence has no # text comment.");
  if (texts.length > 1) return report.invalid(line, "multiple-text", "This sentence has more than one # text comment.");
  if (/\s$/.test(texts[0]))
    report.unfinished(line, "text-trailing-whitespace", "The # text comment ends with a space.");
  checkSpacing(sentence, texts[0].trimEnd(), report);
}

/** Remembers the sentences of a treebank, which may be in several files. */
export class Treebank {
  hasFeatures = false;
  /** Hashed, since an ID is a slice that would keep its part of the file in memory. */
  private readonly ids = new Set<number>();
  private readonly parallelIds = new Set<string>();
  private readonly lastVersions = new Map<string, readonly [alternative: number, part: number]>();
  private isEnhanced: boolean | undefined;
  private hasEmptyNodes = false;
  private hasEnhancedOrphans = false;
  private lastToken: Row | undefined;

  check(sentence: Rows, report: Report): void {
    this.checkId(sentence, report);
    this.checkParallelId(sentence, report);
    checkText(sentence, report);
    const { line } = sentence.rows[0];
    const starts = ["newdoc", "newpar"].filter((key) => {
      const { length } = valuesOf(sentence, key);
      if (length > 1) report.invalid(line, `multiple-${key}`, `This sentence has more than one # ${key} comment.`);
      return length > 0;
    });
    if (starts.length > 0 && this.lastToken && hasItem(this.lastToken.misc, "SpaceAfter=No")) {
      report.unfinished(
        line,
        "spaceafter-newdocpar",
        "A paragraph starts here, but the sentence before ends with SpaceAfter=No.",
      );
    }
    const last = sentence.words[sentence.words.length - 1];
    this.lastToken = sentence.rows.find(({ kind, id }) => kind === "multiword" && id.endsWith(`-${last.id}`)) ?? last;
  }

  startFile(): void {
    this.lastToken = undefined;
  }

  checkEnhancement({ rows }: Rows, edges: readonly Edge[], level: number, report: Report): void {
    const { line } = rows[0];
    if ((this.isEnhanced ??= edges.length > 0) !== edges.length > 0) {
      report.unfinished(
        line,
        "edeps-only-sometimes",
        "Either all sentences have enhanced dependencies or none has, and this one differs from the first.",
      );
    }
    const [hasEmptyNodes, hasOrphans] = [
      rows.some(({ kind }) => kind === "empty"),
      edges.some(({ relation }) => mainType(relation) === "orphan"),
    ];
    this.hasEmptyNodes ||= hasEmptyNodes;
    this.hasEnhancedOrphans ||= hasOrphans;
    if (level >= 3 && ((hasOrphans && this.hasEmptyNodes) || (hasEmptyNodes && this.hasEnhancedOrphans))) {
      report.unfinished(
        line,
        "eorphan-after-empty-node",
        "A treebank with empty nodes has no orphan relation in its enhanced graphs.",
      );
    }
  }

  private checkId(sentence: Rows, report: Report): void {
    const { line } = sentence.rows[0];
    const [id, ...more] = valuesOf(sentence, "sent_id");
    if (more.length > 0) report.invalid(line, "multiple-sent-id", "This sentence has more than one # sent_id comment.");
    else if (!id) report.unfinished(line, "missing-sent-id", "This sentence has no # sent_id comment.");
    else if (/\s/.test(id)) report.unfinished(line, "invalid-sent-id", "A sent_id cannot hold a space.");
    else if (this.ids.has(wideHash(id)))
      report.invalid(line, "non-unique-sent-id", `An earlier sentence also has the sent_id ${id}.`);
    else if (id.split("/").length > 2)
      report.unfinished(line, "slash-in-sent-id", "In a sent_id, the slash is reserved for parallel treebanks.");
    if (id) this.ids.add(wideHash(id));
  }

  private checkParallelId(sentence: Rows, report: Report): void {
    const { line } = sentence.rows[0];
    const ids = valuesOf(sentence, "parallel_id");
    if (ids.length === 0) return;
    if (ids.length > 1)
      return report.invalid(line, "multiple-parallel-id", "This sentence has more than one # parallel_id comment.");
    const [id, base, ...numbers] = PARALLEL_ID.exec(ids[0] ?? "") ?? [];
    if (!id)
      return report.invalid(
        line,
        "invalid-parallel-id",
        "Write this as # parallel_id = corpus/sentence, with /alt1 or /part1 after it if need be.",
      );
    if (this.parallelIds.has(id))
      return report.invalid(line, "non-unique-parallel-id", `An earlier sentence also has the parallel_id ${id}.`);
    this.parallelIds.add(id);
    const [alternative, part] = numbers.map((number) => Number(number ?? 0));
    const last = this.lastVersions.get(base);
    const follows = (number: number, before: number | undefined): boolean =>
      before === undefined ? number <= 1 : number === (before === 0 ? 0 : before + 1);
    const isNextPart = last?.[0] === alternative && part > 1;
    if (!isNextPart && !follows(alternative, last?.[0]))
      report.invalid(line, "parallel-id-alt", `The translations of ${base} must be numbered alt1, alt2… in order.`);
    else if (!follows(part, isNextPart ? last[1] : undefined))
      report.invalid(line, "parallel-id-part", `The parts of ${base} must be numbered part1, part2… in order.`);
    this.lastVersions.set(base, [alternative, part]);
  }
}
