import { z } from 'zod';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { procedure, router } from '../trpc.ts';

export const resultsRouter = router({
  get: procedure
    .input(z.object({ id: z.string() }))
    .query(({ ctx: { store }, input }) => readResults(store, readBakeoff(store, input.id))),
});
