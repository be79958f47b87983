import erfc from '@stdlib/math-base-special-erfc';
import { DIFFERENCES, fit } from './interval.ts';
import { StrataBuilder, type Stratum, type Weights } from './strata.ts';
import type { Layout, Tally } from './table.ts';

export const SIGNIFICANCE = 0.05;

/** The first contestant minus the second. The numbers are null where the two share no measured case. */
export interface Difference {
  difference: number | null;
  /** The 95% interval, before any correction for other comparisons. */
  low: number | null;
  high: number | null;
  p: number | null;
  pAdjusted: number | null;
  separated: boolean;
}

export interface Overlap {
  strata: Stratum[];
  sharedCases: number;
  /** One of the two has a measured case that the other lacks, which the comparison leaves out. */
  differentCases: boolean;
}

/** Per-case differences over the cases measured for both. */
export function overlap(layout: Layout, a: Tally, b: Tally, weights: Weights): Overlap {
  const builder = new StrataBuilder(weights);
  let sharedCases = 0;
  let differentCases = false;
  for (const place of layout.places) {
    const trialsA = a.measured[place.case] ?? 0;
    const trialsB = b.measured[place.case] ?? 0;
    if (trialsA === 0 || trialsB === 0) {
      differentCases ||= trialsA !== trialsB;
      continue;
    }
    const scoreA = (a.passed[place.case] ?? 0) / trialsA;
    const scoreB = (b.passed[place.case] ?? 0) / trialsB;
    builder.add(
      place,
      scoreA - scoreB,
      Math.min(trialsA, trialsB),
      noiseOf(scoreA, trialsA) + noiseOf(scoreB, trialsB),
    );
    sharedCases++;
  }
  return { strata: builder.finish(), sharedCases, differentCases };
}

function noiseOf(score: number, trials: number): number {
  return trials > 1 ? (score * (1 - score)) / (trials - 1) : 0;
}

export function twoSidedP(z: number): number {
  return erfc(Math.abs(z) / Math.SQRT2);
}

/** A comparison on its own; `correctTogether` adjusts it for the rest of its family. */
export function testDifference(strata: Stratum[]): Difference {
  const fitted = fit(strata, DIFFERENCES);
  if (!fitted) return { difference: null, low: null, high: null, p: null, pAdjusted: null, separated: false };
  const { score, low, high, centre, standardError } = fitted;
  const p = twoSidedP(centre / standardError);
  // Tiny domains can pull the centre and the score to opposite sides of zero, which separates nobody.
  return { difference: score, low, high, p, pAdjusted: p, separated: p < SIGNIFICANCE && (low > 0 || high < 0) };
}

/** Applies Holm's correction to the family, in place. */
export function correctTogether(family: readonly Difference[]): void {
  const tested = family.flatMap((test) => (test.p === null ? [] : [{ test, p: test.p }])).sort((x, y) => x.p - y.p);
  let adjusted = 0;
  for (const [index, { test, p }] of tested.entries()) {
    adjusted = Math.min(1, Math.max(adjusted, p * (tested.length - index)));
    test.pAdjusted = adjusted;
    test.separated &&= adjusted < SIGNIFICANCE;
  }
}
