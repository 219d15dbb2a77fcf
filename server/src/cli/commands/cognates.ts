import { InputError } from "../../corpus/problem.ts";
import { fold } from "../../corpus/spelling.ts";
import { formIn, readCognateTable, type CognateTable } from "../../formats/resources/cognate-table.ts";
import type { Run } from "../../models/run.ts";
import type { WordPair } from "../../models/translation/cognates/branch.ts";
import { correspondences } from "../../models/translation/cognates/correspondences.ts";
import { reconstruct } from "../../models/translation/cognates/reconstruct.ts";
import { refuseToHoldWhole } from "../../workspace/capacity.ts";
import { readText } from "../../workspace/disk.ts";
import { writeLines } from "../io.ts";
import { modelCommand, type ModelOptions } from "../options.ts";
import { runModel } from "../progress.ts";

type Rows = (readonly string[])[];

/** From the first language that has words to each of the others. */
function soundChanges({ columns, rows, languages }: CognateTable): Rows {
  const [parent, ...children] = languages.filter((column) => rows.some((row) => formIn(row[column])));
  const changes = children.flatMap((child) => {
    const pairs = rows
      .map((row): WordPair => [formIn(row[parent]), formIn(row[child])])
      .filter((pair) => pair.every(Boolean));
    return correspondences(pairs).map(({ from, to, context, count, share, example }) => [
      columns[parent],
      columns[child],
      from,
      to || "∅",
      context,
      String(count),
      share.toFixed(2),
      example.join(" > "),
    ]);
  });
  return [["from", "to", "sound", "becomes", "context", "count", "share", "example"], ...changes];
}

function filled({ columns, rows, languages }: CognateTable, name: string, path: string, run: Run): Rows {
  const wanted = languages.find((column) => fold(columns[column]) === fold(name));
  if (wanted === undefined) {
    const names = languages.map((column) => columns[column]).join(", ");
    throw new InputError(
      `there is no column "${name}", only ${names}; for an unknown ancestor, add an empty column`,
      path,
    );
  }
  const others = languages.filter((column) => column !== wanted);
  const forms = reconstruct(
    rows.map((row) => formIn(row[wanted])),
    rows.map((row) => others.map((column) => formIn(row[column]))),
    run,
  );
  return [columns, ...rows.map((row, at) => (formIn(row[wanted]) || !forms[at] ? row : row.with(wanted, forms[at])))];
}

export const cognates = modelCommand(
  "cognates",
  "list the sound correspondences in a table of cognates, or reconstruct its missing forms",
  ["cognates romance.tsv", "cognates romance.tsv --reconstruct latin"],
)
  .argument("<table>", "a column for each language, under its name, and a row for each set of cognates")
  .option("--reconstruct <column>", "print the table with this column's empty cells filled")
  .action(async (path: string, options: ModelOptions & { reconstruct?: string }) => {
    refuseToHoldWhole(path);
    const table = readCognateTable(await readText(path, options.encoding), path);
    const rows = await runModel("Learning sound changes", options.seed, (run) =>
      options.reconstruct === undefined ? soundChanges(table) : filled(table, options.reconstruct, path, run),
    );
    await writeLines(
      rows.map((row) => row.join("\t")),
      options,
    );
  });
