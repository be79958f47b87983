import { formatCount, formatList } from '../format.ts';

const MOST_LISTED = 4;

/** A list short enough for a sentence: "a, b, c and 17 others". */
export function listBriefly(items: readonly string[]): string {
  if (items.length <= MOST_LISTED) return formatList(items);
  return formatList([...items.slice(0, MOST_LISTED - 1), `${formatCount(items.length - MOST_LISTED + 1)} others`]);
}

/** A difference of scores, in percentage points. */
export function formatPoints(difference: number): string {
  return (difference * 100).toFixed(1);
}
