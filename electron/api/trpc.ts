import { initTRPC, TRPCError } from '@trpc/server';
import { codeOf, InputError, messageOf } from '#engine/errors';
import type { Store } from '#engine/store/store';
import type { Jobs } from './jobs.ts';

export interface Context {
  store: Store;
  jobs: Jobs;
}

const trpc = initTRPC.context<Context>().create({ isDev: false });

export const { router } = trpc;

export const procedure = trpc.procedure.use(async ({ next }) => {
  const result = await next();
  const cause = !result.ok && result.error.cause;
  if (cause instanceof InputError) throw new TRPCError({ code: 'BAD_REQUEST', message: cause.message });
  if (codeOf(cause)) throw new TRPCError({ code: 'INTERNAL_SERVER_ERROR', message: messageOf(cause) });
  return result;
});
