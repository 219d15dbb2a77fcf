import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Hit, Progress } from "../../../server/src/protocol.ts";
import { host } from "./host.ts";

const keyOf = ({ uri, index, word }: Hit): string => `${uri} ${index} ${word}`;

/** Words in their context. Each opens its sentence, and the ticked ones can be given one value. */
export function Hits({ hits, layers }: { hits: readonly Hit[]; layers: Progress["layers"] }): JSX.Element {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  useEffect(() => setTicked(new Set()), [hits.map(keyOf).join()]);
  const toggle = (key: string): void =>
    setTicked(new Set(ticked.has(key) ? [...ticked].filter((other) => other !== key) : [...ticked, key]));
  const setAll = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    void host.setAll(
      hits.filter((hit) => ticked.has(keyOf(hit))),
      String(fields.get("layer")),
      String(fields.get("value")),
    );
  };
  return (
    <>
      <form class="row" onSubmit={setAll}>
        <input
          type="checkbox"
          aria-label="Select all"
          checked={ticked.size === hits.length}
          onChange={() => setTicked(new Set(ticked.size < hits.length ? hits.map(keyOf) : []))}
        />
        <select name="layer" aria-label="Layer">
          {layers.map(({ name }) => (
            <option>{name}</option>
          ))}
        </select>
        <input name="value" class="wide" dir="auto" aria-label="New value" placeholder="New value" />
        <button disabled={ticked.size === 0}>Set {ticked.size}</button>
      </form>
      <ul class="hits">
        {hits.map((hit) => (
          <li key={keyOf(hit)}>
            <input
              type="checkbox"
              aria-label={`Select ${hit.match}`}
              checked={ticked.has(keyOf(hit))}
              onChange={() => toggle(keyOf(hit))}
            />
            <button onClick={() => void host.open(hit)}>
              <span class="context" dir="auto">
                <span class="left">
                  <span>{hit.left}</span>
                </span>
                <b>{hit.match}</b>
                <span class="right">{hit.right}</span>
              </span>
              <span class="quiet">{hit.detail}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
