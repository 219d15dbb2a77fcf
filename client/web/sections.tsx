import type { ComponentChildren, JSX } from "preact";
import type { RichText, Section } from "../../server/src/protocol.ts";

function rich(text: RichText): ComponentChildren {
  return typeof text === "string"
    ? text
    : text.map((piece) => (typeof piece === "string" ? piece : <b>{piece.marked}</b>));
}

/** What a hover would show. */
export function Sections({ sections }: { sections: readonly Section[] }): JSX.Element {
  return (
    <div class="sections">
      {sections.map(({ title, lines = [], table }) => (
        <div>
          {title && <b>{title}</b>}
          {lines.map((line) => (
            <div dir="auto">{rich(line)}</div>
          ))}
          {table && (
            <table>
              <thead>
                <tr>{table.columns.map((column) => (column ? <th>{column}</th> : <td />))}</tr>
              </thead>
              <tbody>
                {table.rows.map((row) => (
                  <tr>
                    {row.map((cell) => (
                      <td dir="auto">{rich(cell)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </div>
      ))}
    </div>
  );
}
