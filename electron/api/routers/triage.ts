import { z } from 'zod';
import { readBakeoff } from '#engine/store/bakeoffs';
import { lastTagId, ownersSince, saveTags, tagHistory, undoTags } from '#engine/store/tags';
import { readTrace } from '#engine/store/traces';
import { findPeers, findQueue, readTrialWithoutTrace } from '#engine/store/trial-queries';
import { askAgain, type RenderedPrompts, renderPrompts, type SecondReply } from '#engine/triage/live';
import { readTriage } from '#engine/triage/read-triage';
import { weightingSchema } from '#shared/bakeoff-file';
import { tagSchema } from '#shared/triage';
import { trialFilterSchema } from '#shared/trial';
import { awaitSuggestions, keepSuggestionsFresh } from '../fresh-suggestions.ts';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const trialId = z.object({ id: z.int() });
const bakeoffId = z.object({ bakeoff: z.string() });
const action = z.array(z.object({ trials: z.array(z.int()), tag: tagSchema.nullable() }));
const place = z.object({ trial: z.int(), step: z.int().min(0) });

const promptJob = (trial: number): JobKey<RenderedPrompts> => ({ name: `prompts of ${trial}` });
const againJob = (trial: number, step: number): JobKey<SecondReply> => ({ name: `step ${step} of ${trial} again` });

export const triageRouter = router({
  /** The queue as it stands. `owners` then says what has been tagged since, which is far less to send after each key. */
  queue: procedure
    .input(bakeoffId.extend({ filter: trialFilterSchema, part: z.int().min(1).default(1) }))
    .query(async ({ ctx: { store }, input: { bakeoff, filter, part } }) => {
      await awaitSuggestions(store, bakeoff);
      return store.read(() => ({ ...findQueue(store, bakeoff, filter, part), since: lastTagId(store) }));
    }),

  owners: procedure
    .input(bakeoffId.extend({ since: z.int() }))
    .query(({ ctx, input }) => ownersSince(ctx.store, input.bakeoff, input.since)),

  /** All of a trial that can change. Its trace cannot, so that is fetched apart and only once. */
  trial: procedure.input(bakeoffId.extend(trialId.shape)).query(async ({ ctx: { store }, input: { bakeoff, id } }) => {
    await keepSuggestionsFresh(store, bakeoff);
    return { ...readTrialWithoutTrace(store, id), peers: findPeers(store, id), tags: tagHistory(store, id) };
  }),

  trace: procedure.input(trialId).query(({ ctx, input }) => readTrace(ctx.store, input.id)),

  /** Several actions in one commit. Each is undone by itself. */
  tag: procedure.input(z.array(action)).mutation(({ ctx: { store }, input }) =>
    store.write(() => {
      for (const each of input)
        saveTags(store, new Map(each.flatMap(({ trials, tag }) => trials.map((id) => [id, tag] as const))));
    }),
  ),

  summary: procedure
    .input(bakeoffId.extend({ weighting: weightingSchema }))
    .query(({ ctx: { store }, input }) => readTriage(store, readBakeoff(store, input.bakeoff), input.weighting)),

  undo: procedure.input(bakeoffId).mutation(({ ctx, input }) => undoTags(ctx.store, input.bakeoff)),

  renderPrompt: procedure.input(place).mutation(({ ctx: { store, jobs }, input }) => {
    jobs.start(promptJob(input.trial), (signal, report) => renderPrompts(store, input, signal).then(report));
  }),

  prompts: procedure.input(trialId).query(({ ctx, input }) => ctx.jobs.status(promptJob(input.id))),

  askAgain: procedure.input(place).mutation(({ ctx: { store, jobs }, input }) => {
    jobs.start(againJob(input.trial, input.step), (signal, report) => askAgain(store, input, signal).then(report));
  }),

  secondReply: procedure.input(place).query(({ ctx, input }) => ctx.jobs.status(againJob(input.trial, input.step))),

  stopAsking: procedure.input(place).mutation(({ ctx, input }) => ctx.jobs.cancel(againJob(input.trial, input.step))),
});
