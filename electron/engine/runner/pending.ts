import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { mendableCauses } from '#shared/causes';
import { groupBy } from '#shared/collections';
import { runsOf } from '#shared/qualification/rules';
import type { Suite, Task } from '#shared/suite';
import { decide } from '../qualification/judge.ts';
import { readEvidence } from '../qualification/read-evidence.ts';
import type { Store } from '../store/store.ts';
import { listCases, readSuite } from '../store/suites.ts';
import { recordedTrials } from '../store/trials.ts';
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
  const settled = recordedTrials(store, contestant.id).filter(
    ({ outcome, cause }) => outcome !== 'unmeasured' || (isCommitted(contestant) && !mendableCauses.has(cause)),
  );
  const done = new Set(settled.map(({ caseId, run }) => `${caseId}.${run}`));
  const everyRun = Array.from({ length: bakeoff.settings.runs }, (_unused, index) => index + 1);
  return [...groupBy(listCases(store, bakeoff.id), ({ suiteId }) => suiteId)].flatMap(([suiteId, rows]) => {
    const stored = readSuite(store, suiteId);
    const cases = rows.flatMap(({ id, name, suite }) => {
      const task = stored?.tasks.get(name);
      const runs = everyRun.filter((run) => run <= runsOf(bakeoff.settings, suite) && !done.has(`${id}.${run}`));
      return task && runs.length > 0 ? [{ caseId: id, task, runs }] : [];
    });
    if (!stored || cases.length === 0) return [];
    const prefixOf = ({ task }: PendingCase): string | undefined =>
      'tools' in task && 'tools' in stored.suite && task.tools !== stored.suite.tools
        ? JSON.stringify([task.system, task.tools])
        : task.system;
    return [{ suite: stored.suite, cases: [...groupBy(cases, prefixOf).values()].flat() }];
  });
}

export function countPending(suites: readonly PendingSuite[]): number {
  return suites.flatMap(({ cases }) => cases).reduce((sum, { runs }) => sum + runs.length, 0);
}
