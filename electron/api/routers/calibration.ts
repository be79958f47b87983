import { homedir } from 'node:os';
import { z } from 'zod';
import { listCalibrations } from '#engine/calibration/basis';
import { budgetHere, calibrate } from '#engine/calibration/calibrate';
import { Forecast } from '#engine/calibration/forecast';
import { candidatesFor, entryCandidates } from '#engine/calibration/swap-candidates';
import { readMemory } from '#engine/hardware/memory';
import { readModel } from '#engine/models/read-model';
import { resolveUserPath } from '#engine/paths';
import { contextNeeded } from '#engine/runner/context-need';
import { deleteCalibration } from '#engine/store/calibrations';
import { loadSuite } from '#engine/suites/load-suite';
import {
  type CalibrationProgress,
  type CalibrationRequest,
  calibrationRequestSchema,
  type ModelForecast,
  referenceOf,
  withCacheType,
} from '#shared/calibration';
import { entrySchema } from '#shared/bakeoff-file';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const JOB: JobKey<CalibrationProgress> = { name: 'calibrate' };

let skipFill = new AbortController();

async function forecastOf(request: CalibrationRequest): Promise<CalibrationProgress['forecast']> {
  const memory = await readMemory();
  const budgetMiB = budgetHere(memory, request);
  const models = await Promise.all(
    request.paths.map(async (path): Promise<ModelForecast> => {
      const [entry] = await entryCandidates(path, homedir());
      if (entry)
        return {
          name: entry.name,
          path: referenceOf(entry),
          ...new Forecast(entry.model, entry.args).summary(budgetMiB),
        };
      const model = await readModel(resolveUserPath(homedir(), path));
      const forecast = new Forecast(model, withCacheType(request.cacheType, request.args));
      return { name: model.name, path: model.path, ...forecast.summary(budgetMiB) };
    }),
  );
  return { memory, budgetMiB, models };
}

export const calibrationRouter = router({
  list: procedure.query(({ ctx }) => listCalibrations(ctx.store)),
  forget: procedure.input(z.int()).mutation(({ ctx, input }) => deleteCalibration(ctx.store, input)),

  forecast: procedure.input(calibrationRequestSchema).query(({ input }) => forecastOf(input)),

  start: procedure.input(calibrationRequestSchema).mutation(async ({ ctx: { store, jobs }, input: request }) => {
    const candidates = await candidatesFor(request.paths, withCacheType(request.cacheType, request.args), homedir());
    const forecast = await forecastOf(request);
    jobs.start(JOB, (signal, report) => {
      skipFill = new AbortController();
      report({ request, forecast, candidates: [] });
      return calibrate(store, candidates, request, {
        signal,
        skipFill: skipFill.signal,
        onProgress: (progress) => report({ request, forecast, candidates: progress }),
      });
    });
  }),
  status: procedure.query(({ ctx }) => ctx.jobs.status(JOB)),
  skipFill: procedure.mutation(() => skipFill.abort()),
  cancel: procedure.mutation(({ ctx }) => ctx.jobs.cancel(JOB)),

  /** Tokens that these suites need, with the default output cap. */
  need: procedure.input(z.array(z.string())).query(({ input }) =>
    contextNeeded(
      input.map((source) => loadSuite(source, homedir()).suite),
      [entrySchema.pick({ sampling: true, harness: true }).parse({})],
    ),
  ),
});
