import { mean, median } from 'simple-statistics';
import { formatCount, plural } from '../format.ts';
import { overlap, SIGNIFICANCE, twoSidedP } from './difference.ts';
import { DIFFERENCES, fit, type Fit } from './interval.ts';
import { findPair } from './ranks.ts';
import type { Standings } from './standings.ts';
import { resolveWeights, squaresAbout, type Stratum } from './strata.ts';
import { layOut, tallyPair, type ScoreTable } from './table.ts';
import { formatPoints } from './wording.ts';

/** The 80th percentile of the normal distribution: estimates aim to settle four ties in five. */
const Z_POWER = 0.8416212335729143;
const MOST_CASES = 100_000;
const MOST_RUNS = 1000;

export interface Settlement {
  difference: number;
  /** New cases, spread over the domains as the present ones are. Null when the gap is too small to settle. */
  moreCases: number | null;
  /** `unknown` until most cases have been repeated, because only repeats show how much is run-to-run noise. */
  moreRuns: number | 'cannot' | 'unknown';
  sentence: string;
}

/** What would separate a tied pair, if its true gap is the one seen. Null if it is separated or shares no case. */
export function whatWouldSettle(table: ScoreTable, standings: Standings, a: string, b: string): Settlement | null {
  const pair = findPair(standings.pairs, a, b);
  if (!pair || pair.separated) return null;
  const layout = layOut(table.cases);
  const [tallyA, tallyB] = tallyPair(table, a, b);
  const { strata, sharedCases } = overlap(layout, tallyA, tallyB, resolveWeights(standings.weighting, layout));
  const now = fit(strata, DIFFERENCES);
  if (!now) return null;

  // Holm's bar for the next pair to separate.
  const bar = SIGNIFICANCE / standings.pairs.filter(({ p, separated }) => p !== null && !separated).length;
  const settles = (then: Fit, drift: number): boolean => {
    const margin = Math.sign(now.score) * then.centre - Z_POWER * drift;
    return margin > 0 && twoSidedP(margin / then.standardError) < bar;
  };
  const project = (change: (stratum: Stratum) => Stratum): Fit => fit(strata.map(change), DIFFERENCES) ?? now;

  const moreCases = smallest(MOST_CASES, (more) => {
    const growth = 1 + more / sharedCases;
    const then = project((stratum) => withMoreCases(stratum, growth));
    return settles(then, then.standardError * Math.sqrt(1 - 1 / growth));
  });

  const repeats = layout.places
    .map((place) => Math.min(tallyA.measured[place.case] ?? 0, tallyB.measured[place.case] ?? 0))
    .filter((trials) => trials > 0);
  const noiseless = project((stratum) => withMoreRuns(stratum, Infinity));
  const noise = Math.max(0, now.standardError ** 2 - noiseless.standardError ** 2);
  const runs = mean(repeats);
  const enoughRuns = smallest(MOST_RUNS, (more) => {
    const growth = 1 + more / runs;
    return settles(
      project((stratum) => withMoreRuns(stratum, growth)),
      Math.sqrt(noise * (growth - 1)) / growth,
    );
  });
  const moreRuns = median(repeats) < 2 ? 'unknown' : (enoughRuns ?? 'cannot');

  const estimate = { difference: now.score, moreCases: moreCases && roundUp(moreCases), moreRuns } as const;
  return { ...estimate, sentence: describe(a, b, estimate) };
}

function withMoreCases(stratum: Stratum, growth: number): Stratum {
  const grown = { ...stratum };
  for (const sum of ['units', 'a', 'ax', 'aa', 'aax', 'aaxx'] as const) grown[sum] *= growth;
  return grown;
}

/** Repeats shrink the noise within cases and leave the spread between cases as it is. */
function withMoreRuns(stratum: Stratum, growth: number): Stratum {
  const noise = Math.min(stratum.noise * (1 - 1 / stratum.units), squaresAbout(stratum, stratum.ax / stratum.a));
  return { ...stratum, aaxx: stratum.aaxx - noise * (1 - 1 / growth) };
}

/** The least whole number from 1 to `limit` that is enough, by bisection. */
function smallest(limit: number, isEnough: (amount: number) => boolean): number | null {
  if (!isEnough(limit)) return null;
  let [tooFew, enough] = [0, limit];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** To two significant digits, since the estimate is rough. */
function roundUp(count: number): number {
  const step = 10 ** Math.max(0, String(count).length - 2);
  return Math.ceil(count / step) * step;
}

function describe(a: string, b: string, { difference, moreCases, moreRuns }: Omit<Settlement, 'sentence'>): string {
  if (moreCases === null && typeof moreRuns !== 'number') {
    return `A gap as small as the one between ${a} and ${b} would take over ${formatCount(MOST_CASES)} more cases to settle, though the true gap may be larger.`;
  }
  const ways = [
    ...(moreCases === null ? [] : [plural(moreCases, 'more case')]),
    ...(typeof moreRuns === 'number' ? [plural(moreRuns, 'more run')] : []),
  ];
  const gap = `If the ${formatPoints(Math.abs(difference))}-point gap between ${a} and ${b} is real`;
  const advice = `${gap}, about ${ways.join(' or ')} would probably settle it`;
  if (moreRuns === 'cannot') return `${advice}; more runs of the same cases cannot.`;
  return moreRuns === 'unknown' ? `${advice}; a second run would show whether more runs can.` : `${advice}.`;
}
