import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import type { Progress } from "../../../server/src/protocol.ts";
import { Hits } from "./hits.tsx";
import { find, host, useLive } from "./host.ts";

const FIRST_PAGE = 200;
const REFRESH_DELAY = 1000;
const EXAMPLES = [
  ["tag:VERB tag:DET", "words in a row"],
  ["not __ but", "with a gap; _ is any one word"],
  ["/ing$/&tag:NOUN", "a regular expression and a tag"],
  ["gloss:PL", "also morph:, lemma:, feats: and any layer"],
  ["note:/./", "open notes and questions"],
];

export function SearchTab({ query, progress }: { query: string; progress: Progress }): JSX.Element {
  const [withSuggestions, setWithSuggestions] = useState(true);
  const [more, setMore] = useState({ query, limit: FIRST_PAGE });
  const limit = more.query === query ? more.limit : FIRST_PAGE;
  const result = useLive(
    async () => (query ? host.search(query, withSuggestions, limit) : null),
    [query, withSuggestions, limit],
    REFRESH_DELAY,
  );
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    find(String(new FormData(event.currentTarget).get("query")).trim());
  };
  return (
    <>
      <form class="row" role="search" onSubmit={submit}>
        <input
          key={query}
          name="query"
          class="wide"
          dir="auto"
          aria-label="Query"
          placeholder="A word, or a query"
          defaultValue={query}
        />
        <button>Find</button>
      </form>
      <label class="row">
        <input type="checkbox" checked={withSuggestions} onChange={() => setWithSuggestions(!withSuggestions)} /> Search
        suggestions too
      </label>
      {!query && (
        <dl>
          {EXAMPLES.map(([example, meaning]) => [
            <dt>
              <code>{example}</code>
            </dt>,
            <dd class="quiet">{meaning}</dd>,
          ])}
        </dl>
      )}
      {query && !result && <p role="status">Searching…</p>}
      {result && (
        <p role="status">
          {result.fault ?? `${result.isComplete ? "" : "The first "}${result.hits.length.toLocaleString()} found`}
        </p>
      )}
      {result && result.hits.length > 0 && <Hits hits={result.hits} layers={progress.layers} />}
      {result?.isComplete === false && <button onClick={() => setMore({ query, limit: 5 * limit })}>Show more</button>}
    </>
  );
}
