/** The one hash of the project: for features, sentence keys and the marks on automatic values. Not cryptographic. */

/** Mixes an integer into a 32-bit hash. Features are built this way, with no strings in inner loops. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ Math.imul(value ^ (value >>> 15), 0x2c1b3c6d), 0x85ebca6b);
  return ((mixed ^ (mixed >>> 13)) + 0x6b43a9b5) | 0;
}

export function hashText(text: string, seed = 0, start = 0, end = text.length): number {
  let hash = mix(seed, end - start);
  for (let at = start; at < end; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** A 53-bit hash, for keys that must not collide in a large corpus. */
export function wideHash(text: string): number {
  return (hashText(text, 1) >>> 11) * 2 ** 32 + (hashText(text, 2) >>> 0);
}
