/** Words that belong together: the pieces of a phrase, and a word with its translation. */
import type { Location, Position, Range } from "vscode-languageserver";
import type { Group } from "../layers/layer.ts";
import { highlightsRequest, type Highlight } from "../protocol.ts";
import type { Advice } from "../workspace/advice.ts";
import { eachInSlices } from "../workspace/slices.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { translationTokenAt, translationTokensOf } from "./hover.ts";
import { adviceIn, cursorAt, type Cursor, type Session } from "./session.ts";

/** How far a chain is followed each way, which bounds the work in a file with no document marks. */
const [SENTENCES_LIT, SENTENCES_SEARCHED] = [200, 10_000];

function piecesOf({ passage }: Advice, words: readonly number[]): Range[] {
  const layout = passage.layout();
  return words.map((word) => layout.form(word));
}

/** Gives each group the lowest depth that no group overlapping it has. */
export function depthsOf(groups: readonly Group[]): number[] {
  const overlap = (a: Group, b: Group): boolean => a.words[0] <= b.words.at(-1)! && b.words[0] <= a.words.at(-1)!;
  const depths: number[] = [];
  for (const group of groups) {
    const taken = new Set(depths.filter((_, other) => overlap(group, groups[other])));
    let depth = 0;
    while (taken.has(depth)) depth++;
    depths.push(depth);
  }
  return depths;
}

function highlightsOf(advice: Advice): Highlight[] {
  const depths = depthsOf(advice.groups);
  return advice.groups.map(({ words, isDecided }, at) => ({
    pieces: piecesOf(advice, words),
    isDecided,
    depth: depths[at],
  }));
}

/** The mentions of the entity under the cursor, the first one first. Where mentions nest, the innermost counts. */
function chainAt({ advice: { file, index, groups }, word }: Cursor, reach: number, most = Infinity): Range[] {
  const mention = groups.findLast((group) => group.chain && group.words.includes(word ?? -1));
  return (mention?.chain?.(reach) ?? []).slice(0, most).flatMap(({ offset, words }) => {
    const layout = file.passages[index + offset].layout();
    return words.map((each) => layout.form(each));
  });
}

export function firstMentionAt(cursor: Cursor): Range | undefined {
  return chainAt(cursor, SENTENCES_SEARCHED, 1).at(0);
}

function relatedTo(cursor: Cursor, position: Position): Range[] {
  const { advice, word } = cursor;
  const under = word === undefined ? translationTokenAt(advice, position) : undefined;
  const links = advice.links.filter(
    (link) => link.word === word || (link.language === under?.language && link.token === under.token),
  );
  const tokens = translationTokensOf(advice).filter((token) =>
    links.some((link) => link.language === token.language && link.token === token.token),
  );
  const groups = advice.groups.filter((group) => !group.chain && group.words.includes(word ?? -1));
  const words = new Set([...groups.flatMap((group) => group.words), ...links.map((link) => link.word)]);
  return [...piecesOf(advice, [...words]), ...chainAt(cursor, SENTENCES_LIT), ...tokens.map(({ range }) => range)];
}

/** Every occurrence of the groups under the cursor. */
export async function groupReferences(workspace: Workspace, { advice: here, word }: Cursor): Promise<Location[]> {
  const keys = new Set(here.groups.filter(({ words }) => words.includes(word ?? -1)).map(({ key }) => key));
  const locations: Location[] = [];
  for (const { uri, file, corpus } of keys.size > 0 ? workspace.membersOf(here.corpus) : []) {
    await eachInSlices(file.passages.keys(), (index) => {
      const advice = corpus.adviceOnce(file, index);
      for (const { key, words } of advice?.groups ?? []) {
        const pieces = keys.has(key) && piecesOf(advice!, words);
        if (pieces) locations.push({ uri, range: { start: pieces[0].start, end: pieces.at(-1)!.end } });
      }
    });
  }
  return locations;
}

export function serveHighlights({ connection, workspace }: Session): void {
  connection.onRequest(highlightsRequest, ({ uri, range }) => {
    const member = workspace.get(uri);
    return member ? [...adviceIn(member, range)].flatMap(highlightsOf) : [];
  });
  connection.onDocumentHighlight(({ textDocument, position }) => {
    const cursor = cursorAt(workspace, textDocument.uri, position);
    return cursor ? relatedTo(cursor, position).map((range) => ({ range })) : [];
  });
}
