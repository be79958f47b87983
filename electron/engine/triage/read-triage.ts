import type { Bakeoff } from '#shared/bakeoff';
import type { Triage } from '#shared/results/clean-view';
import type { Weighting } from '#shared/statistics/standings';
import { readResults } from '../results/read-results.ts';
import type { Store } from '../store/store.ts';
import { listCases } from '../store/suites.ts';
import { countFailuresByOwner, harnessAffectedCases } from '../store/tags.ts';

export function readTriage(store: Store, bakeoff: Bakeoff, weighting?: Weighting): Triage {
  const names = new Map(bakeoff.contestants.map(({ id, name }) => [id, name]));
  const owners = countFailuresByOwner(store, bakeoff.id).map(({ contestantId, ...count }) => ({
    contestant: names.get(contestantId) ?? '',
    ...count,
  }));
  const leaveOut = harnessAffectedCases(store, bakeoff.id);
  if (leaveOut.size === 0) return { owners, clean: null };
  const cases = listCases(store, bakeoff.id);
  const leftOut = cases.filter(({ id }) => leaveOut.has(id)).map(({ suite, name }) => ({ suite, case: name }));
  return {
    owners,
    clean: { standings: readResults(store, bakeoff, { leaveOut, weighting }), leftOut, cases: cases.length },
  };
}
