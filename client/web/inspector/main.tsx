import { render, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { host, news, useLive } from "./host.ts";
import { ModelsTab } from "./models.tsx";
import { ProgressTab } from "./progress.tsx";
import { SearchTab } from "./search.tsx";
import { TablesTab } from "./tables.tsx";

const TABS = ["Progress", "Models", "Tables", "Search"] as const;

function Inspector(): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Progress");
  const [query, setQuery] = useState("");
  useLayoutEffect(() => {
    news.addEventListener("find", (event) => {
      setQuery((event as CustomEvent<string>).detail);
      setTab("Search");
    });
  }, []);
  const progress = useLive(() => host.progress());
  return (
    <main>
      <h1 class="unseen">Inspector</h1>
      <nav>
        {TABS.map((name) => (
          <button aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </nav>
      {!progress && <p class="quiet">Open a corpus file to inspect it.</p>}
      {progress && tab === "Progress" && <ProgressTab progress={progress} />}
      {progress && tab === "Models" && <ModelsTab progress={progress} />}
      {progress && tab === "Tables" && <TablesTab isTraining={progress.tasks.length > 0} />}
      {progress && tab === "Search" && <SearchTab query={query} progress={progress} />}
    </main>
  );
}

render(<Inspector />, document.body);
