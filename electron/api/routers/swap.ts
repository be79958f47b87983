import { homedir } from 'node:os';
import { z } from 'zod';
import { resolveUserPath } from '#engine/paths';
import { readSwapConfig } from '#engine/serving/swap/config';
import { findHolders, unloadSwap } from '#engine/serving/swap/holders';
import { choiceOf } from '#engine/serving/swap/publishable';
import { procedure, router } from '../trpc.ts';

const path = z
  .string()
  .trim()
  .min(1)
  .transform((written) => resolveUserPath(homedir(), written));

export const swapRouter = router({
  models: procedure
    .input(z.object({ path }))
    .query(({ input }) => ({ path: input.path, models: readSwapConfig(input.path).map(choiceOf) })),
  holders: procedure.query(() => findHolders()),
  unload: procedure
    .input(z.object({ address: z.string().trim().min(1) }))
    .mutation(({ input }) => unloadSwap(input.address, null)),
});
