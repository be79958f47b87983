import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Bakeoff } from '#shared/bakeoff';
import { canonicalJson } from '#shared/json';
import type { RescoreReport } from '#shared/rescore';
import { type Task, tasksOf } from '#shared/suite';
import { OperationError } from '../errors.ts';
import { claimBakeoff } from '../runner/run-bakeoff.ts';
import { readBakeoff, recordState } from '../store/bakeoffs.ts';
import { packMissing } from '../store/packed-trials.ts';
import {
  Amendments,
  enteredCases,
  forgetSignatures,
  retireCase,
  type ScoredTrial,
  trialsOfCase,
} from '../store/rescoring.ts';
import { ignoreFullDisk } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';
import { listSuites, readSuite, saveSuite } from '../store/suites.ts';
import { readTrace } from '../store/traces.ts';
import { requireTrust } from '../trust.ts';
import { compareTasks, type TaskChange } from './compare-tasks.ts';
import { type Judgement, rejudge } from './rejudge.ts';
import { readRevisions, refuseMovedDomain, type Revision, type Revisions } from './revisions.ts';

const MOST_LISTED = 1000;

interface Options {
  signal?: AbortSignal;
  /** Called under the bakeoff's lock. Only the cases that it changes are judged again. Default: every trial, by the sources. */
  revise?: (bakeoff: Bakeoff) => Revision;
}

interface RevisedCase {
  id: number;
  suite: string;
  name: string;
  /** Undefined where the case has left its suite. */
  task: Task | undefined;
  change: TaskChange;
}

/** Judges a bakeoff's trials again, with no model. It changes everything or nothing. */
export async function rescore(
  store: Store,
  reference: string,
  { signal, revise }: Options = {},
): Promise<RescoreReport> {
  const claimed = readBakeoff(store, reference);
  requireTrust(claimed);
  const amendments = new Amendments(store, claimed.id);
  const release = claimBakeoff(store, claimed);
  try {
    const bakeoff = { ...claimed, suites: listSuites(store, claimed.id) };
    const { revisions, notes } = revise ? { revisions: [revise(bakeoff)], notes: [] } : readRevisions(store, bakeoff);
    const cases = revisedCases(store, bakeoff, revisions, revise !== undefined);
    const report = await judgeCases(store, cases, notes, signal, amendments);
    store.write(() => {
      amendments.apply();
      for (const revision of revisions) saveRevision(store, bakeoff.id, revision);
      for (const { id, task, change } of cases) {
        if (!task) retireCase(store, id);
        if (change === 'key') forgetSignatures(store, id);
      }
      const before = new Map(bakeoff.suites.map(({ id, cases: count }) => [id, count]));
      const hasCaseReturned = listSuites(store, bakeoff.id).some(
        ({ id, cases: count }) => count > (before.get(id) ?? 0),
      );
      if (hasCaseReturned) notes.push(`A removed case is back. \`bakeoff resume ${bakeoff.id}\` runs it.`);
      const { state } = readBakeoff(store, bakeoff.id);
      // With the lock held here, an interrupted run would pass for a live one.
      if (state === 'running' || (state === 'finished' && (report.stale > 0 || hasCaseReturned)))
        recordState(store, bakeoff.id, 'paused');
    });
    await packMissing(store).catch(ignoreFullDisk);
    return report;
  } catch (error) {
    throw signal?.aborted ? new OperationError('The rescore was stopped, and nothing was changed.') : error;
  } finally {
    release();
    amendments.discard();
  }
}

/** What `rescore` would do. It takes no lock and changes nothing. */
export function previewRescore(
  store: Store,
  bakeoff: Bakeoff,
  { signal, revise }: Options = {},
): Promise<RescoreReport> {
  requireTrust(bakeoff);
  const { revisions, notes }: Revisions = revise
    ? { revisions: [revise(bakeoff)], notes: [] }
    : readRevisions(store, bakeoff);
  return judgeCases(store, revisedCases(store, bakeoff, revisions, revise !== undefined), notes, signal);
}

function revisedCases(store: Store, bakeoff: Bakeoff, revisions: Revision[], onlyChanged: boolean): RevisedCase[] {
  const cases = revisions.flatMap((revision) => {
    refuseMovedDomain(bakeoff, revision);
    const { summary, suite } = revision;
    const stored = readSuite(store, summary.id)?.tasks;
    const revised = new Map(tasksOf(suite).map((task) => [task.id, task]));
    return enteredCases(store, summary.id).map(({ id, name }): RevisedCase => {
      const [before, task] = [stored?.get(name), revised.get(name)];
      return { id, suite: summary.name, name, task, change: before && task ? compareTasks(before, task) : 'world' };
    });
  });
  return cases.filter(({ change }) => !onlyChanged || change !== 'none');
}

function saveRevision(store: Store, bakeoffId: string, { summary, suite, source }: Revision): void {
  const entered = new Set(enteredCases(store, summary.id).map(({ name }) => name));
  saveSuite(
    store,
    bakeoffId,
    suite,
    source,
    suite.cases.filter(({ id }) => entered.has(id)),
  );
}

async function judgeCases(
  store: Store,
  cases: readonly RevisedCase[],
  notes: string[],
  signal: AbortSignal | undefined,
  amendments?: Amendments,
): Promise<RescoreReport> {
  const report: RescoreReport = { rescored: 0, flipped: 0, stale: 0, removed: 0, flips: [], notes };
  for (const revised of cases) {
    await nextTurn(undefined, { signal });
    for (const trial of trialsOfCase(store, revised.id)) {
      const judged = await judgeTrial(store, revised, trial, signal);
      if (!judged) continue;
      const to = 'stale' in judged ? judged.stale : judged.verdict.outcome;
      if ('stale' in judged) {
        report[to === 'case-removed' ? 'removed' : 'stale']++;
        amendments?.add(trial.id, {});
      } else {
        report.rescored++;
        if (to !== trial.outcome) report.flipped++;
        const isSame = canonicalJson(judged.verdict) === canonicalJson(JSON.parse(trial.verdict ?? 'null'));
        if (!isSame || judged.checks) amendments?.add(trial.id, judged);
      }
      if (to === trial.outcome || report.flips.length === MOST_LISTED) continue;
      const { id, contestant, run, outcome: from } = trial;
      report.flips.push({ trial: id, contestant, suite: revised.suite, case: revised.name, run, from, to });
    }
  }
  signal?.throwIfAborted();
  return report;
}

/** Null for a result that came without a trace and whose case is as it was. */
async function judgeTrial(
  store: Store,
  { task, change }: RevisedCase,
  trial: ScoredTrial,
  signal: AbortSignal | undefined,
): Promise<Judgement | null> {
  if (!task) return { stale: 'case-removed' };
  if (change === 'world') return { stale: 'case-changed' };
  const trace = readTrace(store, trial.id);
  if (trace) return rejudge(task, trace, signal);
  return change === 'key' ? { stale: 'no-trace' } : null;
}
