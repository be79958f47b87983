import { sumBy } from '../collections.ts';
import { squaresAbout, type Stratum } from './strata.ts';

/** A score from 0 to 1 with its 95% interval. All three are null where nothing was measured. */
export type Estimate = { score: number; low: number; high: number } | { score: null; low: null; high: null };

/** The made-up cases score `floor` and 1. Each weighs `prior`, shared among the domains as the weight is. */
interface Scale {
  floor: number;
  prior: number;
}

const SCORES: Scale = { floor: 0, prior: 2 };
export const DIFFERENCES: Scale = { floor: -1, prior: 1 };

/** The 97.5th percentile of the normal distribution. */
export const Z_95 = 1.959963984540054;

export interface Fit {
  score: number;
  low: number;
  high: number;
  centre: number;
  standardError: number;
}

export function meanOf(strata: Stratum[]): number | null {
  const total = sumBy(strata, ({ weight }) => weight);
  return total > 0 ? sumBy(strata, ({ weight, ax, a }) => weight * (ax / a)) / total : null;
}

/** Price and Bonett's adjusted Wald interval for a weighted mean of domains. */
export function fit(strata: Stratum[], { floor, prior }: Scale): Fit | null {
  const score = meanOf(strata);
  if (score === null) return null;
  const total = sumBy(strata, ({ weight }) => weight);
  let centre = 0;
  let variance = 0;
  for (const stratum of strata) {
    const { weight, units, a, ax } = stratum;
    const share = weight / total;
    const madeUp = prior * share;
    const n = units + 2 * madeUp;
    // Real units are rescaled to weigh 1 on average, so that trials never pose as cases.
    const rescale = units / a;
    const mean = (rescale * ax + madeUp * (floor + 1)) / n;
    const squares = rescale ** 2 * squaresAbout(stratum, mean) + madeUp * ((floor - mean) ** 2 + (1 - mean) ** 2);
    centre += share * mean;
    variance += (share / n) ** 2 * squares;
  }
  const standardError = Math.sqrt(variance);
  const low = Math.max(floor, Math.min(score, centre - Z_95 * standardError));
  const high = Math.min(1, Math.max(score, centre + Z_95 * standardError));
  return { score, low, high, centre, standardError };
}

export function estimateScore(strata: Stratum[]): Estimate {
  const fitted = fit(strata, SCORES);
  return fitted ? { score: fitted.score, low: fitted.low, high: fitted.high } : { score: null, low: null, high: null };
}

/** The interval for `hits` out of `count` independent cases. */
export function estimateShare(hits: number, count: number): Estimate {
  const sums = { a: count, aa: count, ax: hits, aax: hits, aaxx: hits, noise: 0 };
  return estimateScore(count > 0 ? [{ domain: 0, weight: 1, cases: count, units: count, ...sums }] : []);
}
