/** Draws phrases. Only backgrounds and borders are used, since coloured text would reorder right-to-left lines. */
import {
  DecorationRangeBehavior,
  Range,
  ThemeColor,
  window,
  workspace,
  type TextEditor,
  type TextEditorDecorationType,
} from "vscode";
import { highlightsRequest } from "../server/src/protocol.ts";
import { isCorpus, uriOf, type Context } from "./context.ts";

const DELAY = 60;
const MARGIN_LINES = 40;
/** Phrases that overlap differ in where their line is drawn, as well as in colour. */
const BORDERS = ["0 0 2px 0", "2px 0 0 0", "1px"];

function decorationType(depth: number, isDecided: boolean): TextEditorDecorationType {
  return window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor("glossator.phraseBackground"),
    borderColor: new ThemeColor(`glossator.phraseBorder${depth + 1}`),
    borderWidth: BORDERS[depth],
    borderStyle: isDecided ? "solid" : "dotted",
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
}

export function addHighlights(context: Context): void {
  const styles = [false, true].flatMap((isDecided) =>
    BORDERS.map((_, depth) => ({ depth, isDecided, type: decorationType(depth, isDecided) })),
  );
  const { client } = context;

  async function draw(editor: TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    const { version } = document;
    if (visibleRanges.length === 0) return;
    const lines = new Range(
      Math.max(visibleRanges[0].start.line - MARGIN_LINES, 0),
      0,
      visibleRanges.at(-1)!.end.line + MARGIN_LINES,
      0,
    );
    const range = client.code2ProtocolConverter.asRange(lines);
    const highlights = await client.sendRequest(highlightsRequest, { uri: uriOf(context, document), range });
    if (document.version !== version) return;
    for (const { depth, isDecided, type } of styles) {
      const pieces = highlights
        .filter((one) => one.isDecided === isDecided && one.depth % BORDERS.length === depth)
        .flatMap((one) => one.pieces);
      editor.setDecorations(
        type,
        pieces.map((piece) => client.protocol2CodeConverter.asRange(piece)),
      );
    }
  }

  let timer: NodeJS.Timeout | undefined;
  function drawSoon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      for (const editor of window.visibleTextEditors) if (isCorpus(editor.document)) void draw(editor);
    }, DELAY);
  }

  context.keep(
    ...styles.map(({ type }) => type),
    { dispose: () => clearTimeout(timer) },
    context.onChange(({ advice }) => advice && drawSoon()),
    window.onDidChangeVisibleTextEditors(drawSoon),
    window.onDidChangeTextEditorVisibleRanges(drawSoon),
    workspace.onDidChangeTextDocument(({ document }) => isCorpus(document) && drawSoon()),
  );
  drawSoon();
}
