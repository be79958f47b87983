import { z } from 'zod';
import { readCosts } from '#engine/results/read-costs';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { weightingSchema } from '#shared/bakeoff-file';
import { procedure, router } from '../trpc.ts';

const ofBakeoff = z.object({ id: z.string() });

export const resultsRouter = router({
  get: procedure
    .input(ofBakeoff.extend({ weighting: weightingSchema.optional() }))
    .query(({ ctx: { store }, input: { id, weighting } }) => readResults(store, readBakeoff(store, id), { weighting })),

  costs: procedure
    .input(ofBakeoff)
    .query(({ ctx: { store }, input }) => readCosts(store, readBakeoff(store, input.id))),
});
