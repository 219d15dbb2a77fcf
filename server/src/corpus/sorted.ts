/** The first position in a sorted list at which `isReached` holds, or its length. */
export function firstReached<Item>(items: ArrayLike<Item>, isReached: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isReached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
