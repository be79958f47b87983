import { z } from 'zod';
import { atifOf } from '#engine/exchange/atif';
import { countTrials, findTrials, readTrial } from '#engine/store/trial-queries';
import { trialFilterSchema } from '#shared/trial';
import { keepSuggestionsFresh } from '../fresh-suggestions.ts';
import { procedure, router } from '../trpc.ts';

const selection = z.object({ bakeoff: z.string(), filter: trialFilterSchema });

export const trialsRouter = router({
  count: procedure.input(selection).query(async ({ ctx, input }) => {
    await keepSuggestionsFresh(ctx.store, input.bakeoff);
    return countTrials(ctx.store, input.bakeoff, input.filter);
  }),

  page: procedure
    .input(selection.extend({ offset: z.int().min(0), limit: z.int().min(1).max(1000) }))
    .query(async ({ ctx, input: { bakeoff, filter, ...page } }) => {
      await keepSuggestionsFresh(ctx.store, bakeoff);
      return [...findTrials(ctx.store, bakeoff, filter, page)];
    }),

  get: procedure.input(z.object({ id: z.int() })).query(({ ctx, input }) => readTrial(ctx.store, input.id)),

  atif: procedure.input(z.object({ id: z.int() })).query(({ ctx, input }) => atifOf(readTrial(ctx.store, input.id))),
});
