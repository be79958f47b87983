import type { SuiteSummary } from '#shared/bakeoff';
import { type Case, type Suite, suiteSchema, type Task, tasksOf } from '#shared/suite';
import { fingerprint } from '../hash.ts';
import { sharedTextReader, shareText } from './packing.ts';
import type { Store } from './store.ts';

export interface CaseRow {
  id: number;
  suiteId: number;
  suite: string;
  domain: string;
  name: string;
  group: string | null;
}

/** Adds a suite to a bakeoff, or replaces its definition, and enters `cases` of it to be run. */
export function saveSuite(store: Store, bakeoffId: string, suite: Suite, source: string, cases: readonly Case[]): void {
  const suiteId = store
    .sql<number>(
      `INSERT INTO suites (bakeoff_id, name, domain, hash, source, definition_id) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET
         domain = excluded.domain, hash = excluded.hash, source = excluded.source, definition_id = excluded.definition_id
       RETURNING id`,
    )
    .pluck()
    .get(bakeoffId, suite.name, suite.domain, fingerprint(suite), source, shareText(store, JSON.stringify(suite)));
  const enter = store.sql(
    'INSERT INTO cases (suite_id, name, group_name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET group_name = excluded.group_name, retired = 0',
  );
  for (const { id, group } of cases) enter.run(suiteId, id, group ?? null);
}

export function listSuites(store: Store, bakeoffId: string): SuiteSummary[] {
  return store
    .sql<SuiteSummary>(
      `SELECT id, name, domain, hash, source, (SELECT count(*) FROM cases WHERE suite_id = suites.id AND retired = 0) AS cases
       FROM suites WHERE bakeoff_id = ? ORDER BY id`,
    )
    .all(bakeoffId);
}

export function listCases(store: Store, bakeoffId: string): CaseRow[] {
  // One JSON text comes out of SQLite several times quicker than a row for each case.
  const suites = store.sql<Pick<CaseRow, 'suiteId' | 'suite' | 'domain'> & { cases: string }>(
    `SELECT id AS suiteId, name AS suite, domain, (
       SELECT json_group_array(json_array(id, name, group_name)) FROM cases WHERE suite_id = suites.id AND retired = 0
     ) AS cases FROM suites WHERE bakeoff_id = ? ORDER BY id`,
  );
  const lists = suites
    .all(bakeoffId)
    .map(({ suiteId, suite, domain, cases }) =>
      (JSON.parse(cases) as [number, string, string | null][])
        .map(([id, name, group]) => ({ id, suiteId, suite, domain, name, group }))
        .sort((a, b) => a.id - b.id),
    );
  return new Array<CaseRow>().concat(...lists);
}

export interface StoredSuite {
  suite: Suite;
  /** By case id. */
  tasks: ReadonlyMap<string, Task>;
}

const readDefinition = sharedTextReader((text): StoredSuite => {
  const suite = suiteSchema.parse(JSON.parse(text));
  return { suite, tasks: new Map(tasksOf(suite).map((task) => [task.id, task])) };
});

/** Null for results that came without their suite. */
export function readSuite(store: Store, suiteId: number): StoredSuite | null {
  const id = store.sql<number | null>('SELECT definition_id FROM suites WHERE id = ?').pluck().get(suiteId);
  return typeof id === 'number' ? readDefinition(store, id) : null;
}
