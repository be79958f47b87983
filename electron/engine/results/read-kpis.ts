import { groupBy, sumBy } from '#shared/collections';
import { kpiParts } from '#shared/kpis';
import type { KpiStanding } from '#shared/results/kpis';
import { estimateKpi } from '#shared/statistics/kpi-estimate';
import type { OutcomeTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';

const COUNTS = ['calls', 'wasted', 'redundant', 'recoveries', 'isHardStop', 'cpuMs'] as const;
const AVERAGED = ['score', 'difficulty', ...kpiParts] as const;

/** One contestant's trials of one scenario. */
type Row = Record<
  (typeof COUNTS | typeof AVERAGED)[number] | 'caseId' | 'trials' | 'falseDone' | 'steps' | 'outputTokens' | 'totalMs',
  number
> & { name: string; peakMemoryMiB: number | null };

const QUERY = `SELECT name, case_id AS caseId, count(*) AS trials, total(cause = 'false-done') AS falseDone,
    total(steps) AS steps, total(output_tokens) AS outputTokens, total(total_ms) AS totalMs,
    max(kpis ->> 'peakMemoryMiB') AS peakMemoryMiB,
    ${AVERAGED.map((field) => `avg(kpis ->> '${field}') AS ${field}`).join(', ')},
    ${COUNTS.map((field) => `total(kpis ->> '${field}') AS ${field}`).join(', ')}
  FROM contestants CROSS JOIN trials INDEXED BY trials_with_kpis ON contestant_id = contestants.id
  WHERE bakeoff_id = ? AND kpis IS NOT NULL AND replaced = 0 GROUP BY contestants.id, case_id`;

/** Best first, over the table's cases. A contestant with no measured agent trial is left out. No trace is read. */
export function readKpis(store: Store, bakeoffId: string, { cases }: OutcomeTable): KpiStanding[] {
  const groups = new Map(cases.map(({ id, group }) => [id, group]));
  const rows = store
    .sql<Row>(QUERY)
    .all(bakeoffId)
    .filter(({ caseId }) => groups.has(caseId));
  const standings = [...groupBy(rows, ({ name }) => name)].map(([name, own]): KpiStanding => {
    const { score, low, high } = estimateKpi(own.map((row) => ({ ...row, group: groups.get(row.caseId) ?? null })));
    const total = (field: Exclude<keyof Row, 'name'>): number => sumBy(own, (row) => row[field] ?? 0);
    const weighted = (field: keyof Row & (typeof AVERAGED)[number]): number =>
      sumBy(own, (row) => row[field] * row.difficulty) / total('difficulty');
    const peaks = own.flatMap(({ peakMemoryMiB }) => peakMemoryMiB ?? []);
    return {
      name,
      score: 1000 * (score ?? 0),
      low: 1000 * (low ?? 0),
      high: 1000 * (high ?? 1),
      correctness: weighted('correctness'),
      efficiency: weighted('efficiency'),
      robustness: weighted('robustness'),
      adherence: weighted('adherence'),
      scenarios: own.length,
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
      peakMemoryMiB: peaks.length > 0 ? peaks.reduce((most, peak) => Math.max(most, peak)) : null,
    };
  });
  return standings.sort((a, b) => b.score - a.score);
}
