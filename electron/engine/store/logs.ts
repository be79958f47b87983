import { z } from 'zod';
import { pack, unpack } from './packing.ts';
import type { Store } from './store.ts';

export interface LogLine {
  at: number;
  text: string;
}

const linesSchema = z.array(z.tuple([z.number(), z.string()]));

export function appendLog(store: Store, contestantId: number, lines: readonly LogLine[]): void {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  const body = pack(JSON.stringify(lines.map(({ at, text }) => [at - first.at, text])));
  store
    .sql('INSERT INTO logs (contestant_id, first_at, last_at, body) VALUES (?, ?, ?, ?)')
    .run(contestantId, first.at, last.at, body);
}

/** The newest `limit` lines between two times, oldest first. */
export function readLog(
  store: Store,
  contestantId: number,
  { from = 0, to = Number.MAX_SAFE_INTEGER, limit = Infinity }: { from?: number; to?: number; limit?: number },
): LogLine[] {
  const chunks = store.sql<{ first_at: number; body: Buffer }>(
    'SELECT first_at, body FROM logs WHERE contestant_id = ? AND last_at >= ? AND first_at <= ? ORDER BY last_at DESC, id DESC',
  );
  const newestFirst: LogLine[] = [];
  for (const chunk of chunks.iterate(contestantId, from, to)) {
    for (const [offset, text] of linesSchema.parse(JSON.parse(unpack(chunk.body))).reverse()) {
      const at = chunk.first_at + offset;
      if (at >= from && at <= to && newestFirst.length < limit) newestFirst.push({ at, text });
    }
    if (newestFirst.length >= limit) break;
  }
  return newestFirst.reverse();
}
