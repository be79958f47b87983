import { groupBy, sumBy } from '#shared/collections';
import type { CaseStats } from '#shared/suite/browsing';
import type { Store } from './store.ts';

export interface SuiteUse {
  bakeoff: string;
  bakeoffName: string;
  createdAt: number;
  source: string;
  hash: string;
}

/** Suites that bakeoffs have run, newest first, and then those that a person added. */
export function knownSources(store: Store): { source: string; isUsed: boolean }[] {
  const used = store
    .sql<string>(
      `SELECT source FROM suites JOIN bakeoffs ON bakeoffs.id = bakeoff_id
       WHERE definition_id IS NOT NULL AND trust IS NOT 'unconfirmed' GROUP BY source ORDER BY max(suites.id) DESC`,
    )
    .pluck()
    .all();
  const added = store.sql<string>('SELECT source FROM added_suites ORDER BY source').pluck().all();
  return [...used.map((source) => ({ source, isUsed: true })), ...added.map((source) => ({ source, isUsed: false }))];
}

export function addSource(store: Store, source: string): void {
  store.sql('INSERT OR IGNORE INTO added_suites VALUES (?)').run(source);
}

export function forgetSource(store: Store, source: string): void {
  store.sql('DELETE FROM added_suites WHERE source = ?').run(source);
}

/** Newest first. */
export function usesOfName(store: Store, name: string): SuiteUse[] {
  return store
    .sql<SuiteUse>(
      `SELECT bakeoff_id AS bakeoff, bakeoffs.name AS bakeoffName, created_at AS createdAt, source, hash
       FROM suites JOIN bakeoffs ON bakeoffs.id = bakeoff_id WHERE suites.name = ? ORDER BY suites.id DESC`,
    )
    .all(name);
}

/** By case id. */
export function caseStats(store: Store, bakeoffId: string, suite: string): [string, CaseStats][] {
  const rows = store
    .sql<{ name: string; passed: number; measured: number }>(
      `SELECT cases.name, sum(outcome = 'pass') AS passed, count(*) AS measured
       FROM suites CROSS JOIN cases ON suite_id = suites.id
         CROSS JOIN contestants ON contestants.bakeoff_id = suites.bakeoff_id
         CROSS JOIN trials INDEXED BY trials_listed ON contestant_id = contestants.id AND case_id = cases.id
       WHERE suites.bakeoff_id = ? AND suites.name = ? AND replaced = 0 AND outcome != 'unmeasured'
       GROUP BY cases.name, contestants.name`,
    )
    .all(bakeoffId, suite);
  return Array.from(
    groupBy(rows, ({ name }) => name),
    ([name, contestants]) => {
      const always = contestants.filter(({ passed, measured }) => passed === measured).length;
      const never = contestants.filter(({ passed }) => passed === 0).length;
      const stats = {
        passed: sumBy(contestants, ({ passed }) => passed),
        measured: sumBy(contestants, ({ measured }) => measured),
        repeated: contestants.filter(({ measured }) => measured > 1).length,
        flaky: contestants.length - always - never,
        separates: contestants.length > 1 ? always > 0 && never > 0 : null,
      };
      return [name, stats];
    },
  );
}
