import { homedir } from 'node:os';
import { z } from 'zod';
import { readMemory } from '#engine/hardware/memory';
import { downloadModel } from '#engine/models/download-model';
import { listRepository } from '#engine/models/hub';
import { addModelFolder, chosenFolders, modelFolders, removeModelFolder } from '#engine/models/model-folders';
import { modelBudgetMiB, scanModels } from '#engine/models/scan-models';
import { hashInBackground } from '#engine/models/weights-digest';
import { resolveUserPath } from '#engine/paths';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const DOWNLOAD: JobKey<{ reference: string; done: number; total: number }> = { name: 'download model' };
/** Its progress is the number of digests finished. */
const HASH: JobKey<number> = { name: 'hash models' };

const hubSchema = z.object({ reference: z.string().min(1), token: z.string().optional() });

export const modelsRouter = router({
  list: procedure.query(async () => scanModels(modelFolders(), modelBudgetMiB(await readMemory()))),

  folders: procedure.query(() => {
    const chosen = chosenFolders();
    return [...new Set(modelFolders())].map((path) => ({ path, isChosen: chosen.includes(path) }));
  }),
  addFolder: procedure
    .input(z.string().min(1))
    .mutation(({ input }) => addModelFolder(resolveUserPath(homedir(), input))),
  removeFolder: procedure.input(z.string()).mutation(({ input }) => removeModelFolder(input)),

  hash: procedure.mutation(({ ctx: { jobs } }) => {
    if (jobs.status(HASH)?.state === 'running') return;
    jobs.start(HASH, async (signal, report) => {
      const { models } = await scanModels(modelFolders(), 0);
      let finished = 0;
      const unhashed = models.filter(({ sha256 }) => !sha256);
      await hashInBackground(unhashed, signal, () => report(++finished));
    });
  }),
  hashStatus: procedure.query(({ ctx }) => ctx.jobs.status(HASH)),

  // A mutation, so that the token never becomes a key in the page's cache.
  quantisations: procedure.input(hubSchema).mutation(({ input }) => listRepository(input.reference, input)),
  download: procedure.input(hubSchema).mutation(({ ctx, input: { reference, token } }) =>
    ctx.jobs.start(DOWNLOAD, (signal, report) => {
      report({ reference, done: 0, total: 0 });
      return downloadModel(reference, {
        token,
        signal,
        onProgress: (done, total) => report({ reference, done, total }),
      });
    }),
  ),
  downloadStatus: procedure.query(({ ctx }) => ctx.jobs.status(DOWNLOAD)),
  cancelDownload: procedure.mutation(({ ctx }) => ctx.jobs.cancel(DOWNLOAD)),
});
