import type { Bakeoff } from '#shared/bakeoff';
import type { Triage } from '#shared/results/clean-view';
import { standingsWithout } from '../results/read-results.ts';
import { readScoreTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import { countFailuresByOwner, harnessAffectedCases } from '../store/tags.ts';

export function readTriage(store: Store, bakeoff: Bakeoff, weighting = bakeoff.settings.weighting): Triage {
  const names = new Map(bakeoff.contestants.map(({ id, name }) => [id, name]));
  const owners = countFailuresByOwner(store, bakeoff.id).map(({ contestantId, ...count }) => ({
    contestant: names.get(contestantId) ?? '',
    ...count,
  }));
  const leaveOut = harnessAffectedCases(store, bakeoff.id);
  if (leaveOut.size === 0) return { owners, clean: null };
  const table = readScoreTable(store, bakeoff);
  const leftOut = table.cases.filter(({ id }) => leaveOut.has(id)).map(({ suite, name }) => ({ suite, case: name }));
  return {
    owners,
    clean: { standings: standingsWithout(table, leaveOut, weighting), leftOut, cases: table.cases.length },
  };
}
