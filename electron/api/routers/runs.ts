import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { z } from 'zod';
import { validate } from '#engine/files/validate';
import { planOf } from '#engine/runner/read-plan';
import { type RunRequest, startRun } from '#engine/runner/start-run';
import { demoRequest } from '#engine/simulation/demo';
import { listBakeoffs, requestStop, runningBakeoffIds } from '#engine/store/bakeoffs';
import { completion, type RunActivity } from '#shared/bakeoff';
import { bakeoffFileSchema } from '#shared/bakeoff-file';
import { type Context, procedure, router } from '../trpc.ts';

/** The bakeoffs that this process is running. */
const runningHere = new Set<string>();

/** Answers with the bakeoff's id as soon as the run has started. It then goes on as a job. */
export function launch({ store, jobs }: Context, request: RunRequest): Promise<string> {
  return new Promise((resolve, reject) => {
    jobs.start({ name: randomUUID() }, async (signal) => {
      const started = startRun(store, request, { signal });
      started.then(({ id }) => resolve(id), reject);
      const { id, finished } = await started;
      runningHere.add(id);
      await finished.finally(() => runningHere.delete(id));
    });
  });
}

export const runsRouter = router({
  /** The running bakeoffs, and those in the input whatever their state. */
  activity: procedure.input(z.array(z.string())).query(({ ctx: { store }, input }) => {
    const ids = new Set([...input, ...runningBakeoffIds(store)]);
    const bakeoffs = ids.size > 0 ? listBakeoffs(store).filter(({ id }) => ids.has(id)) : [];
    return bakeoffs.map((each): RunActivity => ({
      id: each.id,
      name: each.name,
      state: each.state,
      ...completion(each),
      isInEngine: runningHere.has(each.id),
    }));
  }),

  /** `file` is a bakeoff file's content, and `base` the folder that its paths start from. */
  start: procedure
    .input(
      z.object({
        file: z.unknown(),
        base: z.string().optional(),
        into: z.string().optional(),
        limit: z.int().min(1).optional(),
      }),
    )
    .mutation(({ ctx, input: { file, base = homedir(), ...options } }) => {
      const locate = (): string => 'The form';
      return launch(ctx, {
        plan: planOf({ value: validate(bakeoffFileSchema, file, locate), locate }, base, 'Untitled bakeoff'),
        ...options,
      });
    }),

  demo: procedure.mutation(({ ctx }) => launch(ctx, demoRequest())),

  resume: procedure
    .input(z.object({ id: z.string(), moreRuns: z.int().min(1).max(1000).optional() }))
    .mutation(({ ctx, input }) => launch(ctx, { resume: input.id, moreRuns: input.moreRuns })),

  stop: procedure
    .input(z.object({ id: z.string(), request: z.enum(['pause', 'cancel']) }))
    .mutation(({ ctx, input }) => void requestStop(ctx.store, input.id, input.request)),
});
