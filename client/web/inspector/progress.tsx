import type { JSX } from "preact";
import type { LayerProgress, Progress } from "../../../server/src/protocol.ts";
import { percent } from "../../../server/src/corpus/percent.ts";
import { host } from "./host.ts";
import { Plot } from "./plot.tsx";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function Meter({ label, share, note }: { label: string; share: number; note: string }): JSX.Element {
  return (
    <label class="meter">
      <span>{label}</span>
      <span class="quiet">{note}</span>
      <progress value={share} />
    </label>
  );
}

function Fixes({ title, judged, fixed, fixShares, runLength }: LayerProgress): JSX.Element {
  return (
    <>
      <p>
        {title}: <b>{percent(1 - fixed / judged)}</b> right, in {judged.toLocaleString()} decisions that the model had
        not yet seen.
      </p>
      {fixShares.length > 1 && (
        <Plot label="Share of suggestions fixed" values={fixShares} step={runLength} format={percent} />
      )}
    </>
  );
}

export function ProgressTab({ progress }: { progress: Progress }): JSX.Element {
  const { words, layers, tasks, isPaused, objective } = progress;
  const judged = layers.filter((layer) => layer.judged > 0);
  return (
    <>
      <h2>Decided, of {words.toLocaleString()} words</h2>
      {layers.map(({ title, decidedWords }) => (
        <Meter label={title} share={decidedWords / (words || 1)} note={decidedWords.toLocaleString()} />
      ))}
      <h2>Suggestions that needed a fix</h2>
      {judged.length === 0 ? (
        <p class="quiet">This fills in as you accept and fix sentences.</p>
      ) : (
        judged.map((layer) => <Fixes {...layer} />)
      )}
      <h2>Training</h2>
      {tasks.length === 0 && <p class="quiet">The models are up to date.</p>}
      {tasks.map(({ title, done }) => (
        <Meter
          label={title}
          share={done ?? 0}
          note={done === undefined ? (isPaused ? "paused" : "waiting") : percent(done)}
        />
      ))}
      {objective && <p>{objective.title}: objective</p>}
      {objective && (
        <Plot label="Objective" values={objective.values} step={1} format={(value) => compact.format(value)} />
      )}
      <p class="row">
        <button onClick={() => void host.orderTraining(isPaused ? "resume" : "pause")}>
          {isPaused ? "Resume" : "Pause"}
        </button>
        <button onClick={() => void host.orderTraining("retrain")}>Retrain</button>
      </p>
    </>
  );
}
