import { setTimeout as sleep } from 'node:timers/promises';
import { runningBakeoffIds } from '#engine/store/bakeoffs';
import { bakeoffsRouter } from './routers/bakeoffs.ts';
import { calibrationRouter } from './routers/calibration.ts';
import { exchangeRouter } from './routers/exchange.ts';
import { filesRouter } from './routers/files.ts';
import { machineRouter } from './routers/machine.ts';
import { modelsRouter } from './routers/models.ts';
import { qualificationRouter } from './routers/qualification.ts';
import { rescoreRouter } from './routers/rescore.ts';
import { resultsRouter } from './routers/results.ts';
import { runsRouter } from './routers/runs.ts';
import { suitesRouter } from './routers/suites.ts';
import { triageRouter } from './routers/triage.ts';
import { swapRouter } from './routers/swap.ts';
import { trialsRouter } from './routers/trials.ts';
import { procedure, router } from './trpc.ts';

const POLL_MS = 300;

export const appRouter = router({
  bakeoffs: bakeoffsRouter,
  calibration: calibrationRouter,
  exchange: exchangeRouter,
  files: filesRouter,
  machine: machineRouter,
  models: modelsRouter,
  qualification: qualificationRouter,
  rescore: rescoreRouter,
  results: resultsRouter,
  runs: runsRouter,
  suites: suitesRouter,
  triage: triageRouter,
  swap: swapRouter,
  trials: trialsRouter,

  /** The one event stream. It says only that something changed, in any process; the page asks again for what it shows. */
  changes: procedure.subscription(async function* ({ ctx: { store, jobs }, signal }) {
    let last = '';
    while (!signal?.aborted) {
      // A run that is killed commits nothing, so its lock is watched too.
      const now = `${store.revision()} ${jobs.revision} ${runningBakeoffIds(store).join()}`;
      if (now !== last) yield now;
      last = now;
      await sleep(POLL_MS, undefined, { ref: false });
    }
  }),
});

export type AppRouter = typeof appRouter;
