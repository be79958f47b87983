import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { codeOf } from '../errors.ts';

export type Connection = BetterSqlite3.Database;

// better-sqlite3 13 crashes below Node-API 10, which Node 20 lacks.
const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

export function connect(path: string, options?: BetterSqlite3.Options): Connection {
  const Database = createRequire(import.meta.url)(driver) as typeof BetterSqlite3;
  return new Database(path, options);
}

export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_BUSY');
}

/** For writing what is derived, which can wait for space. Reading the trials should not. */
export function ignoreFullDisk(error: unknown): void {
  if (codeOf(error) !== 'SQLITE_FULL') throw error;
}
