import type { JSX } from "preact";
import type { Desk } from "./desk.ts";

/** A likely error or a conflict, with its numbered answers. */
export function QuestionBanner({ desk }: { desk: Desk }): JSX.Element | null {
  if (!desk.asked) return null;
  const { question, left } = desk.asked;
  const [headline, ...evidence] = question.lines;
  const button = (key: string, title: string, act: () => void | Promise<void>): JSX.Element => (
    <button onClick={() => desk.inTurn(act)}>
      <kbd>{key}</kbd> {title}
    </button>
  );
  return (
    <div class="question" role="status">
      <b>{headline}</b> <span class="quiet">{left} left</span>
      {evidence.length > 0 && (
        <ul>
          {evidence.map((line) => (
            <li>{line}</li>
          ))}
        </ul>
      )}
      <div class="answers">
        {question.answers.map(({ title }, at) => button(String(at + 1), title, () => desk.answer(at)))}
        {button("Page Down", "Skip", () => desk.endQuestion("skipped"))}
        {button("Esc", "Stop", () => desk.endQuestion("stopped"))}
      </div>
    </div>
  );
}
