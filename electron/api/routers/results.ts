import { z } from 'zod';
import { renderReport } from '#engine/exchange/report/render-report';
import { compareContestants } from '#engine/results/compare';
import { findSides } from '#engine/results/find-sides';
import { readCaseGrid } from '#engine/results/read-case-grid';
import { readCosts } from '#engine/results/read-costs';
import { readHarnessEffects } from '#engine/results/read-harness-effects';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { weightingSchema } from '#shared/bakeoff-file';
import { gridQuerySchema } from '#shared/results/case-grid';
import { reportFormatSchema } from '#shared/results/report-formats';
import { procedure, router } from '../trpc.ts';

const MOST_CASES_SHOWN = 1000;

const ofBakeoff = z.object({ id: z.string() });

export const resultsRouter = router({
  get: procedure
    .input(ofBakeoff.extend({ weighting: weightingSchema.optional() }))
    .query(({ ctx: { store }, input: { id, weighting } }) => readResults(store, readBakeoff(store, id), weighting)),

  costs: procedure
    .input(ofBakeoff)
    .query(({ ctx: { store }, input }) => readCosts(store, readBakeoff(store, input.id))),

  harness: procedure
    .input(ofBakeoff)
    .query(({ ctx: { store }, input }) => ({ effects: readHarnessEffects(store, readBakeoff(store, input.id)) })),

  grid: procedure
    .input(ofBakeoff.extend(gridQuerySchema.shape))
    .query(({ ctx: { store }, input: { id, ...query } }) => readCaseGrid(store, readBakeoff(store, id), query)),

  compare: procedure
    .input(z.object({ a: z.string(), b: z.string() }))
    .query(({ ctx: { store }, input: { a, b } }) =>
      compareContestants(store, ...findSides(store, a, b), MOST_CASES_SHOWN),
    ),

  report: procedure
    .input(ofBakeoff.extend({ format: reportFormatSchema }))
    .query(({ ctx: { store }, input: { id, format } }) => renderReport(store, readBakeoff(store, id), format)),
});
