import { type Calibration, calibrationSchema } from '#shared/calibration';
import { canonicalJson } from '#shared/json';
import type { Store } from './store.ts';

/** It takes the place of any earlier one of the same file with the same flags and program. */
export function saveCalibration(store: Store, calibration: Calibration): void {
  const subjectOf = ({ path, basis, program, isOwnProgram }: Calibration): string =>
    canonicalJson([path, basis.flags, isOwnProgram && program]);
  store.write(() => {
    for (const earlier of readCalibrations(store)) {
      if (subjectOf(earlier) === subjectOf(calibration)) deleteCalibration(store, earlier.id);
    }
    store.sql('INSERT INTO calibrations (body) VALUES (?)').run(JSON.stringify(calibration));
  });
}

/** Newest first. */
export function readCalibrations(store: Store): (Calibration & { id: number })[] {
  return store
    .sql<{ id: number; body: string }>('SELECT id, body FROM calibrations ORDER BY id DESC')
    .all()
    .map(({ id, body }) => ({ id, ...calibrationSchema.parse(JSON.parse(body)) }));
}

export function deleteCalibration(store: Store, id: number): void {
  store.sql('DELETE FROM calibrations WHERE id = ?').run(id);
}
