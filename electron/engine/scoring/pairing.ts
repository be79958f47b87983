/**
 * The largest one-to-one pairing: for each wanted item, the index of its partner, or -1.
 * Taking the first fit would fail a right answer whenever a loose key used up a strict key's partner.
 */
export function pairUp<Wanted, Offered>(
  wanted: readonly Wanted[],
  offered: readonly Offered[],
  fits: (wanted: Wanted, offered: Offered) => boolean,
): number[] {
  const candidates = wanted.map((item) => offered.flatMap((other, index) => (fits(item, other) ? [index] : [])));
  const takenBy = offered.map(() => -1);
  const place = (item: number, visited: Set<number>): boolean =>
    (candidates[item] ?? []).some((partner) => {
      if (visited.has(partner)) return false;
      visited.add(partner);
      const holder = takenBy[partner] ?? -1;
      if (holder !== -1 && !place(holder, visited)) return false;
      takenBy[partner] = item;
      return true;
    });
  for (const item of wanted.keys()) place(item, new Set());
  return wanted.map((_item, index) => takenBy.indexOf(index));
}

/** Each wanted item in turn takes the first free partner, and never gives it back. */
export const pairFirstFits: typeof pairUp = (wanted, offered, fits) => {
  const taken = new Set<number>();
  return wanted.map((item) => {
    const partner = offered.findIndex((other, index) => !taken.has(index) && fits(item, other));
    taken.add(partner);
    return partner;
  });
};
