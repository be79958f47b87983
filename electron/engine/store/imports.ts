import { type Calibration, calibrationSchema } from '#shared/calibration';
import { type ImportedLog, importedLogSchema } from '#shared/imports';
import type { Store } from './store.ts';

/** The bakeoff that something was imported into. */
export function findImport(store: Store, uid: string): string | undefined {
  return store.sql<string>('SELECT bakeoff_id FROM imports WHERE uid = ?').pluck().get(uid);
}

export function recordImport(store: Store, bakeoffId: string, uid: string, log?: ImportedLog): void {
  store.sql('INSERT INTO imports VALUES (?, ?, ?)').run(bakeoffId, uid, log ? JSON.stringify(log) : null);
}

/** By uid, in the order of their import. */
export function importedLogs(store: Store, bakeoffId: string): Map<string, ImportedLog> {
  const rows = store
    .sql<[string, string]>('SELECT uid, log FROM imports WHERE bakeoff_id = ? AND log IS NOT NULL ORDER BY rowid')
    .raw()
    .all(bakeoffId);
  return new Map(rows.map(([uid, log]) => [uid, importedLogSchema.parse(JSON.parse(log))]));
}

export function carriedCalibrations(store: Store, contestantId: number): Calibration[] {
  return store
    .sql<string>('SELECT body FROM carried_calibrations WHERE contestant_id = ?')
    .pluck()
    .all(contestantId)
    .map((body) => calibrationSchema.parse(JSON.parse(body)));
}
