import { expect, test } from "vitest";
import { KINDS } from "../../bench/faults/invented.ts";
import { RandomSession } from "../../bench/faults/random-session.ts";
import { folderWith } from "../support/cli.ts";
import { openWindow } from "../support/lsp.ts";

test.each(KINDS.map((kind) => [kind.title, kind] as const))(
  "random edits, accepts and undos in %s end as a fresh start does",
  async (_, kind) => {
    const folder = folderWith();
    const start = (settings: object) => openWindow(folder, { settings });
    const session = await RandomSession.begin(kind, 1, folder, start);
    for (const steps of [60, 60]) await session.run(steps);
    const { hints, freshHints, decisions, messages } = await session.end(start);
    expect(hints).toEqual(freshHints);
    expect(hints.length).toBeGreaterThan(4);
    expect(decisions).toBeGreaterThan(30);
    expect(messages).toEqual([]);
  },
);
