import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { z } from 'zod';
import { messageOf, OperationError } from '#engine/errors';
import { workApart } from '#engine/exchange/apart';
import { confirmBakeoff, disclose } from '#engine/exchange/bundle/disclose';
import { endTransfer, newTransfer, transferFolder } from '#engine/exchange/transfers';
import { resolveUserPath } from '#engine/paths';
import { readBakeoff } from '#engine/store/bakeoffs';
import { carriedCalibrations, importedLogs } from '#engine/store/imports';
import { exportFormats } from '#shared/export-formats';
import { importOptionsSchema, type ImportProgress, type ImportReport, importReportSchema } from '#shared/imports';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const IMPORT: JobKey<ImportProgress> = { name: 'import' };
const ofBakeoff = z.object({ id: z.string() });

export const exchangeRouter = router({
  startUpload: procedure.mutation(() => newTransfer()),
  endUpload: procedure.input(z.string()).mutation(({ input }) => endTransfer(input)),

  /** Of a path on this machine, or of what was uploaded. */
  import: procedure
    .input(
      z.object({
        from: z.union([z.object({ path: z.string() }), z.object({ upload: z.string() })]),
        options: importOptionsSchema,
      }),
    )
    .mutation(({ ctx: { jobs }, input: { from, options } }) => {
      const uploadFolder = 'upload' in from ? transferFolder(from.upload) : '';
      const order =
        'path' in from
          ? { paths: [resolveUserPath(homedir(), from.path)], options }
          : { paths: readdirSync(uploadFolder).map((name) => join(uploadFolder, name)), options, uploadFolder };
      return new Promise<ImportReport>((resolve, reject) => {
        jobs.start(IMPORT, (signal, report) =>
          workApart(order, signal, report)
            .then((result) => resolve(importReportSchema.parse(result)))
            .catch((error: unknown) => {
              const message = uploadFolder ? messageOf(error).replaceAll(uploadFolder + sep, '') : messageOf(error);
              reject(new OperationError(signal.aborted ? 'The import was stopped.' : message));
            }),
        );
      });
    }),
  progress: procedure.query(({ ctx }) => ctx.jobs.status(IMPORT)),
  stop: procedure.mutation(({ ctx }) => ctx.jobs.cancel(IMPORT)),

  /** Answers with the transfer that the file can then be fetched from, once. */
  export: procedure.input(ofBakeoff.extend({ format: z.enum(exportFormats) })).mutation(async ({ input, signal }) => {
    const transfer = newTransfer();
    try {
      return { transfer, extension: String(await workApart({ ...input, folder: transferFolder(transfer) }, signal)) };
    } catch (error) {
      endTransfer(transfer);
      throw error;
    }
  }),

  logs: procedure.input(ofBakeoff).query(({ ctx, input }) => [...importedLogs(ctx.store, input.id).values()]),
  calibrations: procedure.input(z.int()).query(({ ctx, input }) => carriedCalibrations(ctx.store, input)),

  disclosure: procedure
    .input(ofBakeoff)
    .query(({ ctx: { store }, input }) => disclose(store, readBakeoff(store, input.id))),
  confirm: procedure
    .input(ofBakeoff.extend({ digest: z.string() }))
    .mutation(({ ctx, input }) => confirmBakeoff(ctx.store, input.id, input.digest)),
});
