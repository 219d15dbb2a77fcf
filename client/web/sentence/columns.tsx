/** The words, each a column of its values, with phrases drawn over them. */
import type { JSX } from "preact";
import type { Cell, SentenceView } from "../../../server/src/protocol.ts";
import { lettersOf, toggleBoundary } from "./boundaries.ts";
import type { Desk } from "./desk.ts";
import { PICK_KEYS } from "./keys.ts";

interface Props {
  readonly desk: Desk;
  readonly view: SentenceView;
  readonly word: number;
}

export const STATE_NAMES: Readonly<Record<Cell["state"], string>> = {
  decided: "decided",
  automatic: "filled in automatically",
  suggested: "suggested",
  doubtful: "doubtful",
  empty: "empty",
};

function PickKey({ at }: { at: number }): JSX.Element | null {
  return at < PICK_KEYS.length ? <kbd class="pick">{PICK_KEYS[at]}</kbd> : null;
}

/** A bar over each piece of a phrase, and a thin line over the words in its gaps. */
function Lanes({ view: { groups }, word }: Props): JSX.Element {
  const lanes = Math.max(0, ...groups.map(({ depth }) => depth + 1));
  const lane = (depth: number): JSX.Element => {
    const group = groups.find(({ words, depth: own }) => own === depth && words[0] <= word && word <= words.at(-1)!);
    if (!group) return <div class="lane" />;
    const ends = `${group.words[0] === word ? "first" : ""} ${group.words.at(-1) === word ? "last" : ""}`;
    const kind = `${group.words.includes(word) ? "piece" : "gap"} ${group.isDecided ? "decided" : ""} ${ends}`;
    return <div class={`lane depth${depth % 3} ${kind}`} title={group.label} />;
  };
  return <div>{Array.from({ length: lanes }, (_, at) => lane(lanes - 1 - at))}</div>;
}

/** The split under the cursor, with a place to click between each two letters. */
function Split({ desk, value }: { desk: Desk; value: string }): JSX.Element {
  const letters = lettersOf(value);
  const gap = (at: number): JSX.Element => (
    <span class="cut" onClick={() => desk.inTurn(() => desk.set(toggleBoundary(value, at)))}>
      {letters[at].marks}
      {desk.picking === "boundary" && <PickKey at={at} />}
    </span>
  );
  return <>{letters.map(({ letter, marks }, at) => [letter, at < letters.length - 1 ? gap(at) : marks])}</>;
}

function Value({ desk, view, word, row }: Props & { row: number }): JSX.Element {
  const { state, value, label = value } = view.words[word].cells[row];
  const { name, title, splitsWords } = view.layers[row];
  const isCurrent = word === desk.word && row === desk.row;
  const typed = isCurrent ? desk.typed : undefined;
  const isSplit = isCurrent && splitsWords && value !== undefined;
  return (
    <div
      class={`cell ${typed === undefined ? state : "typing"} ${isCurrent ? "current" : ""}`}
      data-layer={name}
      title={`${title}: ${STATE_NAMES[state]}`}
      onMouseDown={({ shiftKey }) => shiftKey || desk.inTurn(() => desk.moveTo(word, row))}
      onDblClick={() => desk.inTurn(() => desk.set(value, name, word))}
    >
      <bdi>{typed ?? (isSplit ? <Split desk={desk} value={value} /> : (label ?? "·"))}</bdi>
    </div>
  );
}

function Column(props: Props): JSX.Element {
  const { desk, view, word } = props;
  const { form, note, token } = view.words[word];
  const [translation] = view.translations;
  const linked = translation?.links.filter((link) => link.word === word).map((link) => translation.tokens[link.token]);
  const select = ({ shiftKey }: MouseEvent): void =>
    desk.inTurn(() => (shiftKey ? desk.toggleMark(word) : desk.moveTo(word)));
  return (
    <li
      class={`word ${word === desk.word ? "current" : ""} ${desk.marked.includes(word) ? "marked" : ""}`}
      data-word={word}
    >
      <Lanes {...props} />
      <div class="form" onMouseDown={select} title={token && `The first word of “${token}”`}>
        {desk.picking === "word" && <PickKey at={word} />}
        <bdi>{form}</bdi>
        {note && <span class="note" role="img" aria-label={`Note: ${note}`} title={note} />}
      </div>
      {view.layers.map((_, row) => (
        <Value {...props} row={row} />
      ))}
      {linked && (
        <div class="linked quiet">
          <bdi>{linked.join(" ")}</bdi>
        </div>
      )}
    </li>
  );
}

export function Columns({ desk, view }: Omit<Props, "word">): JSX.Element {
  return (
    <ol class="words">
      <li class="word names quiet" aria-hidden="true">
        <Lanes desk={desk} view={view} word={-1} />
        <div class="form" />
        {view.layers.map(({ name, title }) => (
          <div class="cell" title={title}>
            {name}
          </div>
        ))}
      </li>
      {view.words.map((_, word) => (
        <Column desk={desk} view={view} word={word} />
      ))}
    </ol>
  );
}

export function Translations({ desk, view }: Omit<Props, "word">): JSX.Element {
  const tokenOf = (
    { language, links }: SentenceView["translations"][number],
    form: string,
    token: number,
    isFirst: boolean,
  ): JSX.Element => {
    const link = links.find((candidate) => candidate.token === token && candidate.word === desk.word);
    const kind = link ? `match ${link.isDecided ? "decided" : ""}` : "";
    return (
      <span
        class={`token ${kind}`}
        title="Click to link or unlink"
        onClick={() => desk.inTurn(() => desk.toggleLink(language, token))}
      >
        {isFirst && desk.picking === "link" && <PickKey at={token} />}
        {form}
      </span>
    );
  };
  const spaceBefore = (form: string): string => (/^[.,;:!?)\]”’]$/.test(form) ? "" : " ");
  return (
    <>
      {view.translations.map((translation, at) => (
        <p class="translation" dir="auto" lang={translation.language}>
          {translation.tokens.map((form, token) => [spaceBefore(form), tokenOf(translation, form, token, at === 0)])}
        </p>
      ))}
    </>
  );
}
