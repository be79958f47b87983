import type { Bakeoff } from '#shared/bakeoff';
import type { ExportFormat } from '#shared/export-formats';
import { InputError } from '../../errors.ts';
import { readBakeoff } from '../../store/bakeoffs.ts';
import type { Store } from '../../store/store.ts';
import { writeBundle } from '../bundle/write-bundle.ts';
import { writeInspectLogs } from '../inspect/write-logs.ts';
import { writeTrajectories } from './write-trajectories.ts';

/** Writes at or under `out`, and returns the files' paths. */
type Writer = (store: Store, bakeoff: Bakeoff, out: string) => string[] | Promise<string[]>;

const WRITERS: Record<ExportFormat, Writer> = {
  atif: writeTrajectories,
  bundle: writeBundle,
  inspect: writeInspectLogs,
};

export async function exportBakeoff(
  store: Store,
  reference: string,
  format: ExportFormat,
  out: string,
): Promise<string[]> {
  try {
    return await WRITERS[format](store, readBakeoff(store, reference), out);
  } catch (error) {
    if (error instanceof Error && 'syscall' in error)
      throw new InputError(`${out} cannot be written: ${error.message}`);
    throw error;
  }
}
