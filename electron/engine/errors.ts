import { dataFolder } from './paths.ts';

/** Bad usage or input. The message names the cause and, where there is one, the file, the line and the fix. */
export class InputError extends Error {}

/** The work could not be finished, for a reason that the message gives in plain words. */
export class OperationError extends Error {}

// SQLite's own messages name neither the file nor a way out.
const DATABASE_ADVICE: [code: RegExp, advice: string][] = [
  [/^SQLITE_(FULL|IOERR_SHMSIZE)/, 'is on a full disk. All that was saved is kept. Free some space, then try again'],
  [/^SQLITE_IOERR/, 'cannot be read or written. Check that its disk is connected, sound and not full'],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    'cannot be written. Check its permissions, or set BAKEOFF_HOME to another folder',
  ],
  [
    /^SQLITE_BUSY/,
    'is held by another process, such as a long import or a suspended Bakeoff. Try again when that ends',
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    "is damaged. Restore bakeoff.db from a backup, salvage it with sqlite3's `.recover`, or move it away to start afresh",
  ],
];

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const advice = DATABASE_ADVICE.find(([code]) => code.test(codeOf(error)))?.[1];
  return advice ? `The database in ${dataFolder()} ${advice}. (SQLite: ${message})` : message;
}
