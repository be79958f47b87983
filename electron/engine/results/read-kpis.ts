import { sumBy } from '#shared/collections';
import type { KpiStanding } from '#shared/results/kpis';
import { estimateKpi } from '#shared/statistics/kpi-estimate';
import { listContestants } from '../store/contestants.ts';
import { type KpiMeasure, kpiMeasures, readPieces } from '../store/packed-trials.ts';
import { indexer } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import type { CaseRow } from '../store/suites.ts';

/** One contestant's agent trials: for each of `kpiMeasures`, the total by case index. Peak memory has its largest. */
type Totals = Float64Array[];

const PEAK = kpiMeasures.indexOf('peakMemoryMiB');

/** Best first, over `cases`. A contestant with no measured agent trial is left out. No trace is read. */
export function readKpis(store: Store, bakeoffId: string, cases: readonly CaseRow[]): KpiStanding[] {
  const standings = store.read(() =>
    listContestants(store, bakeoffId).flatMap(({ id, name }) => {
      const totals = totalsOf(store, id, cases);
      return totals.length > 0 ? { name, ...standingOf(totals, cases) } : [];
    }),
  );
  return standings.filter(({ trials }) => trials > 0).sort((a, b) => b.score - a.score);
}

function totalsOf(store: Store, contestantId: number, cases: readonly CaseRow[]): Totals {
  const pieces = [...readPieces(store, [contestantId], 'kpis')];
  if (pieces.length === 0) return [];
  const indexOf = indexer(cases);
  return kpiMeasures.map((_name, measure) => {
    const totals = new Float64Array(cases.length);
    for (const { caseIds, measures } of pieces) {
      caseIds.forEach((caseId, entry) => {
        const [index, value] = [indexOf(caseId), measures[measure * caseIds.length + entry] ?? 0];
        const before = totals[index];
        if (before !== undefined) totals[index] = measure === PEAK ? Math.max(before, value) : before + value;
      });
    }
    return totals;
  });
}

function standingOf(totals: Totals, cases: readonly CaseRow[]): Omit<KpiStanding, 'name'> {
  const totalIn = (measure: KpiMeasure, index: number): number => totals[kpiMeasures.indexOf(measure)]?.[index] ?? 0;
  const measured = [...cases.keys()].filter((index) => totalIn('trials', index) > 0);
  const meanIn = (measure: KpiMeasure, index: number): number => totalIn(measure, index) / totalIn('trials', index);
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
    trials: total('trials'),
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
    peakMemoryMiB: totals[PEAK]?.reduce((most, peak) => Math.max(most, peak)) || null,
  };
}
