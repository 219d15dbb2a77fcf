import type { JSX } from "preact";
import type { Progress, SentenceView } from "../../../server/src/protocol.ts";
import { Sections } from "../sections.tsx";
import { host, useLive } from "./host.ts";
import { Trials } from "./trials.tsx";

function AlignmentGrid({
  words,
  translation: { tokens, links },
}: Pick<SentenceView, "words"> & { translation: SentenceView["translations"][number] }): JSX.Element {
  const markOf = (word: number, token: number): string => {
    const link = links.find((candidate) => candidate.word === word && candidate.token === token);
    return link ? (link.isDecided ? "■" : "●") : "";
  };
  return (
    <div class="scrolls" tabIndex={0}>
      <table class="grid">
        <thead>
          <tr>
            <td />
            {tokens.map((token) => (
              <th>{token}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {words.map(({ form }, word) => (
            <tr>
              <th dir="auto">{form}</th>
              {tokens.map((_, token) => (
                <td>{markOf(word, token)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ModelsTab({ progress }: { progress: Progress }): JSX.Element {
  const here = useLive(() => host.sentence());
  if (!here) return <p class="quiet">Put the cursor in a sentence.</p>;
  const { view, reasons } = here;
  return (
    <>
      <h2>Methods side by side</h2>
      <Trials view={view} progress={progress} />
      <h2>
        {view.word === undefined ? (
          "Put the cursor on a word to see why"
        ) : (
          <>
            Why: <bdi>{view.words[view.word].form}</bdi>
          </>
        )}
      </h2>
      <Sections sections={reasons} />
      {view.translations.map((translation) => [
        <h2>Alignment ({translation.language})</h2>,
        <AlignmentGrid words={view.words} translation={translation} />,
      ])}
    </>
  );
}
