import { kpisSchema } from '#shared/kpis';
import { suggestionSchema, tagSchema } from '#shared/triage';
import type { QueueRow, Trial, TrialFilter, TrialRow } from '#shared/trial';
import { gatesSchema, verdictSchema } from '#shared/verdict';
import { InputError } from '../errors.ts';
import { searchHits } from './search.ts';
import { parseColumn, type Store } from './store.ts';
import { readSuite } from './suites.ts';
import { TAG_JSON, tagInForce } from './tags.ts';
import { readTrace } from './traces.ts';

const suggested = (column: string): string => `(SELECT ${column} FROM suggestions WHERE trial_id = trials.id)`;
const hasOwner = (owner: string, wanted: string): string =>
  `CASE ${wanted} WHEN 'any' THEN ${owner} IS NOT NULL WHEN 'none' THEN ${owner} IS NULL ELSE ${owner} = ${wanted} END`;

// Subqueries rather than joins, so that rows which are only counted or skipped never leave the index.
const CASE_NAME = '(SELECT name FROM cases WHERE id = case_id)';
const ofSuite = (column: string): string =>
  `(SELECT suites.${column} FROM cases JOIN suites ON suites.id = suite_id WHERE cases.id = case_id)`;
const casesWhere = (condition: string): string =>
  `(SELECT cases.id FROM suites CROSS JOIN cases ON suite_id = suites.id WHERE bakeoff_id = @bakeoff AND ${condition})`;

const COLUMNS = `trials.id, contestants.bakeoff_id AS bakeoff, contestants.name AS contestant, ${ofSuite('name')} AS suite,
  ${ofSuite('domain')} AS domain, ${CASE_NAME} AS "case", run, outcome, cause, summary, gates, kpis, steps, prompt_tokens AS promptTokens, cached_tokens AS cachedTokens,
  output_tokens AS outputTokens, first_token_ms AS firstTokenMs, total_ms AS totalMs, decode_ms AS decodeMs, concurrency,
  ${suggested("json_object('owner', owner, 'reason', reason, 'rule', rule)")} AS suggestion, ${tagInForce(TAG_JSON)} AS tag`;

type JsonColumn = 'suggestion' | 'tag' | 'gates' | 'kpis';
type StoredRow = Omit<TrialRow, JsonColumn> & Record<JsonColumn, string | null>;

function parseRow(row: StoredRow): TrialRow {
  return {
    ...row,
    suggestion: parseColumn(suggestionSchema, row.suggestion),
    tag: parseColumn(tagSchema, row.tag),
    gates: parseColumn(gatesSchema, row.gates),
    kpis: parseColumn(kpisSchema, row.kpis),
  };
}

// CROSS JOIN fixes the order of the loops, so that rows come off the index already sorted.
const TABLES = 'contestants CROSS JOIN trials INDEXED BY trials_listed ON contestant_id = contestants.id';

const QUEUE_PART = 10_000;

const CONDITIONS: Record<keyof TrialFilter, string> = {
  contestant: 'contestants.name IN (SELECT value FROM json_each(@contestant))',
  suite: `case_id IN ${casesWhere('suites.name = @suite')}`,
  domain: `case_id IN ${casesWhere('domain = @domain')}`,
  case: `case_id IN ${casesWhere('cases.name = @case')}`,
  run: 'run = @run',
  outcome: 'outcome IN (SELECT value FROM json_each(@outcome))',
  cause: 'cause = @cause',
  tag: hasOwner(tagInForce('owner'), '@tag'),
  suggestion: hasOwner(suggested('owner'), '@suggestion'),
  rule: `${suggested('rule')} = @rule`,
  search: "substr(@search, trials.id + 1, 1) = x'01'",
};

function selection(
  store: Store,
  bakeoff: string,
  filter: TrialFilter,
): { where: string; values: Record<string, unknown> } {
  const conditions = ['contestants.bakeoff_id = @bakeoff', 'replaced = 0'];
  const values: Record<string, unknown> = { bakeoff };
  for (const [name, condition] of Object.entries(CONDITIONS)) {
    const value = filter[name as keyof TrialFilter];
    if (value === undefined) continue;
    conditions.push(condition);
    values[name] = Array.isArray(value) ? JSON.stringify(value) : value;
  }
  if (filter.search !== undefined) values.search = searchHits(store, bakeoff, filter.search);
  return { where: conditions.join(' AND '), values };
}

/** By contestant, then case, then run. Rows are read as they are consumed. */
export function* findTrials(
  store: Store,
  bakeoff: string,
  filter: TrialFilter,
  page = { offset: 0, limit: -1 },
): IterableIterator<TrialRow> {
  const { where, values } = selection(store, bakeoff, filter);
  const rows = store.sql<StoredRow>(
    `SELECT ${COLUMNS} FROM ${TABLES} WHERE ${where} ORDER BY contestants.name, case_id, run LIMIT @limit OFFSET @offset`,
  );
  for (const row of rows.iterate({ ...values, ...page })) yield parseRow(row);
}

/** Trials that did not pass, and passes that a rule finds odd. Those of one case are together. `part` counts from 1. */
export function findQueue(
  store: Store,
  bakeoff: string,
  filter: TrialFilter,
  part: number,
): { rows: QueueRow[]; hasMore: boolean } {
  const { where, values } = selection(store, bakeoff, filter);
  // Walking both lists of ids in order needs no sort, so the query stops at the end of the part.
  const rows = store
    .sql<QueueRow>(
      `SELECT trials.id, contestants.name AS contestant, ${ofSuite('name')} AS suite, walked.name AS "case", run, outcome, cause,
         ${suggested('rule')} AS rule, ${suggested('owner')} AS suggested, ${tagInForce('owner')} AS tagged
       FROM cases AS walked CROSS JOIN ${TABLES.replace('contestants', 'contestants NOT INDEXED')} AND case_id = walked.id
       WHERE walked.id IN ${casesWhere('retired = 0')} AND contestants.id IN (SELECT id FROM contestants WHERE bakeoff_id = @bakeoff)
         AND ${where} AND (outcome != 'pass' OR ${suggested('1')})
       ORDER BY walked.id, contestants.id, run LIMIT ${QUEUE_PART + 1} OFFSET @offset`,
    )
    .all({ ...values, offset: QUEUE_PART * (part - 1) });
  return { rows: rows.slice(0, QUEUE_PART), hasMore: rows.length > QUEUE_PART };
}

export type Peer = Pick<TrialRow, 'id' | 'contestant' | 'run' | 'outcome' | 'summary'>;

/** Every trial of a trial's case, itself included. */
export function findPeers(store: Store, id: number): Peer[] {
  return store
    .sql<Peer>(
      `SELECT trials.id, name AS contestant, run, outcome, summary FROM trials CROSS JOIN contestants ON contestants.id = contestant_id
       WHERE case_id = (SELECT case_id FROM trials WHERE id = ?) AND replaced = 0 ORDER BY contestant_id, run`,
    )
    .all(id);
}

export function countTrials(store: Store, bakeoff: string, filter: TrialFilter): number {
  const { where, values } = selection(store, bakeoff, filter);
  return store.sql<number>(`SELECT count(*) FROM ${TABLES} WHERE ${where}`).pluck().get(values) ?? 0;
}

export function haveKpis(store: Store, bakeoff: string, filter: TrialFilter): boolean {
  const { where, values } = selection(store, bakeoff, filter);
  const tables = TABLES.replace('trials_listed', 'trials_with_kpis');
  return store.sql<unknown>(`SELECT 1 FROM ${tables} WHERE ${where} AND kpis IS NOT NULL`).get(values) !== undefined;
}

export function readTrial(store: Store, id: number): Trial {
  return { ...readTrialWithoutTrace(store, id), trace: readTrace(store, id) };
}

const ONE_TRIAL = `SELECT ${COLUMNS}, ${ofSuite('id')} AS suiteId,
    (SELECT body FROM verdicts WHERE trial_id = trials.id ORDER BY id DESC LIMIT 1) AS verdict
  FROM trials JOIN contestants ON contestants.id = contestant_id WHERE trials.id = ?`;

export function readTrialWithoutTrace(store: Store, id: number): Omit<Trial, 'trace'> {
  const found = store.sql<StoredRow & { suiteId: number; verdict: string | null }>(ONE_TRIAL).get(id);
  if (!found) throw new InputError(`There is no trial ${id}. \`bakeoff trials\` shows the ids.`);
  const { suiteId, verdict, ...row } = found;
  return {
    ...parseRow(row),
    task: readSuite(store, suiteId)?.tasks.get(row.case) ?? null,
    verdict: parseColumn(verdictSchema, verdict),
  };
}
