/** Results kept between runs. Whatever goes wrong here costs only time, so faults are taken as misses. */
import { mkdir, readdir, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { statsOf } from "../disk.ts";

const LARGEST_CACHE_BYTES = 500e6;
const BYTES_BETWEEN_PRUNINGS = 10e6;
const CHECKSUM_BYTES = 4;
/** Nothing else in the folder is ours to delete. */
const KEY = /^[0-9a-f]{40}$/;

let bytesSincePruning = Infinity;

export async function readCached(folder: string, key: string): Promise<Uint8Array | undefined> {
  const path = join(folder, key);
  const stored = await readFile(path).catch(() => undefined);
  if (!stored || stored.length < CHECKSUM_BYTES) return undefined;
  const bytes = stored.subarray(CHECKSUM_BYTES);
  if (stored.readUInt32LE() !== crc32(bytes)) return undefined;
  await utimes(path, new Date(), new Date()).catch(() => {});
  return bytes;
}

export async function writeCached(folder: string, key: string, bytes: Uint8Array): Promise<void> {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytes));
  try {
    // Results hold the corpus's words, so other users of the machine may not read them.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(join(folder, key), [checksum, bytes]);
    if ((bytesSincePruning += bytes.length) < BYTES_BETWEEN_PRUNINGS) return;
    bytesSincePruning = 0;
    await dropLeastUsed(folder);
  } catch {
    // The next run computes it again. Half a result would only help to keep the disk full.
    await rm(join(folder, key), { force: true }).catch(() => {});
  }
}

async function dropLeastUsed(folder: string): Promise<void> {
  const paths = (await readdir(folder)).filter((name) => KEY.test(name)).map((name) => join(folder, name));
  // Another window may be deleting them too.
  const files = paths.map((path) => ({ path, stats: statsOf(path) })).filter(({ stats }) => stats);
  let total = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats!.mtimeMs - a.stats!.mtimeMs)) {
    if ((total += stats!.size) > LARGEST_CACHE_BYTES) await rm(path, { force: true });
  }
}
