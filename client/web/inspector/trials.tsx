/** Two methods side by side, each scored on decisions that it was not trained on. */
import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import type { Hit, Progress, SentenceView, Trial } from "../../../server/src/protocol.ts";
import { percent } from "../../../server/src/corpus/percent.ts";
import { Hits } from "./hits.tsx";
import { host } from "./host.ts";

const LABELS_IN_MATRIX = 12;
const BEST = "default";

interface Comparison {
  readonly forms: readonly string[];
  readonly methods: readonly string[];
  readonly trials: readonly Trial[];
}

function Matrix({ trial: { confusions }, open }: { trial: Trial; open: (hits: readonly Hit[]) => void }): JSX.Element {
  const errors = confusions.filter(({ decided, suggested }) => decided !== suggested);
  const labels = [
    ...new Set([...errors, ...confusions].flatMap(({ decided, suggested }) => [decided, suggested])),
  ].slice(0, LABELS_IN_MATRIX);
  const cellOf = (row: string, column: string): JSX.Element => {
    const cell = confusions.find(({ decided, suggested }) => decided === row && suggested === column);
    const button = cell && (
      <button aria-label={`${row} taken for ${column}: ${cell.count}`} onClick={() => open(cell.hits)}>
        {cell.count}
      </button>
    );
    return <td class={cell && row !== column ? "wrong" : ""}>{button}</td>;
  };
  return (
    <div class="scrolls">
      <table class="grid">
        <caption class="quiet">Decided (rows) against suggested</caption>
        <thead>
          <tr>
            <td />
            {labels.map((label) => (
              <th>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((row) => (
            <tr>
              <th>{row}</th>
              {labels.map((column) => cellOf(row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Results({ forms, methods, trials, layers }: Comparison & { layers: Progress["layers"] }): JSX.Element {
  const [examples, setExamples] = useState<readonly Hit[]>([]);
  const differs = (word: number): boolean => new Set(trials.map(({ here }) => here[word])).size > 1;
  return (
    <>
      <table class="listing">
        <thead>
          <tr>
            <td />
            {methods.map((method) => (
              <th>{method}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>Right</th>
            {trials.map(({ right, total }) => (
              <td>
                <b>{total > 0 ? `${percent(right / total)} of ${total}` : "no decisions yet"}</b>
              </td>
            ))}
          </tr>
          {forms.map((form, word) => (
            <tr class={differs(word) ? "wrong" : ""}>
              <td dir="auto">{form}</td>
              {trials.map(({ here }) => (
                <td dir="auto">{here[word]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {trials.map(
        (trial, at) =>
          trial.total > 0 && [<h2>Confusions of {methods[at]}</h2>, <Matrix trial={trial} open={setExamples} />],
      )}
      {examples.length > 0 && <Hits hits={examples} layers={layers} />}
    </>
  );
}

export function Trials({ view, progress }: { view: SentenceView; progress: Progress }): JSX.Element {
  const [layer, setLayer] = useState(
    view.layers.find(({ isAnnotated }) => isAnnotated)?.name ?? progress.layers[0]?.name,
  );
  const [comparison, setComparison] = useState<Comparison>();
  const [isBusy, setBusy] = useState(false);
  const offered = [BEST, ...(progress.methods[layer] ?? [])];

  async function compare(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const methods = [...new Set(new FormData(event.currentTarget).getAll("method").map(String))];
    setBusy(true);
    const trials = await Promise.all(
      methods.map((method) => host.trial(view.index, layer, method === BEST ? "" : method)),
    ).finally(() => setBusy(false));
    setComparison({
      forms: view.words.map(({ form }) => form),
      methods,
      trials: trials.filter((trial) => trial !== null),
    });
  }
  const methodList = (label: string, start: number): JSX.Element => (
    <select key={layer + label} name="method" class="wide" aria-label={label}>
      {[...offered.slice(start), ...offered.slice(0, start)].map((method) => (
        <option>{method}</option>
      ))}
    </select>
  );
  return (
    <>
      <form class="row" onSubmit={(event) => void compare(event)}>
        <select aria-label="Layer" value={layer} onChange={({ currentTarget }) => setLayer(currentTarget.value)}>
          {progress.layers.map(({ name }) => (
            <option>{name}</option>
          ))}
        </select>
        {methodList("First method", 0)}
        {methodList("Second method", 1)}
        <button disabled={isBusy}>{isBusy ? "Training…" : "Compare"}</button>
      </form>
      {comparison && <Results {...comparison} layers={progress.layers} />}
    </>
  );
}
