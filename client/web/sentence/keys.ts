/** The keys of the sentence view. Letters are left free, since they start typing a value. */
import { togglePlaying } from "./audio.ts";
import { lettersOf, moveBoundary, toggleBoundary } from "./boundaries.ts";
import type { Desk, Picking } from "./desk.ts";

/** The labels by which one key picks a word, a translation word or a gap. */
export const PICK_KEYS = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ";

interface Binding {
  readonly keys: readonly string[];
  /** The keys as the help shows them, and what they do. */
  readonly help: readonly [string, string];
  /** When false, the key keeps its usual meaning. */
  applies?(desk: Desk): boolean;
  /** It changes what the next key means, so it cannot wait its turn. */
  readonly isInstant?: boolean;
  run(desk: Desk, key: string): void | Promise<void>;
}

const onward = (desk: Desk, key: string): 1 | -1 => (key.endsWith("Right") === desk.view?.isRightToLeft ? -1 : 1);
const isSplitting = ({ layer }: Desk): boolean => layer?.splitsWords === true;
const splitOf = ({ cell, view, word }: Desk): string => cell?.value ?? view!.words[word].form;

function nextDoubt({ view, word, row }: Desk): [number, number] | undefined {
  const cells = view?.words.flatMap(({ cells }, at) => cells.map((cell, layer) => ({ cell, at, layer }))) ?? [];
  const isLater = ({ at, layer }: (typeof cells)[number]): boolean => at > word || (at === word && layer > row);
  const found = cells.find(
    (place) => isLater(place) && place.cell.state === "doubtful" && view!.layers[place.layer].isAnnotated,
  );
  return found && [found.at, found.layer];
}

function starts(picking: Picking): Pick<Binding, "run" | "isInstant"> {
  return { isInstant: true, run: (desk) => void (desk.picking = picking) };
}

export const BINDINGS: readonly Binding[] = [
  {
    keys: ["Enter"],
    help: ["Enter", "Accept the sentence and go on"],
    run: (desk) => desk.decide({ kind: "acceptSentence" }),
  },
  {
    keys: [" "],
    help: ["Space", "Accept this value and go to the next word"],
    run: (desk) => desk.decide({ kind: "acceptWord", layer: desk.layer?.name }),
  },
  { keys: [..."123456789"], help: ["1 … 9", "Pick that value"], run: (desk, key) => desk.pick(Number(key) - 1) },
  {
    keys: ["F2"],
    help: ["Letters, F2", "Type a value, or edit this one; Tab completes"],
    isInstant: true,
    run: (desk) => void (desk.typed = desk.cell?.value ?? ""),
  },
  {
    keys: ["Delete", "Backspace"],
    help: ["Delete", "Clear a decision, or reject a suggestion"],
    run: (desk) =>
      desk.cell?.state === "decided" ? desk.set("") : desk.decide({ kind: "reject", layer: desk.layer?.name }),
  },
  {
    keys: ["ArrowLeft", "ArrowRight"],
    help: ["← →", "Move by word"],
    run: (desk, key) => desk.moveTo(desk.word + onward(desk, key)),
  },
  {
    keys: ["ArrowUp", "ArrowDown"],
    help: ["↑ ↓", "Move by layer"],
    run: (desk, key) => desk.moveTo(desk.word, desk.row + (key === "ArrowUp" ? -1 : 1)),
  },
  {
    keys: ["Home", "End"],
    help: ["Home, End", "First or last word"],
    run: (desk, key) => desk.moveTo(key === "Home" ? 0 : Infinity),
  },
  { keys: [";"], help: [";", "Jump to any word by its letter"], ...starts("word") },
  {
    keys: ["Tab"],
    help: ["Tab", "Next doubtful value"],
    applies: (desk) => nextDoubt(desk) !== undefined,
    run: (desk) => desk.moveTo(...(nextDoubt(desk) ?? [desk.word, desk.row])),
  },
  {
    keys: ["PageUp", "PageDown"],
    help: ["Page Up, Page Down", "Move by sentence"],
    run: (desk, key) => desk.step(key === "PageUp" ? -1 : 1),
  },
  { keys: ["!"], help: ["!", "Go to the most useful sentence"], run: (desk) => desk.run("nextUsefulSentence") },
  { keys: ["-"], help: ["-", "Add or remove a boundary by its letter"], applies: isSplitting, ...starts("boundary") },
  {
    keys: [..."[]{}"],
    help: ["[ ]   { }", "Move the last boundary; the first"],
    applies: isSplitting,
    run: (desk, key) =>
      desk.set(
        moveBoundary(
          splitOf(desk),
          "[]".includes(key) ? "last" : "first",
          "[{".includes(key) === desk.view!.isRightToLeft ? 1 : -1,
        ),
      ),
  },
  { keys: [">"], help: [">", "Link or unlink a word of the translation"], ...starts("link") },
  {
    keys: ["Shift+ "],
    help: ["Shift+Space", "Add this word to the selection"],
    run: (desk) => desk.toggleMark(desk.word),
  },
  {
    keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
    help: ["Shift+← →", "Extend the selection"],
    run(desk, key) {
      desk.marked = [...desk.marked, desk.word];
      desk.moveTo(desk.word + onward(desk, key));
    },
  },
  { keys: ["+"], help: ["+", "Mark the selection as one expression"], run: (desk) => desk.run("act", "mwe.mark") },
  { keys: ["*"], help: ["*", "Apply to all like this"], run: (desk) => desk.run("likeThis") },
  { keys: ["#"], help: ["#", "Write a note or question"], run: (desk) => desk.run("act", "note") },
  { keys: ["/"], help: ["/", "Fix tokens, and other actions"], run: (desk) => desk.run("act") },
  { keys: ["F9"], help: ["F9", "Play the recording"], run: togglePlaying },
  { keys: ["?"], help: ["?", "Show or hide these keys"], run: (desk) => void (desk.showsHelp = !desk.showsHelp) },
  {
    keys: ["Escape"],
    help: ["Esc", "Cancel"],
    run: (desk) => void ([desk.marked, desk.showsHelp, desk.notice] = [[], false, ""]),
  },
];

/** While a question is put, these come before the others. */
const ANSWERS: readonly Omit<Binding, "help">[] = [
  { keys: [..."123456789", "Enter"], run: (desk, key) => desk.answer(key === "Enter" ? 0 : Number(key) - 1) },
  { keys: ["PageDown", "Escape"], run: (desk, key) => desk.endQuestion(key === "Escape" ? "stopped" : "skipped") },
];

function pickBy(desk: Desk, picking: Picking, at: number): void | Promise<void> {
  const { view } = desk;
  if (!view || at < 0) return;
  if (picking === "word") return at < view.words.length ? desk.moveTo(at) : undefined;
  if (picking === "boundary")
    return at < lettersOf(splitOf(desk)).length - 1 ? desk.set(toggleBoundary(splitOf(desk), at)) : undefined;
  const [translation] = view.translations;
  return at < translation?.tokens.length ? desk.toggleLink(translation.language, at) : undefined;
}

/** Typing is handled at once, not in turn: the letters that follow must find the input as this key left it. */
function keyWhileTyping(desk: Desk, key: string, typed: string): boolean {
  const { completion } = desk;
  if (key === "ArrowDown" || key === "ArrowUp") {
    desk.completion = Math.max(Math.min(completion + (key === "ArrowDown" ? 1 : -1), desk.choices.length - 1), -1);
  } else if (key === "Enter" || key === "Tab" || key === "Escape") {
    [desk.typed, desk.completion] = [undefined, -1];
    if (key !== "Escape") desk.inTurn(() => desk.commit(typed, key === "Tab" ? Math.max(completion, 0) : completion));
  } else return false;
  desk.draw();
  return true;
}

/** Tells whether the key was taken. */
function take(desk: Desk, { key, shiftKey }: KeyboardEvent): boolean {
  const { picking, typed } = desk;
  if (typed !== undefined) return keyWhileTyping(desk, key, typed);
  if (picking) {
    desk.picking = undefined;
    desk.inTurn(() => pickBy(desk, picking, key.length === 1 ? PICK_KEYS.indexOf(key) : -1));
    return true;
  }
  const name = shiftKey && (key.length > 1 || key === " ") ? `Shift+${key}` : key;
  const binding = [...(desk.asked ? ANSWERS : []), ...BINDINGS].find(
    ({ keys, applies }) => keys.includes(name) && (applies?.(desk) ?? true),
  );
  if (!binding) return false;
  if (binding.isInstant) {
    void binding.run(desk, name);
    desk.draw();
  } else desk.inTurn(() => binding.run(desk, name));
  return true;
}

export function onKey(desk: Desk, event: KeyboardEvent): void {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (event.isComposing || isShortcut || ["Shift", "AltGraph", "Dead"].includes(event.key) || !take(desk, event))
    return;
  event.preventDefault();
  // Otherwise the editor around the page would act on the key too.
  event.stopPropagation();
}
