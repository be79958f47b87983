import { z } from 'zod';
import type { Contestant, Counts } from '#shared/bakeoff';
import { type Entry, entrySchema } from '#shared/bakeoff-file';
import { type Fault, faultSchema } from '#shared/causes';
import { type Configuration, configurationSchema } from '#shared/configuration';
import { fingerprint } from '../hash.ts';
import { parseColumn, type Store } from './store.ts';

interface Row extends Counts {
  id: number;
  name: string;
  entry: string | null;
  identity: string | null;
  configuration: string | null;
  problem: string | null;
  notices: string;
  loadMs: number | null;
  peakMemoryMiB: number | null;
  isOut: number;
}

const noticesSchema = z.array(z.string());

/** Adds a contestant, or replaces the entry of the one with that name, and returns its id. */
export function saveContestant(store: Store, bakeoffId: string, name: string, entry: Entry | null): number {
  const upsert = store.sql<number>(
    'INSERT INTO contestants (bakeoff_id, name, entry) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET entry = excluded.entry RETURNING id',
  );
  return Number(upsert.pluck().get(bakeoffId, name, entry && JSON.stringify(entry)));
}

export function listContestants(store: Store, bakeoffId: string): Contestant[] {
  return store
    .sql<Row>(
      `SELECT id, name, entry, identity, configuration, problem, notices, load_ms AS loadMs, passed, failed, unmeasured,
         is_out AS isOut,
         (SELECT max(used_mib) FROM memory_samples WHERE contestant_id = contestants.id) AS peakMemoryMiB
       FROM contestants WHERE bakeoff_id = ? ORDER BY id`,
    )
    .all(bakeoffId)
    .map((row) => ({
      ...row,
      isOut: row.isOut === 1,
      entry: parseColumn(entrySchema, row.entry),
      configuration: parseColumn(configurationSchema, row.configuration),
      problem: parseColumn(faultSchema, row.problem),
      notices: parseColumn(noticesSchema, row.notices) ?? [],
    }));
}

export function recordLoad(store: Store, id: number, configuration: Configuration, loadMs: number | null): void {
  store
    .sql('UPDATE contestants SET identity = ?, configuration = ?, load_ms = ?, problem = NULL WHERE id = ?')
    .run(fingerprint(configuration), JSON.stringify(configuration), loadMs, id);
}

export function recordProblem(store: Store, id: number, problem: Fault): void {
  store.sql('UPDATE contestants SET problem = ? WHERE id = ?').run(JSON.stringify(problem), id);
}

export function addNotice(store: Store, id: number, notice: string): void {
  store
    .sql(
      `UPDATE contestants SET notices = json_insert(notices, '$[#]', @notice)
       WHERE id = @id AND @notice NOT IN (SELECT value FROM json_each(notices))`,
    )
    .run({ id, notice });
}

export function clearNotices(store: Store, id: number): void {
  store.sql("UPDATE contestants SET notices = '[]' WHERE id = ?").run(id);
}
