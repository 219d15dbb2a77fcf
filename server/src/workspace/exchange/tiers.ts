/** Choosing ELAN tiers once for a folder of recordings. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../corpus/problem.ts";
import { converterFor } from "../../formats/exchange/converters.ts";
import { eaf, tiersIn } from "../../formats/exchange/elan/eaf.ts";
import { valueOf } from "../../formats/exchange/elan/graph.ts";
import { baseName } from "../../formats/exchange/elan/names.ts";
import { findVoices, keyedTiers, TIER_ROLES } from "../../formats/exchange/elan/voices.ts";
import { BYTE_ORDER_MARK } from "../../formats/lines.ts";
import type { TierOffer } from "../../protocol/exchange.ts";
import { readText, writeText } from "../disk.ts";
import { CONVENTIONS_FILE, readConventions } from "../settings.ts";
import { contextFor } from "./conversion.ts";

const SAMPLE_ANNOTATIONS = 8;

/** The tiers of an ELAN file, and what each field is read from. Nothing for any other file. */
export async function tierOffer(path: string, chosen: Readonly<Record<string, string>>): Promise<TierOffer | null> {
  const text = await readText(path);
  if (converterFor(path, text) !== eaf) return null;
  const tiers = tiersIn(text, path);
  const context = contextFor(path, await readConventions(dirname(path)), { tiers: chosen });
  let keyed: ReturnType<typeof keyedTiers> = [];
  try {
    keyed = keyedTiers(findVoices(tiers, context));
  } catch (error) {
    // Where no tier looks like a transcription, the user is about to choose one.
    if (!(error instanceof InputError)) throw error;
  }
  const fills = (key: string, role: string): boolean =>
    key === role || (role === "translation" && key.startsWith("text_"));
  return {
    roles: TIER_ROLES.map((role) => ({ role, tiers: keyed.flatMap(([key, { id }]) => (fills(key, role) ? id : [])) })),
    tiers: tiers.map((tier) => ({
      id: tier.id,
      name: baseName(tier),
      sample: tier.annotations.slice(0, SAMPLE_ANNOTATIONS).map(valueOf).join(" "),
    })),
  };
}

function nearestConventions(folder: string): string | undefined {
  const path = join(folder, CONVENTIONS_FILE);
  return existsSync(path) ? path : dirname(folder) === folder ? undefined : nearestConventions(dirname(folder));
}

/** Adds the choices to the conventions file that governs a recording, or to a new one beside it. Returns its path. */
export async function rememberTiers(recording: string, chosen: Readonly<Record<string, string>>): Promise<string> {
  const folder = dirname(resolve(recording));
  const existing = nearestConventions(folder);
  const settings = (existing ? JSON.parse((await readText(existing)).replace(BYTE_ORDER_MARK, "")) : {}) as {
    tiers?: object;
  };
  const path = existing ?? join(folder, CONVENTIONS_FILE);
  await writeText(path, `${JSON.stringify({ ...settings, tiers: { ...settings.tiers, ...chosen } }, null, 2)}\n`);
  return path;
}
