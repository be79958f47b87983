import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { messageOf, OperationError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import { recent } from './recent.ts';
import type { Store } from './store.ts';

const MOST_REMEMBERED = 32;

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

/** Reads shared texts as `parse` makes them, and remembers the last few, so callers must not change what they get. */
export function sharedTextReader<Value>(parse: (text: string) => Value): (store: Store, id: number) => Value {
  const remember = recent<Value>(MOST_REMEMBERED);
  return (store, id) => {
    // An id that was rolled back is given out again, so the digest says which text it is.
    const digest = store.sql<string>('SELECT sha256 FROM shared_texts WHERE id = ?').pluck().get(id);
    if (!digest) throw new Error(`The database has lost shared text ${id}.`);
    const body = store.sql<Buffer>('SELECT body FROM shared_texts WHERE id = ?').pluck();
    return remember(store, id, digest, () => parse(unpack(body.get(id) ?? Buffer.of())));
  };
}
