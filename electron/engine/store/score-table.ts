import { type Bakeoff, trialCount } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import type { ScoreTable } from '#shared/statistics/standings';
import { CompactTrials } from '#shared/statistics/trial-list';
import { listContestants } from './contestants.ts';
import { readPieces } from './packed-trials.ts';
import { recent, trialsStamp } from './recent.ts';
import type { Store } from './store.ts';
import { type CaseRow, listCases, listSuites } from './suites.ts';

export interface OutcomeTable extends ScoreTable {
  cases: CaseRow[];
  trials: CompactTrials;
}

// A comparison across bakeoffs needs two.
const caseLists = recent<CaseRow[]>(2);
const tables = recent<OutcomeTable>(2);

/** A bakeoff's outcomes as the statistics take them: the same object until they change. No trace is read. */
export function readScoreTable(store: Store, { id, contestants }: Bakeoff): OutcomeTable {
  return store.read(() => {
    const suites = JSON.stringify(listSuites(store, id));
    const stamp = suites + JSON.stringify(contestants.map((each) => [each.id, each.name, trialsStamp(store, each.id)]));
    return tables(store, id, stamp, () => {
      const cases = caseLists(store, id, suites, () =>
        listCases(store, id).map((row) =>
          row.group === null ? row : { ...row, group: `${row.suiteId}:${row.group}` },
        ),
      );
      const trials = new CompactTrials(sumBy(listContestants(store, id), trialCount));
      const ids = contestants.map((each) => each.id);
      const indexOf = indexer(cases);
      for (const { contestantId, caseIds, runs, judged, judgements } of readPieces(store, ids)) {
        const contestant = ids.indexOf(contestantId);
        const codes = judgements.map(([outcome, cause]) => trials.codeOf(outcome, cause));
        for (let trial = 0; trial < caseIds.length; trial++) {
          const index = indexOf(caseIds[trial] ?? -1);
          if (index >= 0) trials.add(contestant, index, runs[trial] ?? 0, codes[judged[trial] ?? 0] ?? 0);
        }
      }
      return { contestants, cases, trials };
    });
  });
}

/** `leftOut` holds case ids. */
export function withoutCases(table: OutcomeTable, leftOut: ReadonlySet<number>): OutcomeTable {
  const cases = table.cases.filter(({ id }) => !leftOut.has(id));
  const trials = new CompactTrials(table.trials.length);
  copyTrials(table, trials, cases, (contestant) => contestant);
  return { contestants: table.contestants, cases, trials };
}

/** Adds a table's trials of `cases` to `into`, numbered for those cases. A contestant with no new place is left out. */
export function copyTrials(
  from: OutcomeTable,
  into: CompactTrials,
  cases: readonly CaseRow[],
  placeOf: (contestant: number) => number | undefined,
): void {
  const indexOf = indexer(cases);
  const indexes = from.cases.map(({ id }) => indexOf(id));
  from.trials.forEach((trial) => {
    const place = placeOf(trial.contestant);
    const index = indexes[trial.case] ?? -1;
    if (place !== undefined && index >= 0) into.add(place, index, trial.run, into.codeOf(trial.outcome, trial.cause));
  });
}

/** Finds a case's index from its id, or -1. Ids are dense, and an array is several times quicker than a map. */
export function indexer(cases: readonly CaseRow[]): (id: number) => number {
  const indexes = new Int32Array(cases.reduce((most, { id }) => Math.max(most, id), 0) + 1).fill(-1);
  cases.forEach(({ id }, index) => (indexes[id] = index));
  return (id) => indexes[id] ?? -1;
}
