import type { Bakeoff } from '#shared/bakeoff';
import type { ScoreTable } from '#shared/statistics/standings';
import type { Store } from './store.ts';
import { listCases } from './suites.ts';
import { recordedTrials } from './trials.ts';

/** A bakeoff's outcomes as the statistics take them. No trace is read. */
export function readScoreTable(store: Store, bakeoff: Bakeoff): ScoreTable {
  return store.read(() => {
    const cases = listCases(store, bakeoff.id);
    const indexOf = new Map(cases.map(({ id }, index) => [id, index]));
    return {
      contestants: bakeoff.contestants,
      cases: cases.map(({ domain, suiteId, group }) => ({
        domain,
        group: group === null ? null : `${suiteId}:${group}`,
      })),
      trials: bakeoff.contestants.flatMap(({ id }, contestant) =>
        recordedTrials(store, id).map(({ caseId, run, outcome }) => ({
          contestant,
          case: indexOf.get(caseId) ?? -1,
          run,
          outcome,
        })),
      ),
    };
  });
}
