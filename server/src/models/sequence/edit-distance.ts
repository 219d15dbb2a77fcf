export interface EditCosts<Item> {
  substitute(from: Item, to: Item): number;
  insert(item: Item): number;
  delete(item: Item): number;
}

export const UNIT_COSTS: EditCosts<unknown> = {
  substitute: (from, to) => (from === to ? 0 : 1),
  insert: () => 1,
  delete: () => 1,
};

let sharedTable = new Float64Array(1024);

/** Cell `i * (to.length + 1) + j` is the cost of turning `i` items of `from` into `j` of `to`. The next call reuses it. */
function costTable<Item>(from: ArrayLike<Item>, to: ArrayLike<Item>, costs: EditCosts<Item>): Float64Array {
  const width = to.length + 1;
  if (sharedTable.length < (from.length + 1) * width) sharedTable = new Float64Array((from.length + 1) * width);
  const table = sharedTable;
  table[0] = 0;
  for (let j = 1; j < width; j++) table[j] = table[j - 1] + costs.insert(to[j - 1]);
  for (let i = 1; i <= from.length; i++) {
    const deletion = costs.delete(from[i - 1]);
    table[i * width] = table[(i - 1) * width] + deletion;
    for (let j = 1, cell = i * width + 1; j < width; j++, cell++) {
      const paired = table[cell - width - 1] + costs.substitute(from[i - 1], to[j - 1]);
      table[cell] = Math.min(paired, table[cell - width] + deletion, table[cell - 1] + costs.insert(to[j - 1]));
    }
  }
  return table;
}

export function editDistance<Item>(
  from: ArrayLike<Item>,
  to: ArrayLike<Item>,
  costs: EditCosts<Item> = UNIT_COSTS,
): number {
  return costTable(from, to, costs)[(from.length + 1) * (to.length + 1) - 1];
}

/** A cheapest edit, as pairs of positions in order; -1 stands opposite an inserted or deleted item. */
export function editAlignment<Item>(
  from: ArrayLike<Item>,
  to: ArrayLike<Item>,
  costs: EditCosts<Item> = UNIT_COSTS,
): [number, number][] {
  const table = costTable(from, to, costs);
  const width = to.length + 1;
  const pairs: [number, number][] = [];
  for (let i = from.length, j = to.length; i > 0 || j > 0;) {
    const cell = i * width + j;
    if (i > 0 && table[cell] === table[cell - width] + costs.delete(from[i - 1])) pairs.push([--i, -1]);
    else if (j > 0 && table[cell] === table[cell - 1] + costs.insert(to[j - 1])) pairs.push([-1, --j]);
    else pairs.push([--i, --j]);
  }
  return pairs.reverse();
}
