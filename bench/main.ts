/** `npm run bench [-- SUITE…]` prints each suite's figures as a Markdown table. */
import { readdirSync } from "node:fs";
import type { Suite } from "./kit.ts";

const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${all.join(", ")}.`);

for (const name of chosen) {
  const suite = ((await import(`./suites/${name}.ts`)) as { default: Suite }).default;
  console.log(`\n## ${name}\n\n| Measure | Glossator | Peer | Goal |\n| --- | --- | --- | --- |`);
  for await (const { measure, ours, peer = "", goal = "" } of suite()) {
    console.log(`| ${measure} | ${typeof ours === "number" ? Number(ours.toFixed(2)) : ours} | ${peer} | ${goal} |`);
  }
}
