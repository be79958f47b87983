import { join } from 'node:path';
import { expect } from 'vitest';
import { openStore, type Store } from '#engine/store/store';

/** `npm run faults` is the long form. */
export const isLong = process.env.MODE === 'long';
export const seed = Number(process.env.FAULTS_SEED ?? 1);

export const databaseIn = (home: string) => join(home, 'bakeoff.db');

export function inStore<Result>(home: string, read: (store: Store) => Result) {
  const store = openStore(home);
  try {
    return read(store);
  } finally {
    store.close();
  }
}

export const column = <Value = number>(home: string, sql: string) =>
  inStore(home, (store) => store.sql<Value>(sql).pluck().all());

/** What must hold of a database after any fault. */
export function expectSound(home: string) {
  const count = (outcome: string) =>
    `(SELECT count(*) FROM trials WHERE contestant_id = contestants.id AND replaced = 0 AND outcome = '${outcome}')`;
  const answers = inStore(home, (store) =>
    [
      'PRAGMA integrity_check',
      'PRAGMA foreign_key_check',
      `SELECT 'miscounted ' || name FROM contestants
       WHERE (passed, failed, unmeasured) != (${['pass', 'fail', 'unmeasured'].map(count).join()})`,
      `SELECT 'half of trial ' || trials.id FROM trials JOIN contestants ON contestants.id = contestant_id
       WHERE entry IS NOT NULL AND trials.id NOT IN (SELECT trial_id FROM traces JOIN verdicts USING (trial_id))`,
    ].flatMap((sql) => store.sql<string>(sql).pluck().all()),
  );
  expect(answers).toEqual(['ok']);
}

export function resultsCsv(rows: number) {
  const lines = Array.from({ length: rows }, (_, index) => `m${index % 2},d,case-${index >> 1},1,${index % 3 > 0}`);
  return ['model,domain,case,run,passed', ...lines].join('\n');
}
