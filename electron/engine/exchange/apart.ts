import { fork } from 'node:child_process';
import { once } from 'node:events';
import { z } from 'zod';
import { exportFormats } from '#shared/export-formats';
import { importOptionsSchema, type ImportProgress, importProgressSchema } from '#shared/imports';
import { OperationError } from '../errors.ts';
import { shippedPath } from '../paths.ts';

export const orderSchema = z.union([
  z.object({ paths: z.array(z.string()), options: importOptionsSchema, uploadFolder: z.string().optional() }),
  z.object({ id: z.string(), format: z.enum(exportFormats), folder: z.string() }),
  z.object({ delete: z.string() }),
]);

const newsSchema = z.object({
  progress: importProgressSchema.optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});

export type News = z.infer<typeof newsSchema>;

/** Imports, exports or deletes in a process of its own, so that the engine goes on answering and a stop takes effect at once. */
export async function workApart(
  order: z.infer<typeof orderSchema>,
  signal: AbortSignal | undefined,
  onProgress?: (progress: ImportProgress) => void,
): Promise<unknown> {
  const child = fork(shippedPath('dist', 'exchange.js'), {
    execArgv: [],
    stdio: 'ignore',
    signal,
    killSignal: 'SIGKILL',
  });
  let last: News = {};
  child.on('message', (message) => {
    last = newsSchema.parse(message);
    if (last.progress) onProgress?.(last.progress);
  });
  child.send(order);
  await once(child, 'close');
  if (last.result === undefined) throw new OperationError(last.error ?? 'The work stopped before it was done.');
  return last.result;
}
