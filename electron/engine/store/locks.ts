import { mkdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../errors.ts';
import { connect, isBusy } from './sqlite.ts';
import type { Store } from './store.ts';

export type Release = () => void;

/**
 * Takes a lock among all processes on this data folder, or returns null if it is held.
 * It is an SQLite file lock, which the system frees when its holder dies, so it is never stale.
 */
export function tryLock(store: Store, name: string, patienceMs = 0): Release | null {
  mkdirSync(lockPath(store, ''), { recursive: true });
  const connection = connect(lockPath(store, name), { timeout: patienceMs });
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void connection.close();
  } catch (error) {
    connection.close();
    if (isBusy(error)) return null;
    if (codeOf(error) !== 'SQLITE_NOTADB') throw error;
    // A lock is an empty file, so whatever was written there can go.
    truncateSync(lockPath(store, name));
    return tryLock(store, name, patienceMs);
  }
}

export function lockPath(store: Store, name: string): string {
  return join(store.folder, 'locks', name);
}

export function isLocked(store: Store, name: string): boolean {
  const release = tryLock(store, name, 5);
  release?.();
  return release === null;
}
