/** Importing, exporting, keeping linked files in step, and copying sentences in other formats. */
import { URI } from "vscode-uri";
import { InputError } from "../corpus/problem.ts";
import { converterNamed, CONVERTERS, exportSentences } from "../formats/exchange/converters.ts";
import { spreadsheetText } from "../formats/exchange/tables.ts";
import {
  copyRequest,
  exportFormatsRequest,
  exportRequest,
  importRequest,
  synchronizeRequest,
  tierOfferRequest,
} from "../protocol/exchange.ts";
import { tableTextRequest } from "../protocol/workbench.ts";
import { contextFor, convertFile } from "../workspace/exchange/conversion.ts";
import { exportMember } from "../workspace/exchange/export.ts";
import { saveConversion, synchronizeFiles } from "../workspace/exchange/linked.ts";
import { rememberTiers, tierOffer } from "../workspace/exchange/tiers.ts";
import { adviceIn, selectionAt, type Session } from "./session.ts";

function pathOf(uri: string): string {
  return URI.parse(uri).fsPath;
}

export function serveExchange({ connection, workspace }: Session): void {
  connection.onRequest(tierOfferRequest, ({ uri, tiers }) => tierOffer(pathOf(uri), tiers));

  connection.onRequest(importRequest, async ({ source, target, tiers }) => {
    const to = converterNamed(target.toLowerCase().endsWith(".igt") ? "igt" : "conllu")!;
    const conversion = await convertFile(pathOf(source), to, { tiers, wantsAutomatic: true });
    await saveConversion(pathOf(target), to, conversion);
    const { notes } = conversion.context;
    if (Object.keys(tiers).length > 0)
      notes.say(`The tiers are remembered in ${await rememberTiers(pathOf(source), tiers)}`);
    return notes.lines;
  });

  connection.onRequest(exportFormatsRequest, () =>
    CONVERTERS.flatMap(({ name, title, extensions: [extension], writer }) =>
      writer ? { name, title, extension, marksSuggestions: writer.holds({ kind: "automatic", name: "" }) } : [],
    ).sort((a, b) => a.title.localeCompare(b.title)),
  );

  connection.onRequest(exportRequest, async ({ uri, to, target, withSuggestions }) => {
    const [member, converter] = [workspace.get(uri), converterNamed(to)];
    if (!member || !converter?.writer) throw new InputError(`this file cannot be exported as ${to}`, pathOf(uri));
    if (pathOf(target) === pathOf(uri)) throw new InputError("an export cannot replace the corpus itself", pathOf(uri));
    return exportMember(member, pathOf(uri), converter, pathOf(target), withSuggestions);
  });

  connection.onRequest(tableTextRequest, ({ columns, rows }) => spreadsheetText([columns, ...rows], ","));

  connection.onRequest(synchronizeRequest, ({ uri, ...wishes }) => synchronizeFiles(pathOf(uri), wishes));

  connection.onRequest(copyRequest, ({ format, ...place }) => {
    const selection = selectionAt(workspace, place);
    if (!selection) return null;
    const [{ start, end }] = place.selections;
    // A selection of whole lines ends at the start of the next one.
    const lastLine = end.character === 0 ? end.line - 1 : end.line;
    const selected =
      lastLine > start.line
        ? [...adviceIn(selection.member, { start, end: { line: lastLine, character: 0 } })]
        : [selection.advice];
    const context = contextFor(pathOf(place.uri), selection.member.settings);
    const sentences = selected.map(({ sentence }) => sentence);
    return {
      text: exportSentences(sentences, converterNamed(format)!.writer!, false, context),
      notes: context.notes.lines,
    };
  });
}
