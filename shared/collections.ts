export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function toList<Item>(value: Item | Item[]): Item[] {
  return Array.isArray(value) ? value : [value];
}

export function sumBy<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

/** At most `limit` items, evenly spaced. */
export function spread<Item>(items: readonly Item[], limit = Infinity): readonly Item[] {
  if (limit >= items.length) return items;
  const picked = new Set(Array.from({ length: limit }, (_unused, index) => Math.floor((index * items.length) / limit)));
  return items.filter((_item, index) => picked.has(index));
}
