/** What the models have learned: paradigms, phrases, the lexicon, word classes. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Table } from "../../../server/src/protocol.ts";
import { ChainGraphs } from "./chains.tsx";
import { find, host } from "./host.ts";

const ROWS_SHOWN = 300;

type Row = Table["rows"][number];

function compare(a: string | number, b: string | number): number {
  return typeof a === "number" && typeof b === "number" ? b - a : String(a).localeCompare(String(b));
}

/** A listed morph or word stands for itself in a query; a gap stays a gap. */
function queryFor(text: string): string {
  const [first] = text.split(/, | · /);
  if (/^-\S+$|^\S+-$/.test(first)) return `morph:"${first.replace(/^-|-$/, "")}"`;
  return first
    .split(/\s+/)
    .map((word) => (word === "__" || /^[\p{L}\p{M}\p{N}']+$/u.test(word) ? word : `"${word}"`))
    .join(" ");
}

function Rows({ table }: { table: Table }): JSX.Element {
  const [filter, setFilter] = useState("");
  const [order, setOrder] = useState<{ column: number; sign: number }>();
  const matches = (row: Row): boolean => row.some((cell) => String(cell).toLowerCase().includes(filter.toLowerCase()));
  const rows = table.rows
    .filter(matches)
    .sort((a, b) => (order ? order.sign * compare(a[order.column], b[order.column]) : 0));
  const sortBy = (column: number): void => setOrder({ column, sign: order?.column === column ? -order.sign : 1 });
  const cellOf = (cell: string | number): JSX.Element =>
    typeof cell === "number" ? (
      <td class="number">{cell.toLocaleString(undefined, { maximumFractionDigits: 2 })}</td>
    ) : (
      <td>
        {cell && (
          <button dir="auto" title="Find in the corpus" onClick={() => find(queryFor(cell))}>
            {cell}
          </button>
        )}
      </td>
    );
  return (
    <>
      <p class="row">
        <input
          class="wide"
          dir="auto"
          aria-label="Filter"
          placeholder="Filter"
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        <button onClick={() => void host.exportTable({ ...table, rows })}>Export</button>
      </p>
      <div class="scrolls">
        <table class="listing">
          <thead>
            <tr>
              {table.columns.map((name, column) => (
                <th>
                  <button title="Sort" onClick={() => sortBy(column)}>
                    {name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, ROWS_SHOWN).map((row) => (
              <tr>{row.map(cellOf)}</tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > ROWS_SHOWN && (
        <p class="quiet">
          The first {ROWS_SHOWN} of {rows.length.toLocaleString()}. Filter or export to see the rest.
        </p>
      )}
    </>
  );
}

/** Tables are slow to make, so they are asked for again only when a spell of training ends. */
export function TablesTab({ isTraining }: { isTraining: boolean }): JSX.Element {
  const [tables, setTables] = useState<readonly Table[]>([]);
  const [title, setTitle] = useState("");
  useEffect(() => {
    if (!isTraining || tables.length === 0) void host.tables().then(setTables);
  }, [isTraining]);
  const table = tables.find((candidate) => candidate.title === title) ?? tables.at(0);
  if (!table) return <p class="quiet">The models have nothing to list yet.</p>;
  return (
    <>
      <p class="row">
        <select
          class="wide"
          aria-label="Table"
          value={table.title}
          onChange={({ currentTarget }) => setTitle(currentTarget.value)}
        >
          {tables.map((each) => (
            <option>{each.title}</option>
          ))}
        </select>
      </p>
      {table.graphs && <ChainGraphs graphs={table.graphs} />}
      <Rows key={table.title} table={table} />
    </>
  );
}
