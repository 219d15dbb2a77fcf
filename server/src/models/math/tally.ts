/** Each distinct item with its count, the commonest first. */
export function tally<Item>(items: Iterable<Item>): [item: Item, count: number][] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
