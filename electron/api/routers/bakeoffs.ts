import { z } from 'zod';
import { workApart } from '#engine/exchange/apart';
import { duplicateBakeoff, renameBakeoff } from '#engine/runner/manage-bakeoff';
import { listBakeoffs, readBakeoff } from '#engine/store/bakeoffs';
import { readLog } from '#engine/store/logs';
import { readMemoryTrace } from '#engine/store/memory-samples';
import { procedure, router } from '../trpc.ts';

export const bakeoffsRouter = router({
  list: procedure.query(({ ctx }) => listBakeoffs(ctx.store)),

  get: procedure.input(z.object({ id: z.string() })).query(({ ctx, input }) => readBakeoff(ctx.store, input.id)),

  memory: procedure
    .input(z.object({ id: z.string() }))
    .query(({ ctx: { store }, input }) =>
      readBakeoff(store, input.id).contestants.map(({ id, name }) => ({ name, samples: readMemoryTrace(store, id) })),
    ),

  rename: procedure
    .input(z.object({ id: z.string(), name: z.string() }))
    .mutation(({ ctx, input }) => renameBakeoff(ctx.store, input.id, input.name)),

  duplicate: procedure
    .input(z.object({ id: z.string() }))
    .mutation(({ ctx, input }) => duplicateBakeoff(ctx.store, input.id)),

  delete: procedure
    .input(z.object({ id: z.string() }))
    .mutation(({ input }) => workApart({ delete: input.id }, undefined)),

  log: procedure
    .input(
      z.object({
        contestantId: z.int(),
        from: z.number().optional(),
        to: z.number().optional(),
        limit: z.int().min(1).max(200_000),
      }),
    )
    .query(({ ctx, input: { contestantId, ...range } }) => readLog(ctx.store, contestantId, range)),
});
