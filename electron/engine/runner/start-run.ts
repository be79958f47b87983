import type { Bakeoff } from '#shared/bakeoff';
import type { Entry } from '#shared/bakeoff-file';
import { type Task, tasksOf } from '#shared/suite';
import { calibratedContext } from '../calibration/for-bakeoffs.ts';
import { InputError } from '../errors.ts';
import { requireHarborFor } from '../harbor/means.ts';
import { requireUnchanged } from '../harbor/task-digest.ts';
import { restartVoidCampaigns } from '../qualification/campaigns.ts';
import { readBakeoff, saveSettings } from '../store/bakeoffs.ts';
import type { Store } from '../store/store.ts';
import { keyOf } from '../serving/endpoint-server.ts';
import { llamaServerPath } from '../serving/llama-process.ts';
import { llamaSwapPath } from '../serving/swap/swap-process.ts';
import { requireTrust } from '../trust.ts';
import { createBakeoff, extendBakeoff } from './enter-plan.ts';
import { verifyIdentity } from './identity.ts';
import { pendingWork } from './pending.ts';
import type { Plan } from './read-plan.ts';
import { claimBakeoff, runBakeoff, type RunOptions } from './run-bakeoff.ts';

/** What to run: a new bakeoff, a plan added to an old one, or what an old one still owes, perhaps with more runs. */
export type RunRequest = { plan: Plan; into?: string; limit?: number } | { resume: string; moreRuns?: number };

export interface StartedRun {
  id: string;
  finished: Promise<Bakeoff>;
}

/** Resolves once the request is checked and stored. Every front end starts its runs here. */
export async function startRun(store: Store, request: RunRequest, options: RunOptions): Promise<StartedRun> {
  if ('plan' in request)
    await requireMeans(
      request.plan.entries,
      request.plan.suites.flatMap(({ suite }) => tasksOf(suite)),
    );
  const reference =
    'resume' in request
      ? request.resume
      : (request.into ??
        createBakeoff(store, await withFairContext(store, request.plan, options.signal), request.limit));
  const { id, name } = readBakeoff(store, reference);
  const release = claimBakeoff(store, { id, name });
  try {
    const bakeoff = readBakeoff(store, id);
    requireTrust(bakeoff);
    if (bakeoff.settings.qualification && ('resume' in request ? request.moreRuns : request.into))
      throw new InputError(`"${name}" is a qualification, whose scenarios and runs are fixed. Start a new one.`);
    if ('resume' in request) await prepareResume(store, bakeoff, request.moreRuns ?? 0, options.signal);
    else if (request.into) await extendBakeoff(store, bakeoff, request.plan, options.signal, request.limit);
  } catch (error) {
    release();
    throw error;
  }
  return { id, finished: runBakeoff(store, id, options).finally(release) };
}

async function withFairContext(store: Store, plan: Plan, signal: AbortSignal): Promise<Plan> {
  return { ...plan, context: plan.context ?? (await calibratedContext(store, plan.entries, signal)) ?? undefined };
}

async function prepareResume(store: Store, bakeoff: Bakeoff, moreRuns: number, signal: AbortSignal): Promise<void> {
  const settings = { ...bakeoff.settings, runs: bakeoff.settings.runs + moreRuns };
  const owing = bakeoff.contestants.flatMap((contestant) => {
    const [{ entry }, work] = [contestant, pendingWork(store, { ...bakeoff, settings }, contestant)];
    return entry && work.length > 0 ? { contestant, entry, work } : [];
  });
  const tasks = [...new Set(owing.flatMap(({ work }) => work.flatMap(({ cases }) => cases.map(({ task }) => task))))];
  await requireMeans(
    owing.map(({ entry }) => entry),
    tasks,
  );
  for (const task of tasks) if (task.kind === 'harbor') requireUnchanged(task);
  await Promise.all(owing.map(({ contestant, entry }) => verifyIdentity(contestant, entry, bakeoff.suites, signal)));
  saveSettings(store, bakeoff.id, settings);
  if (settings.qualification) restartVoidCampaigns(store, bakeoff);
}

/** Throws for a missing program or key, which is better said now than when that contestant's turn comes. */
async function requireMeans(entries: readonly Entry[], tasks: readonly Task[]): Promise<void> {
  for (const entry of entries) keyOf(entry);
  if (entries.some(({ gguf }) => gguf)) llamaServerPath();
  if (entries.some((entry) => entry.llama_swap && !entry.url)) llamaSwapPath();
  await requireHarborFor(tasks);
}
