import { useEffect, useState } from "preact/hooks";
import type { InspectorHost, InspectorPage } from "../../views/messages.ts";
import { connect } from "../host.ts";

const REFRESH_DELAY = 300;

/** Carries `refresh` and `find`, from the extension and between the tabs. */
export const news = new EventTarget();

export function find(query: string): void {
  news.dispatchEvent(new CustomEvent("find", { detail: query }));
}

export const host = connect<InspectorHost, InspectorPage>({
  refresh: () => void news.dispatchEvent(new Event("refresh")),
  find,
});

/** The answer to a question that is put again whenever there is news, but never while it is still out. */
export function useLive<Value>(
  ask: () => Promise<Value>,
  inputs: readonly unknown[] = [],
  delay = REFRESH_DELAY,
): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    setValue(undefined);
    let [isWanted, isBusy, isStale] = [true, false, false];
    async function refresh(): Promise<void> {
      isStale = true;
      if (isBusy) return;
      for (isBusy = true; isStale && isWanted;) {
        isStale = false;
        const answer = await ask().catch(() => undefined);
        if (isWanted) setValue(answer);
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
      isBusy = false;
    }
    void refresh();
    news.addEventListener("refresh", refresh);
    return () => {
      isWanted = false;
      news.removeEventListener("refresh", refresh);
    };
  }, inputs);
  return value;
}
