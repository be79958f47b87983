import { monitorEventLoopDelay } from 'node:perf_hooks';
import { shippedPath } from '#engine/paths';
import { pendingWork } from '#engine/runner/pending';
import { readPlan } from '#engine/runner/read-plan';
import { readBakeoff } from '#engine/store/bakeoffs';
import { openStore } from '#engine/store/store';
import { catchUp } from '#engine/triage/refresh';
import type { Subject } from './data.ts';
import type { Figures } from './figures.ts';

async function time(work: () => unknown) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return { wallMs: performance.now() - start, cpuMs: (user + system) / 1000 };
}

/** The start and the end of `resume --more-runs 1`. They are timed in this process, so that no trial is added. */
export async function timePasses({ home, id }: Subject): Promise<Figures> {
  const store = openStore(home);
  const bakeoff = readBakeoff(store, id);
  const longer = { ...bakeoff, settings: { ...bakeoff.settings, runs: bakeoff.settings.runs + 1 } };
  const entry = readPlan(shippedPath('fixtures', 'demo.yaml')).entries[0]!;
  const owed = await time(() => bakeoff.contestants.map((each) => pendingWork(store, longer, { ...each, entry })));

  store.sql('DELETE FROM suggested WHERE contestant_id = ?').run(bakeoff.contestants[0]!.id);
  const delays = monitorEventLoopDelay();
  delays.enable();
  const suggestions = await time(() => catchUp(store, id));
  delays.disable();
  store.close();
  return {
    'Finding the work owed': owed,
    'Making suggestions': suggestions,
    'Their longest step, ms': delays.max / 1e6,
  };
}
