import { sumBy } from '../collections.ts';
import { measureConsistency, type Consistency } from './consistency.ts';
import { estimateScore, meanOf, type Estimate } from './interval.ts';
import { spreadOf, type Range, type RunEvidence } from './runs.ts';
import { alone, byDomain, StrataBuilder, type Stratum, type Weights } from './strata.ts';
import type { Layout, Tally } from './table.ts';

export type DomainScore = Estimate & {
  /** One for each of the standings' `runNumbers`. */
  runs: (number | null)[];
  stdev: number | null;
  range: Range | null;
  /** Cases with a measured trial. */
  cases: number;
};

export interface Scores {
  /** The score under the chosen weighting. */
  headline: Estimate;
  equalWeighted: Estimate;
  pooled: Estimate;
  /** Equal-weighted, one for each of `runNumbers`; null until the run reaches all of the contestant's domains. */
  runs: (number | null)[];
  /** For each of `runNumbers`, whether the run tried every case that the contestant has tried. */
  runsComplete: boolean[];
  runStdev: number | null;
  /** Trial counts. */
  passed: number;
  measured: number;
  unmeasured: number;
  /** The headline had every unmeasured trial failed, or passed. Its width is the weight that they carry. */
  unmeasuredRange: Range | null;
  /** Has every domain of the bakeoff. */
  domains: Record<string, DomainScore>;
  consistency: Consistency;
}

export function scoreContestant(layout: Layout, tally: Tally, runs: RunEvidence[], weights: Weights): Scores {
  const equal = stratify(layout, tally, 'equal');
  const pooled = stratify(layout, tally, 'pooled');
  const headline = weights === 'equal' ? equal : stratify(layout, tally, weights);
  const unmeasured = total(tally.unmeasured);
  const [low, high] = [0, 1].map((assumed) =>
    meanOf(unmeasured > 0 ? stratify(layout, assume(tally, assumed), weights) : headline),
  );
  const triedCases = sumBy(layout.places, (place) =>
    tally.measured[place.case] || tally.unmeasured[place.case] ? 1 : 0,
  );
  const runScores = runs.map(({ strata }) => (strata.length === equal.length ? meanOf(strata) : null));
  return {
    headline: estimateScore(headline),
    equalWeighted: estimateScore(equal),
    pooled: estimateScore(pooled),
    runs: runScores,
    runsComplete: runs.map(({ trials }) => trials > 0 && trials >= triedCases),
    runStdev: spreadOf(runScores).stdev,
    passed: total(tally.passed),
    measured: total(tally.measured),
    unmeasured,
    unmeasuredRange: typeof low === 'number' && typeof high === 'number' ? { low, high } : null,
    domains: scoreDomains(layout, equal, runs),
    consistency: measureConsistency(layout, tally, weights),
  };
}

export function stratify(layout: Layout, tally: Tally, weights: Weights): Stratum[] {
  const builder = new StrataBuilder(weights);
  for (const place of layout.places) {
    const trials = tally.measured[place.case] ?? 0;
    if (trials > 0) builder.add(place, (tally.passed[place.case] ?? 0) / trials, trials);
  }
  return builder.finish();
}

function scoreDomains(layout: Layout, strata: Stratum[], runs: RunEvidence[]): Record<string, DomainScore> {
  const whole = byDomain(strata);
  const eachRun = runs.map((run) => byDomain(run.strata));
  return Object.fromEntries(
    layout.domains.map(({ name }, domain) => {
      const stratum = whole.get(domain);
      const scores = eachRun.map((run) => run.get(domain)).map((part) => (part ? part.ax / part.a : null));
      const estimate = estimateScore(stratum ? alone(stratum) : []);
      return [name, { ...estimate, runs: scores, ...spreadOf(scores), cases: stratum?.cases ?? 0 }];
    }),
  );
}

/** The tally as it would be had every unmeasured trial scored `assumed`. */
function assume({ passed, measured, unmeasured }: Tally, assumed: number): Tally {
  return {
    passed: passed.map((count, index) => count + assumed * (unmeasured[index] ?? 0)),
    measured: measured.map((count, index) => count + (unmeasured[index] ?? 0)),
    unmeasured: new Uint32Array(unmeasured.length),
  };
}

function total(counts: Uint32Array): number {
  return counts.reduce((sum, count) => sum + count, 0);
}
