/** Under the sentence: the one input that takes every key, the values to pick from, and why. */
import type { JSX, TargetedEvent } from "preact";
import { chance } from "../../../server/src/corpus/percent.ts";
import { Sections } from "../sections.tsx";
import { STATE_NAMES } from "./columns.tsx";
import type { Desk } from "./desk.ts";
import { BINDINGS, onKey } from "./keys.ts";

const CHOICES_SHOWN = 9;

function spoken({ view, word, layer, cell, choices }: Desk): string {
  if (!view?.words[word]) return "";
  const value = layer && cell ? `${layer.title}: ${cell.label ?? cell.value ?? ""}, ${STATE_NAMES[cell.state]}.` : "";
  const others = choices.slice(1, 3).map(({ value, label = value }, at) => `${at + 2} for ${label}.`);
  return [`${view.words[word].form}, word ${word + 1} of ${view.words.length}.`, value, ...others].join(" ");
}

function Choices({ desk }: { desk: Desk }): JSX.Element {
  const choose = (value: string): void => {
    desk.typed = undefined;
    desk.inTurn(() => desk.set(value));
  };
  return (
    <ul id="choices" class="choices" role="listbox" aria-label="Values">
      {desk.choices.slice(0, CHOICES_SHOWN).map(({ value, label = value, probability, meaning }, at) => (
        <li
          id={`choice${at}`}
          role="option"
          aria-selected={at === desk.completion}
          title={meaning}
          onClick={() => choose(value)}
        >
          {desk.typed === undefined && !desk.asked && <kbd>{at + 1}</kbd>}
          <bdi>{label}</bdi>
          {probability !== undefined && <span class="quiet">{chance(probability)}</span>}
        </li>
      ))}
    </ul>
  );
}

function Help(): JSX.Element {
  return (
    <dl class="help">
      {BINDINGS.map(({ help: [keys, meaning] }) => (
        <div>
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Panel({ desk }: { desk: Desk }): JSX.Element {
  const type = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    [desk.typed, desk.completion] = [currentTarget.value || undefined, -1];
    desk.draw();
  };
  return (
    <>
      <div class="entry">
        <input
          role="combobox"
          dir="auto"
          aria-label={`Value for ${desk.layer?.title ?? "the word"}. Press question mark for the keys.`}
          aria-controls="choices"
          aria-expanded={desk.choices.length > 0}
          aria-activedescendant={desk.completion < 0 ? undefined : `choice${desk.completion}`}
          placeholder={desk.layer ? `Type ${desk.layer.name}` : ""}
          spellcheck={false}
          value={desk.typed ?? ""}
          onInput={type}
          onKeyDown={(event) => onKey(desk, event)}
        />
        <Choices desk={desk} />
        <div class="notice" role="alert">
          {desk.notice}
        </div>
        <div class="unseen" aria-live="polite">
          {spoken(desk)}
        </div>
      </div>
      <div class="details">{desk.showsHelp ? <Help /> : <Sections sections={desk.reasons} />}</div>
    </>
  );
}
