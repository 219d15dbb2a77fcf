/** An event chain, drawn from top to bottom. Each click on an event opens the next of its sentences. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Graph } from "../../../server/src/protocol.ts";
import { host } from "./host.ts";

const ROW_HEIGHT = 36;
const GUTTER = 80;
const MOST_HITS = 200;
const BULGE_PER_ROW = 12;

/** The search for these words in a row. One that a query cannot quote matches any word. */
function queryFor(words: readonly string[]): string {
  return words.map((word) => (/["&]/.test(word) ? "_" : `"${word}"`)).join(" ");
}

/** The whole run finds the sentence, and the run from the verb onwards finds the verb in it. */
async function openExample({ words, verb }: Graph["nodes"][number]["examples"][number]): Promise<void> {
  const run = (await host.search(queryFor(words), false, 1))?.hits.at(0);
  if (!run) return;
  const verbs = (await host.search(queryFor(words.slice(verb)), false, MOST_HITS))?.hits;
  await host.open(
    verbs?.find(({ uri, index, word }) => uri === run.uri && index === run.index && word === run.word + verb) ?? run,
  );
}

function arrowPath([from, to]: readonly [number, number]): string {
  const [start, end] = [(from + 0.6) * ROW_HEIGHT, (to + 0.4) * ROW_HEIGHT];
  const side = GUTTER - BULGE_PER_ROW * (to - from + 1);
  return `M${GUTTER},${start} C${side},${start} ${side},${end} ${GUTTER},${end} m-6,-4 l6,4 l-6,4`;
}

function EventNode({ label, examples }: Graph["nodes"][number]): JSX.Element {
  const [clicks, setClicks] = useState(0);
  const openNext = (): void => {
    void openExample(examples[clicks % examples.length]);
    setClicks(clicks + 1);
  };
  return (
    <li style={{ height: `${ROW_HEIGHT}px` }}>
      <button dir="auto" title="Open its next sentence" disabled={examples.length === 0} onClick={openNext}>
        {label}
      </button>
    </li>
  );
}

export function ChainGraphs({ graphs }: { graphs: readonly Graph[] }): JSX.Element | null {
  const [chosen, setChosen] = useState(0);
  const graph = graphs.at(chosen) ?? graphs.at(0);
  if (!graph) return null;
  const { nodes, arrows } = graph;
  const spoken = arrows.map(([from, to]) => `${nodes[from].label} before ${nodes[to].label}`).join(", ");
  return (
    <>
      <p class="row">
        <select
          class="wide"
          aria-label="Chain"
          onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}
        >
          {graphs.map((each) => (
            <option selected={each === graph}>{each.nodes.map(({ label }) => label).join(" → ")}</option>
          ))}
        </select>
      </p>
      <div class="chain">
        <svg width={GUTTER} height={nodes.length * ROW_HEIGHT} role="img" aria-label={spoken}>
          {arrows.map((arrow) => (
            <path d={arrowPath(arrow)} />
          ))}
        </svg>
        <ol>
          {nodes.map((node) => (
            <EventNode key={node.label} {...node} />
          ))}
        </ol>
      </div>
    </>
  );
}
