import { join } from 'node:path';
import type { Bakeoff } from '#shared/bakeoff';
import { writeAtomically } from '../../atomic-write.ts';
import { InputError } from '../../errors.ts';
import type { Store } from '../../store/store.ts';
import { findTrials, readTrial } from '../../store/trial-queries.ts';
import { atifOf } from '../atif.ts';

/** A file of ATIF for each trial, in the folder `out`. */
export function writeTrajectories(store: Store, bakeoff: Bakeoff, out: string): string[] {
  const rows = [...findTrials(store, bakeoff.id, {})];
  if (rows.length === 0) throw new InputError(`"${bakeoff.name}" has no trials to export.`);
  return rows.map(({ id, contestant, case: caseName, run }) => {
    const label = [contestant, caseName].map((name) => name.replace(/[^\p{L}\p{N}.]+/gu, '-').slice(0, 30)).join('_');
    const path = join(out, `${id}_${label.toWellFormed()}_run-${run}.json`);
    writeAtomically(path, atifOf(readTrial(store, id)), { flush: false });
    return path;
  });
}
