import { homedir } from 'node:os';
import { z } from 'zod';
import { InputError } from '#engine/errors';
import { resolveUserPath } from '#engine/paths';
import { readSwapConfig } from '#engine/serving/swap/config';
import { findHolders, unloadSwap } from '#engine/serving/swap/holders';
import { applyConfig, proposeConfig } from '#engine/serving/swap/propose-config';
import { choiceOf } from '#engine/serving/swap/publishable';
import { type ConfigProposal, CONTEXT_RULES } from '#shared/llama-swap';
import { procedure, router } from '../trpc.ts';

const path = z
  .string()
  .trim()
  .min(1)
  .transform((written) => resolveUserPath(homedir(), written));

const request = z.object({ path, rule: z.enum(CONTEXT_RULES) });

export const swapRouter = router({
  models: procedure
    .input(z.object({ path }))
    .query(({ input }) => ({ path: input.path, models: readSwapConfig(input.path).map(choiceOf) })),
  propose: procedure.input(request).query(async ({ ctx, input }): Promise<ConfigProposal> => {
    // The whole text holds the config's keys.
    const { text: _text, ...shown } = await proposeConfig(ctx.store, input.path, input.rule);
    return shown;
  }),
  write: procedure.input(request.extend({ token: z.string() })).mutation(async ({ ctx, input }) => {
    const change = await proposeConfig(ctx.store, input.path, input.rule);
    if (change.token === input.token) return applyConfig(change);
    throw new InputError('The file or the calibrations changed after that diff was made. Read the new one.');
  }),

  holders: procedure.query(() => findHolders()),
  unload: procedure
    .input(z.object({ address: z.string().trim().min(1) }))
    .mutation(({ input }) => unloadSwap(input.address, null)),
});
