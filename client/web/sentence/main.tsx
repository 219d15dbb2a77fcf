import { render, type JSX } from "preact";
import type { SentenceView } from "../../../server/src/protocol.ts";
import type { SentenceHost, SentencePage } from "../../views/messages.ts";
import { connect } from "../host.ts";
import { HEAD_LAYER, Tree } from "./arcs.tsx";
import { togglePlaying } from "./audio.ts";
import { Columns, Translations } from "./columns.tsx";
import { Desk } from "./desk.ts";
import { Panel } from "./panel.tsx";
import { PhraseTree, TREE_LAYER } from "./phrase-tree.tsx";
import { QuestionBanner } from "./question.tsx";

function Toolbar({ view }: { view: SentenceView }): JSX.Element {
  const button = (label: string, title: string, act: () => void | Promise<void>): JSX.Element => (
    <button title={title} aria-label={title} onClick={() => desk.inTurn(act)}>
      {label}
    </button>
  );
  const written = view.layers.filter(({ isAnnotated }) => isAnnotated).map(({ name }) => name);
  return (
    <div class="toolbar">
      {button("‹", "Previous sentence (Page Up)", () => desk.step(-1))}
      {button("›", "Next sentence (Page Down)", () => desk.step(1))}
      <h1>
        {view.index + 1} of {view.count} <span class="quiet">{view.id}</span>
      </h1>
      {!desk.outbox.isEmpty && <span class="writing quiet">Writing…</span>}
      {view.audio && button("Play", "Play the recording (F9)", () => togglePlaying(desk))}
      {button("Accept", `Accept ${written.join(", ")} and go on (Enter)`, () =>
        desk.decide({ kind: "acceptSentence" }),
      )}
      {button("Actions", "Actions on the selected words (/)", () => desk.run("act"))}
      {button("Layers", "Layers to annotate", () => desk.run("chooseLayers"))}
      {button("Keys", "Keys (?)", () => void (desk.showsHelp = !desk.showsHelp))}
    </div>
  );
}

function Sentence({ view }: { view: SentenceView }): JSX.Element {
  if (view.fault) return <p class="notice">{view.fault} Page Down goes on.</p>;
  const words = <Columns desk={desk} view={view} />;
  const hasPhrases = view.layers.some(({ name }) => name === TREE_LAYER);
  const columns = hasPhrases ? <PhraseTree view={view}>{words}</PhraseTree> : words;
  const hasTree = view.layers.some(({ name }) => name === HEAD_LAYER);
  return (
    <>
      <div class="sentence" dir={view.isRightToLeft ? "rtl" : "ltr"} tabIndex={-1} data-version={view.version}>
        {hasTree ? (
          <Tree desk={desk} view={view}>
            {columns}
          </Tree>
        ) : (
          columns
        )}
      </div>
      <Translations desk={desk} view={view} />
    </>
  );
}

function draw(): void {
  const { view } = desk;
  render(
    <main>
      {view ? <Toolbar view={view} /> : <h1 class="quiet">Reading the corpus…</h1>}
      <QuestionBanner desk={desk} />
      {view && <Sentence view={view} />}
      <Panel key="panel" desk={desk} />
    </main>,
    document.body,
  );
  const place = `${view?.index} ${desk.word}`;
  if (place !== revealed)
    document.querySelector(".word.current")?.scrollIntoView({ block: "nearest", inline: "center" });
  revealed = place;
}

function focusInput(): void {
  document.querySelector("input")!.focus({ preventScroll: true });
}

let revealed = "";
const page: SentencePage = {
  refresh: () => void desk.refresh(),
  show: (view) => desk.inTurn(() => desk.jumpTo(view)),
  ask: (view, question, left) => new Promise((end) => desk.inTurn(() => desk.ask(view, { question, left, end }))),
};
const desk: Desk = new Desk(connect<SentenceHost, SentencePage>(page), draw);
draw();
void desk.refresh();
addEventListener("focus", focusInput);
addEventListener("resize", draw);
// The input keeps the focus, so that keys work after any click. Only the explanations can be selected and copied.
addEventListener("mousedown", (event) => {
  if ((event.target as Element).closest(".details, input")) return;
  event.preventDefault();
  focusInput();
});
if (document.hasFocus()) focusInput();
