/** Counting and grouping by key. */

/** A key whose count returns to zero is deleted. */
export function addTo<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  const count = (counts.get(key) ?? 0) + amount;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

export function listUnder<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The keys with the highest scores, best first. */
export function highest<Key>(scores: Iterable<readonly [Key, number]>, most: number): Key[] {
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([key]) => key);
}
