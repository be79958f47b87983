import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { z } from 'zod';
import { resolveUserPath } from '#engine/paths';
import { formOf, openForm, saveForm } from '#engine/runner/bakeoff-form';
import { readBakeoff } from '#engine/store/bakeoffs';
import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { procedure, router } from '../trpc.ts';

const MOST_COMPLETIONS = 200;

export const filesRouter = router({
  /** The page may be on another machine than the files, so paths are completed here rather than picked there. */
  complete: procedure
    .input(z.object({ folder: z.string(), extensions: z.array(z.string()) }))
    .query(async ({ input }) => {
      const entries = await readdir(resolveUserPath(homedir(), input.folder), { withFileTypes: true }).catch(() => []);
      return entries
        .filter(({ name }) => !name.startsWith('.'))
        .flatMap((entry) => {
          if (input.extensions.some((extension) => entry.name.toLowerCase().endsWith(extension)))
            return [input.folder + entry.name];
          return entry.isDirectory() || entry.isSymbolicLink() ? [`${input.folder}${entry.name}/`] : [];
        })
        .slice(0, MOST_COMPLETIONS);
    }),

  openForm: procedure.input(z.object({ path: z.string().min(1) })).mutation(({ input }) => openForm(input.path)),

  formOf: procedure
    .input(z.object({ id: z.string() }))
    .query(({ ctx, input }) => formOf(readBakeoff(ctx.store, input.id))),

  saveForm: procedure
    .input(z.object({ file: z.custom<BakeoffFileInput>(), base: z.string().optional(), path: z.string().min(1) }))
    .mutation(({ input: { file, base = homedir(), path } }) => saveForm({ file, base }, path)),
});
