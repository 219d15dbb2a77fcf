/** The bracketed tree over the words. Suggested phrases are dashed. */
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SentenceView } from "../../../server/src/protocol.ts";
import { useWordCentres } from "./centres.ts";

export const TREE_LAYER = "tree";
const LEVEL_HEIGHT = 30;
const LABEL_HEIGHT = 13;

/** A phrase, or with no children a word. Words are at level 0. */
interface Node {
  readonly label: string;
  readonly state: string;
  readonly children: Node[];
  x: number;
  level: number;
}

/** Each word's cell holds the brackets that open and close at it: `(S(NP*`, `*)`. */
function phrasesOf({ words }: SentenceView, row: number, centres: readonly number[]): Node[] {
  const open: Node[] = [];
  const phrases: Node[] = [];
  words.forEach(({ cells }, word) => {
    const { label, value, state } = cells[row];
    const part = label ?? value ?? "*";
    const star = part.lastIndexOf("*");
    for (const name of part.slice(0, star).split("(").slice(1))
      open.push({ label: name, state, children: [], x: 0, level: 0 });
    open.at(-1)?.children.push({ label: "", state, children: [], x: centres[word], level: 0 });
    for (let closes = part.length - 1 - star; closes > 0 && open.length > 0; closes--) {
      const phrase = open.pop()!;
      phrase.x = (phrase.children[0].x + phrase.children.at(-1)!.x) / 2;
      phrase.level = 1 + Math.max(...phrase.children.map(({ level }) => level));
      open.at(-1)?.children.push(phrase);
      phrases.push(phrase);
    }
  });
  return phrases;
}

export function PhraseTree({ view, children }: { view: SentenceView; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const centres = useWordCentres(box);
  const row = view.layers.findIndex(({ name }) => name === TREE_LAYER);
  const phrases = centres.length === view.words.length ? phrasesOf(view, row, centres) : [];
  const height = LEVEL_HEIGHT * Math.max(0, ...phrases.map(({ level }) => level));
  const top = ({ level }: Node): number => height - level * LEVEL_HEIGHT;
  const draw = (phrase: Node): JSX.Element => {
    const fork = top(phrase) + LABEL_HEIGHT + 2;
    const branch = (child: Node): string =>
      `M${phrase.x},${fork} L${child.x},${top(phrase) + LEVEL_HEIGHT} V${top(child)}`;
    return (
      <g class={`arc ${phrase.state}`}>
        <text text-anchor="middle" font-size="11" x={phrase.x} y={top(phrase) + LABEL_HEIGHT - 2}>
          {phrase.label}
        </text>
        <path d={phrase.children.map(branch).join(" ")} />
      </g>
    );
  };
  return (
    <div class="tree" ref={box}>
      <svg height={height} aria-hidden="true">
        {phrases.map(draw)}
      </svg>
      {children}
    </div>
  );
}
