import { z } from 'zod';
import { acceptAnswer, offerAnswer } from '#engine/rescore/accept-answer';
import { previewRescore, rescore } from '#engine/rescore/rescore';
import { revisionFrom } from '#engine/rescore/revisions';
import { readBakeoff } from '#engine/store/bakeoffs';
import { earlierVerdicts } from '#engine/store/rescoring';
import { procedure, router } from '../trpc.ts';

const revision = z.object({ bakeoff: z.string(), source: z.string() });
const trialId = z.object({ trial: z.int() });
const choice = trialId.extend({ option: z.int().min(0) });

export const rescoreRouter = router({
  preview: procedure.input(revision).query(({ ctx: { store }, input, signal }) =>
    previewRescore(store, readBakeoff(store, input.bakeoff), {
      signal,
      revise: (bakeoff) => revisionFrom(bakeoff, input.source),
    }),
  ),

  run: procedure
    .input(revision)
    .mutation(({ ctx, input }) =>
      rescore(ctx.store, input.bakeoff, { revise: (bakeoff) => revisionFrom(bakeoff, input.source) }),
    ),

  offer: procedure.input(choice).query(({ ctx, input }) => offerAnswer(ctx.store, input.trial, input.option)),

  accept: procedure
    .input(choice.extend({ digest: z.string() }))
    .mutation(({ ctx, input }) => acceptAnswer(ctx.store, input.trial, input.option, input.digest)),

  history: procedure.input(trialId).query(({ ctx, input }) => earlierVerdicts(ctx.store, input.trial)),
});
