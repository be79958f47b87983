import { tasksOf } from '#shared/suite';
import type { Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { InputError } from '../errors.ts';
import { borrowServer } from '../runner/borrow-server.ts';
import { runJob } from '../runner/run-job.ts';
import { scoreTrial } from '../scoring/score-trial.ts';
import { readBakeoff } from '../store/bakeoffs.ts';
import type { Store } from '../store/store.ts';
import { type CaseDraft, loadDraft } from './edit-case.ts';

export interface TriedCase {
  trace: Trace;
  verdict: Verdict;
  /** The contestant's settings that are no longer the recorded ones. */
  changed: string[];
}

/** One trial of a case, saved or not, with the seed of `run`. Nothing is recorded. */
export async function tryCase(
  store: Store,
  draft: CaseDraft,
  against: { bakeoff: string; contestant: string; run: number },
  signal: AbortSignal,
): Promise<TriedCase> {
  const { suite } = loadDraft(draft);
  const [task] = tasksOf(suite);
  const bakeoff = readBakeoff(store, against.bakeoff);
  const contestant = bakeoff.contestants.find(({ name }) => name === against.contestant);
  if (!task || !contestant) throw new InputError(`"${bakeoff.name}" has no contestant "${against.contestant}".`);
  return borrowServer(store, { bakeoff, contestant, signal, suites: [suite] }, async (subject, changed) => {
    const trace = await (await runJob(subject, task, against.run)).checked;
    return { trace, verdict: scoreTrial(task, trace), changed };
  });
}
