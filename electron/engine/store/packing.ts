import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { messageOf, OperationError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import type { Store } from './store.ts';

export function pack(text: string): Buffer {
  return deflateRawSync(text, { level: 4 });
}

export function unpack(body: Buffer): string {
  try {
    return inflateRawSync(body).toString();
  } catch (error) {
    throw new OperationError(
      `A record in bakeoff.db is damaged (${messageOf(error)}). Restore the file from a backup.`,
    );
  }
}

/** The id of a text that many rows refer to, storing it if it is new. */
export function shareText(store: Store, text: string): number {
  const digest = sha256(text);
  const known = store.sql<number>('SELECT id FROM shared_texts WHERE sha256 = ?').pluck().get(digest);
  if (known !== undefined) return known;
  return Number(
    store.sql('INSERT INTO shared_texts (sha256, body) VALUES (?, ?)').run(digest, pack(text)).lastInsertRowid,
  );
}

export function readSharedText(store: Store, id: number): string {
  const body = store.sql<Buffer>('SELECT body FROM shared_texts WHERE id = ?').pluck().get(id);
  if (!body) throw new Error(`The database has lost shared text ${id}.`);
  return unpack(body);
}
