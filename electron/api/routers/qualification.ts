import { homedir } from 'node:os';
import { basename, dirname, extname } from 'node:path';
import { z } from 'zod';
import { readYaml } from '#engine/files/documents';
import { validate } from '#engine/files/validate';
import { resolveUserPath } from '#engine/paths';
import { enterAcceptedLayout } from '#engine/qualification/campaigns';
import { verifyPacket } from '#engine/qualification/packet/verify-packet';
import { writePacket } from '#engine/qualification/packet/write-packet';
import { qualificationPlanOf } from '#engine/qualification/plan';
import { listQualifications, readCandidates } from '#engine/qualification/read-evidence';
import { readBakeoff } from '#engine/store/bakeoffs';
import { addModelStatus, listModelStatuses } from '#engine/store/qualifications';
import { qualifyFileSchema } from '#shared/bakeoff-file';
import { modelKeyOf, modelStatusSchema } from '#shared/qualification/candidate';
import { describeDecision } from '#shared/qualification/wording';
import { LONGEST_NOTE } from '#shared/triage';
import { procedure, router } from '../trpc.ts';
import { launch } from './runs.ts';

const ofBakeoff = z.object({ id: z.string() });
const ofPath = z.object({ path: z.string().min(1) });

export const qualificationRouter = router({
  open: procedure.input(ofPath).mutation(({ input }) => {
    const path = resolveUserPath(homedir(), input.path);
    const { value } = readYaml(path, qualifyFileSchema);
    return { file: { ...value, name: value.name ?? basename(path, extname(path)) }, base: dirname(path) };
  }),

  start: procedure
    .input(z.object({ file: z.unknown(), base: z.string().optional() }))
    .mutation(({ ctx, input: { file, base = homedir() } }) => {
      const locate = (): string => 'The form';
      const value = validate(qualifyFileSchema, file, locate);
      return launch(ctx, { plan: qualificationPlanOf({ value, locate }, base, 'Qualification') });
    }),

  candidates: procedure
    .input(ofBakeoff)
    .query(({ ctx: { store }, input }) => readCandidates(store, readBakeoff(store, input.id))),

  /** Answers with the new candidate's name. */
  tryLayout: procedure.input(ofBakeoff.extend({ candidate: z.string() })).mutation(async ({ ctx, input }) => {
    const name = enterAcceptedLayout(ctx.store, readBakeoff(ctx.store, input.id), input.candidate);
    await launch(ctx, { resume: input.id });
    return name;
  }),

  /** In base 64. */
  packet: procedure
    .input(ofBakeoff)
    .mutation(({ ctx: { store }, input }) => writePacket(store, readBakeoff(store, input.id)).toString('base64')),

  verify: procedure.input(ofPath).mutation(({ input }) => verifyPacket(resolveUserPath(homedir(), input.path))),

  /** Every candidate that has loaded, newest first, with the model that it is a configuration of. */
  results: procedure.query(({ ctx: { store } }) =>
    listQualifications(store).flatMap((bakeoff) =>
      readCandidates(store, bakeoff).flatMap((candidate) => {
        const { name, configuration } = candidate;
        const { id, createdAt } = bakeoff;
        return configuration
          ? { model: modelKeyOf(configuration), id, createdAt, name, result: describeDecision(candidate) }
          : [];
      }),
    ),
  ),

  statuses: procedure.query(({ ctx }) => listModelStatuses(ctx.store)),

  setStatus: procedure
    .input(
      z.object({
        model: z.string().min(1),
        status: modelStatusSchema,
        note: z.string().trim().min(1).max(LONGEST_NOTE),
      }),
    )
    .mutation(({ ctx, input: { model, ...entry } }) => addModelStatus(ctx.store, model, { ...entry, at: Date.now() })),
});
