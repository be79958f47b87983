import type { Bakeoff } from '#shared/bakeoff';
import { type Cause, type Outcome, outcomeSchema } from '#shared/causes';
import type { ScoreTable } from '#shared/statistics/standings';
import type { Store } from './store.ts';
import { type CaseRow, listCases, listSuites } from './suites.ts';
import { perBakeoff, TrialMirror } from './trial-mirror.ts';

type TableTrial = ScoreTable['trials'][number] & { cause: Cause | null };

export interface OutcomeTable extends ScoreTable {
  cases: CaseRow[];
  trials: readonly TableTrial[];
}

type Row = [caseId: number, run: number, outcome: Outcome, cause: Cause | null];

const readers = perBakeoff<() => OutcomeTable>();

/** A bakeoff's outcomes as the statistics take them: the same object until they change. No trace is read. */
export function readScoreTable(store: Store, bakeoff: Bakeoff): OutcomeTable {
  return store.read(() => {
    const stamp = JSON.stringify([
      listSuites(store, bakeoff.id),
      bakeoff.contestants.map(({ id, name }) => [id, name]),
    ]);
    return readers(store, bakeoff.id, stamp, () => tableReader(store, bakeoff))();
  });
}

/** `leftOut` holds case ids. */
export function withoutCases(table: OutcomeTable, leftOut: ReadonlySet<number>): OutcomeTable {
  if (leftOut.size === 0) return table;
  let kept = 0;
  const places = table.cases.map(({ id }) => (leftOut.has(id) ? -1 : kept++));
  return {
    contestants: table.contestants,
    cases: table.cases.filter(({ id }) => !leftOut.has(id)),
    trials: table.trials
      .map((trial) => ({ ...trial, case: places[trial.case] ?? -1 }))
      .filter((each) => each.case >= 0),
  };
}

function tableReader(store: Store, { id, contestants }: Bakeoff): () => OutcomeTable {
  const cases = listCases(store, id).map((row) => ({
    ...row,
    group: row.group === null ? null : `${row.suiteId}:${row.group}`,
  }));
  const caseIndex = new Map(cases.map((row, index) => [row.id, index]));
  const contestantIndex = new Map(contestants.map((contestant, index) => [contestant.id, index]));
  const mirror = new TrialMirror<TableTrial[], Row>(store, {
    columns: 'case_id, run, outcome, cause',
    start: () => [],
    add: (trials, [caseId, run, outcome, cause], contestantId) =>
      trials.push({
        contestant: contestantIndex.get(contestantId) ?? -1,
        case: caseIndex.get(caseId) ?? -1,
        run,
        // One string for each outcome, rather than one for each row, is smaller and quicker to compare.
        outcome: outcomeSchema.enum[outcome],
        cause,
      }),
  });

  let latest: { version: number; table: OutcomeTable } | undefined;
  return () => {
    const lists = contestants.map((contestant) => mirror.of(contestant.id));
    if (latest?.version !== mirror.version) {
      const table = { contestants, cases, trials: new Array<TableTrial>().concat(...lists) };
      latest = { version: mirror.version, table };
    }
    return latest.table;
  };
}
