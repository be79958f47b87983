import { formatList, formatPercent } from '../format.ts';
import type { Difference } from './difference.ts';
import type { Scores } from './scores.ts';

export const UNMEASURED_LIMIT = 0.1;

/** Scores closer than this differ only by rounding. */
export const ROUNDING = 1e-9;

export interface Rank {
  best: number;
  worst: number;
}

export interface NamedDifference extends Difference {
  a: string;
  b: string;
}

/** Why a contestant cannot be ranked, as a phrase, or null if it can. */
export function whyUnranked(scores: Scores, neededDomains: string[]): string | null {
  if (scores.measured + scores.unmeasured === 0) return 'no trials yet';
  if (scores.measured === 0) return 'no measured trials';
  const carried = scores.unmeasuredRange ? scores.unmeasuredRange.high - scores.unmeasuredRange.low : 0;
  if (carried > UNMEASURED_LIMIT + ROUNDING) return `unmeasured trials carry ${formatPercent(carried)} of the score`;
  const missing = neededDomains.filter((domain) => !scores.domains[domain]?.cases);
  if (missing.length > 0) return `no measured case in ${formatList(missing, 'or')}`;
  return scores.headline.score === null ? 'no measured case in a domain that has weight' : null;
}

/** Those that `name` is separated from, above it and below it. */
export function separatedFrom(name: string, pairs: readonly NamedDifference[]): { above: string[]; below: string[] } {
  const above: string[] = [];
  const below: string[] = [];
  for (const { a, b, difference, separated } of pairs) {
    if (!separated || difference === null) continue;
    if (a === name) (difference > 0 ? below : above).push(b);
    if (b === name) (difference > 0 ? above : below).push(a);
  }
  return { above, below };
}

export function rankAmong(name: string, ranked: Set<string>, pairs: readonly NamedDifference[]): Rank {
  const { above, below } = separatedFrom(name, pairs);
  const count = (names: string[]): number => names.filter((other) => ranked.has(other)).length;
  return { best: 1 + count(above), worst: ranked.size - count(below) };
}

/** Highest first, those without a score last, and equal scores in the order given. */
export function byScore<Item>(items: readonly Item[], scoreOf: (item: Item) => number | null | undefined): Item[] {
  return items.toSorted((x, y) => {
    const gap = (scoreOf(y) ?? -1) - (scoreOf(x) ?? -1);
    return Math.abs(gap) < ROUNDING ? 0 : gap;
  });
}

/** The pair of these two, in whichever order it holds them. */
export function findPair<Item extends NamedDifference>(pairs: readonly Item[], x: string, y: string): Item | undefined {
  return pairs.find(({ a, b }) => (a === x && b === y) || (a === y && b === x));
}
