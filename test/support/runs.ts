import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readPlan } from '#engine/runner/read-plan';
import { type RunRequest, startRun } from '#engine/runner/start-run';
import { openStore } from '#engine/store/store';
import { findTrials, readTrial } from '#engine/store/trial-queries';
import { yamlFolder } from './cli.ts';
import { scratchFolder } from './folders.ts';
import { lightsSuite } from './lights.ts';
import { setEnv } from './nvidia-smi.ts';

/** The plan of a bakeoff file: by default one run of `suite`, one request at a time. */
export function planFor(file: object, suite: object = lightsSuite(2), files = {}) {
  const bakeoff = { runs: 1, concurrency: 1, suites: ['./suite.yaml'], ...file };
  return readPlan(join(yamlFolder({ 'bakeoff.yaml': bakeoff, 'suite.yaml': suite, ...files }), 'bakeoff.yaml'));
}

/** The engine in this process, on a data folder that lasts until the test ends. */
export function scratchEngine() {
  setEnv('BAKEOFF_HOME', scratchFolder());
  const store = openStore();
  const abort = new AbortController();
  const runs: Promise<unknown>[] = [];
  onTestFinished(async () => {
    abort.abort();
    await Promise.allSettled(runs);
    store.close();
  });
  const start = async (request: RunRequest) => {
    const started = await startRun(store, request, { signal: abort.signal });
    runs.push(started.finished);
    return started;
  };
  const finish = async (request: RunRequest) => {
    const bakeoff = await (await start(request)).finished;
    const trials = [...findTrials(store, bakeoff.id, {})].map(({ id }) => readTrial(store, id));
    return { ...bakeoff, trials, causes: trials.map(({ cause }) => cause) };
  };
  return { store, start, finish, run: (...args: Parameters<typeof planFor>) => finish({ plan: planFor(...args) }) };
}

export const only = (url: string, more = {}) => ({ contestants: [{ name: 'a', url, ...more }] });
