import { mean, variance } from 'simple-statistics';
import type { Bakeoff } from '#shared/bakeoff';
import { type CaseGrid, GRID_PAGE, GRID_RUNS, type GridQuery } from '#shared/results/case-grid';
import { tallyTrials } from '#shared/statistics/table';
import type { TableTrial } from '#shared/statistics/trial-list';
import { readScoreTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';

/** Of the contestants' scores on a case. Lowest comes first. */
const SORT_KEYS: Record<GridQuery['order'], (scores: number[]) => number> = {
  'most disputed': (scores) => -variance(scores),
  'most failed': mean,
  'suite order': () => 0,
};

/** One page of cases with their outcomes. A page past the end gives the last. */
export function readCaseGrid(store: Store, bakeoff: Bakeoff, { order, domain, page }: GridQuery): CaseGrid {
  const table = readScoreTable(store, bakeoff);
  const tallies = tallyTrials(table);
  const ordered = table.cases
    .flatMap((row, index) => {
      if (domain !== undefined && row.domain !== domain) return [];
      const scores = tallies.map(({ passed, measured }) => (passed[index] ?? 0) / (measured[index] ?? 0));
      const known = scores.filter(Number.isFinite);
      return [{ row, index, key: SORT_KEYS[order](known.length > 0 ? known : [1]) }];
    })
    .sort((x, y) => x.key - y.key);

  const offset = GRID_PAGE * Math.max(0, Math.min(page, Math.ceil(ordered.length / GRID_PAGE) - 1));
  const shown = ordered.slice(offset, offset + GRID_PAGE);
  const trialsOf = new Map(shown.map(({ index }): [number, TableTrial[]] => [index, []]));
  table.trials.forEach((trial) => trial.run <= GRID_RUNS && trialsOf.get(trial.case)?.push(trial));

  const rows = shown.map(({ row, index }) => {
    const trials = (trialsOf.get(index) ?? []).sort((x, y) => x.run - y.run);
    const outcomes = table.contestants.map((_, place) =>
      trials.filter(({ contestant }) => contestant === place).map(({ outcome }) => outcome),
    );
    return { suite: row.suite, domain: row.domain, case: row.name, outcomes };
  });
  return { total: ordered.length, offset, rows };
}
