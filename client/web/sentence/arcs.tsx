/** The dependency tree over the words. Dragging from one word to another gives the first a new head. */
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { drawnArcs, type DrawnArc } from "../../../server/src/corpus/arc-levels.ts";
import type { SentenceView } from "../../../server/src/protocol.ts";
import { useWordCentres } from "./centres.ts";
import type { Desk } from "./desk.ts";

export const HEAD_LAYER = "head";
const LEVEL_HEIGHT = 15;
const ROOT = -1;

function wordUnder({ target }: MouseEvent): number | undefined {
  const word = (target as Element).closest<HTMLElement>("[data-word]")?.dataset.word;
  return word === undefined ? undefined : Number(word);
}

export function Tree({
  desk,
  view,
  children,
}: {
  desk: Desk;
  view: SentenceView;
  children: ComponentChildren;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const dragged = useRef<number | undefined>(undefined);
  const centres = useWordCentres(box);

  const row = view.layers.findIndex(({ name }) => name === HEAD_LAYER);
  const heads = view.words.map(({ cells }) => Number(cells[row].value) - 1);
  const arcs = centres.length === heads.length ? drawnArcs(heads) : [];
  const height = LEVEL_HEIGHT * Math.max(1, ...arcs.map(({ level }) => level)) + 4;
  const draw = ({ word, head, level }: DrawnArc): JSX.Element => {
    const [to, top] = [centres[word], height - level * LEVEL_HEIGHT];
    const from = head === ROOT ? to : centres[head] + 4 * Math.sign(to - centres[head]);
    const bend = Math.min(10, Math.abs(to - from) / 2) * Math.sign(to - from);
    const start =
      head === ROOT
        ? `M${to},${top}`
        : `M${from},${height} V${top + 10} q0,-10 ${bend},-10 H${to - bend} q${bend},0 ${bend},10`;
    return (
      <g class={`arc ${view.words[word].cells[row].state} ${word === desk.word ? "current" : ""}`}>
        <path d={`${start} V${height - 5}`} />
        <polygon points={`${to - 3.5},${height - 6} ${to + 3.5},${height - 6} ${to},${height}`} />
      </g>
    );
  };
  const drop = (event: MouseEvent): void => {
    const [word, head] = [dragged.current, wordUnder(event)];
    dragged.current = undefined;
    if (word !== undefined && word !== head) desk.inTurn(() => desk.set(String((head ?? ROOT) + 1), HEAD_LAYER, word));
  };
  return (
    <div class="tree" ref={box} onMouseDown={(event) => (dragged.current = wordUnder(event))} onMouseUp={drop}>
      <svg height={height} aria-hidden="true">
        {arcs.map(draw)}
      </svg>
      {children}
    </div>
  );
}
