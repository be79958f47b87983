/** SQLite needs free space even to open a database or delete from it, so a file holds some back for a full disk. */
import { randomBytes } from 'node:crypto';
import { rmSync, statfsSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Twice what the write-ahead log holds between checkpoints. */
const RESERVE_BYTES = 8 * 2 ** 20;
const BYTES_TO_OPEN = 2 ** 17;

const pathIn = (folder: string): string => join(folder, 'reserve');
const sizeIn = (folder: string): number => statSync(pathIn(folder), { throwIfNoEntry: false })?.size ?? 0;

export function fillReserve(folder: string): void {
  try {
    // Zeros would hold nothing on a disk that compresses.
    if (sizeIn(folder) < RESERVE_BYTES && freeIn(folder) > 2 * RESERVE_BYTES)
      writeFileSync(pathIn(folder), randomBytes(RESERVE_BYTES));
  } catch {
    // A quota can refuse what the disk has room for, and the database works without a reserve.
  }
}

/** Gives up only what opening takes, so that the rest is there for a deletion. */
export function makeRoomToOpen(folder: string): void {
  const held = sizeIn(folder);
  if (held > 0 && freeIn(folder) < BYTES_TO_OPEN) truncateSync(pathIn(folder), Math.max(0, held - BYTES_TO_OPEN));
}

export function releaseReserve(folder: string): void {
  rmSync(pathIn(folder), { force: true });
}

function freeIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
