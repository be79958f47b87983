import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { mendableCauses } from '#shared/causes';
import { groupBy } from '#shared/collections';
import { runsOf } from '#shared/qualification/rules';
import type { Suite, Task } from '#shared/suite';
import { decide } from '../qualification/judge.ts';
import { readEvidence } from '../qualification/read-evidence.ts';
import { readPieces } from '../store/packed-trials.ts';
import type { Store } from '../store/store.ts';
import { listCases, readSuite } from '../store/suites.ts';
import { isCommitted } from './identity.ts';

/** The runs of one case that a contestant still owes. */
export interface PendingCase {
  caseId: number;
  task: Task;
  runs: number[];
}

export interface PendingSuite {
  suite: Suite;
  cases: PendingCase[];
}

/**
 * What is left to run, in the order that keeps a server's prompt cache warm: suite, shared prefix, case, repeats.
 * An unmeasured trial is owed again where another try could go differently.
 */
export function pendingWork(store: Store, bakeoff: Bakeoff, contestant: Contestant): PendingSuite[] {
  if (!contestant.entry) return [];
  if (bakeoff.settings.qualification && decide(readEvidence(store, bakeoff, contestant)).status !== 'unfinished')
    return [];
  const done = settledRuns(store, contestant);
  const everyRun = Array.from({ length: bakeoff.settings.runs }, (_unused, index) => index + 1);
  return [...groupBy(listCases(store, bakeoff.id), ({ suiteId }) => suiteId)].flatMap(([suiteId, rows]) => {
    const owed = rows.flatMap(({ id, name, suite }) => {
      const [settled, wanted] = [done.get(id), runsOf(bakeoff.settings, suite)];
      const runs = everyRun.filter((run) => run <= wanted && !settled?.has(run));
      return runs.length > 0 ? { id, name, runs } : [];
    });
    const stored = owed.length > 0 ? readSuite(store, suiteId) : null;
    const cases = owed.flatMap(({ id, name, runs }) => {
      const task = stored?.tasks.get(name);
      return task ? { caseId: id, task, runs } : [];
    });
    if (!stored || cases.length === 0) return [];
    const prefixOf = ({ task }: PendingCase): string | undefined =>
      'tools' in task && 'tools' in stored.suite && task.tools !== stored.suite.tools
        ? JSON.stringify([task.system, task.tools])
        : task.system;
    return [{ suite: stored.suite, cases: [...groupBy(cases, prefixOf).values()].flat() }];
  });
}

/** By case id. */
function settledRuns(store: Store, contestant: Contestant): Map<number, Set<number>> {
  const settled = new Map<number, Set<number>>();
  store.read(() => {
    for (const { caseIds, runs, judged, judgements } of readPieces(store, [contestant.id])) {
      const settles = judgements.map(
        ([outcome, cause]) => outcome !== 'unmeasured' || (isCommitted(contestant) && !mendableCauses.has(cause)),
      );
      caseIds.forEach((caseId, trial) => {
        if (settles[judged[trial] ?? 0])
          settled.set(caseId, (settled.get(caseId) ?? new Set<number>()).add(runs[trial] ?? 0));
      });
    }
  });
  return settled;
}

export function countPending(suites: readonly PendingSuite[]): number {
  return suites.flatMap(({ cases }) => cases).reduce((sum, { runs }) => sum + runs.length, 0);
}
