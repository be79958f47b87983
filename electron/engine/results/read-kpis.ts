import { sumBy } from '#shared/collections';
import type { KpiStanding } from '#shared/results/kpis';
import { estimateKpi } from '#shared/statistics/kpi-estimate';
import { listContestants } from '../store/contestants.ts';
import { type KpiMeasure, kpiMeasures, readPieces } from '../store/packed-trials.ts';
import { indexer } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import type { CaseRow } from '../store/suites.ts';

/** One contestant's agent trials, by the index of their case. */
interface Sums {
  trials: Uint32Array;
  /** For each of `kpiMeasures`. */
  totals: Float64Array[];
  peakMemoryMiB: number | null;
}

const PEAK = kpiMeasures.indexOf('peakMemoryMiB');

/** Best first, over `cases`. A contestant with no measured agent trial is left out. No trace is read. */
export function readKpis(store: Store, bakeoffId: string, cases: readonly CaseRow[]): KpiStanding[] {
  const standings = store.read(() =>
    listContestants(store, bakeoffId).flatMap(({ id, name }) => {
      const sums = sumByCase(store, id, cases);
      return sums ? { name, ...standingOf(sums, cases) } : [];
    }),
  );
  return standings.sort((a, b) => b.score - a.score);
}

function sumByCase(store: Store, contestantId: number, cases: readonly CaseRow[]): Sums | null {
  let indexOf: ((id: number) => number) | undefined;
  let sums: Sums | null = null;
  for (const { caseIds, measures } of readPieces(store, [contestantId], 'kpis')) {
    indexOf ??= indexer(cases);
    for (let trial = 0; trial < caseIds.length; trial++) {
      const index = indexOf(caseIds[trial] ?? -1);
      if (index < 0) continue;
      sums ??= {
        trials: new Uint32Array(cases.length),
        totals: kpiMeasures.map(() => new Float64Array(cases.length)),
        peakMemoryMiB: null,
      };
      sums.trials[index] = (sums.trials[index] ?? 0) + 1;
      for (let measure = 0; measure < kpiMeasures.length; measure++) {
        const [totals, value] = [sums.totals[measure], measures[measure * caseIds.length + trial] ?? NaN];
        if (!totals || Number.isNaN(value)) continue;
        totals[index] = (totals[index] ?? 0) + value;
        if (measure === PEAK) sums.peakMemoryMiB = Math.max(sums.peakMemoryMiB ?? 0, value);
      }
    }
  }
  return sums;
}

function standingOf({ trials, totals, peakMemoryMiB }: Sums, cases: readonly CaseRow[]): Omit<KpiStanding, 'name'> {
  const measured = [...cases.keys()].filter((index) => trials[index]);
  const totalIn = (measure: KpiMeasure, index: number): number => totals[kpiMeasures.indexOf(measure)]?.[index] ?? 0;
  const meanIn = (measure: KpiMeasure, index: number): number => totalIn(measure, index) / (trials[index] ?? 1);
  const total = (measure: KpiMeasure): number => sumBy(measured, (index) => totalIn(measure, index));
  const scenarios = measured.map((index) => ({
    index,
    score: meanIn('score', index),
    difficulty: meanIn('difficulty', index),
    group: cases[index]?.group ?? null,
  }));
  const weighted = (measure: KpiMeasure): number =>
    sumBy(scenarios, ({ index, difficulty }) => meanIn(measure, index) * difficulty) /
    sumBy(scenarios, ({ difficulty }) => difficulty);
  const { score, low, high } = estimateKpi(scenarios);
  return {
    score: 1000 * (score ?? 0),
    low: 1000 * (low ?? 0),
    high: 1000 * (high ?? 1),
    correctness: weighted('correctness'),
    efficiency: weighted('efficiency'),
    robustness: weighted('robustness'),
    adherence: weighted('adherence'),
    scenarios: scenarios.length,
    trials: sumBy(measured, (index) => trials[index] ?? 0),
    falseDone: total('falseDone'),
    hardStops: total('isHardStop'),
    recoveries: total('recoveries'),
    calls: total('calls'),
    wasted: total('wasted'),
    redundant: total('redundant'),
    steps: total('steps'),
    outputTokens: total('outputTokens') || null,
    totalMs: total('totalMs'),
    cpuMs: total('cpuMs') || null,
    peakMemoryMiB,
  };
}
