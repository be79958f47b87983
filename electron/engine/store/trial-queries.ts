import { kpisSchema } from '#shared/kpis';
import { suggestionSchema, tagSchema } from '#shared/triage';
import type { QueueRow, Trial, TrialFilter, TrialRow } from '#shared/trial';
import { gatesSchema, verdictSchema } from '#shared/verdict';
import { InputError } from '../errors.ts';
import { wordsOf } from '../triage/words.ts';
import { parseColumn, type Store } from './store.ts';
import { readSuite } from './suites.ts';
import { TAG_JSON, tagInForce } from './tags.ts';
import { readTrace } from './traces.ts';

const suggested = (column: string): string => `(SELECT ${column} FROM suggestions WHERE trial_id = trials.id)`;
const hasOwner = (owner: string, wanted: string): string =>
  `CASE ${wanted} WHEN 'any' THEN ${owner} IS NOT NULL WHEN 'none' THEN ${owner} IS NULL ELSE ${owner} = ${wanted} END`;

const COLUMNS = `trials.id, contestants.bakeoff_id AS bakeoff, contestants.name AS contestant, suites.name AS suite, domain,
  cases.name AS "case", run, outcome, cause, summary, gates, kpis, steps, prompt_tokens AS promptTokens, cached_tokens AS cachedTokens,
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
const TABLES = `contestants
  CROSS JOIN trials ON trials.contestant_id = contestants.id
  CROSS JOIN cases ON cases.id = case_id
  CROSS JOIN suites ON suites.id = suite_id`;

const CONDITIONS: Record<keyof TrialFilter, string> = {
  contestant: 'contestants.name IN (SELECT value FROM json_each(@contestant))',
  suite: 'suites.name = @suite',
  domain: 'domain = @domain',
  case: 'cases.name = @case',
  run: 'run = @run',
  outcome: 'outcome IN (SELECT value FROM json_each(@outcome))',
  cause: 'cause = @cause',
  tag: hasOwner(tagInForce('owner'), '@tag'),
  suggestion: hasOwner(suggested('owner'), '@suggestion'),
  rule: `${suggested('rule')} = @rule`,
  search: `NOT EXISTS (SELECT 1 FROM json_each(@search) AS word WHERE NOT (
    instr(ifnull((SELECT words FROM signatures WHERE trial_id = trials.id), ''), word.value)
    OR instr(lower(cases.name || ' ' || summary || ' ' || ifnull(${tagInForce('note')}, '')), word.value)))`,
};

function selection(bakeoff: string, filter: TrialFilter): { sql: string; values: Record<string, unknown> } {
  const conditions = ['contestants.bakeoff_id = @bakeoff', 'replaced = 0'];
  const values: Record<string, unknown> = { bakeoff };
  for (const [name, condition] of Object.entries(CONDITIONS)) {
    const value =
      name === 'search' && filter.search !== undefined ? searchTerms(filter.search) : filter[name as keyof TrialFilter];
    if (value === undefined) continue;
    conditions.push(condition);
    values[name] = Array.isArray(value) ? JSON.stringify(value) : value;
  }
  return { sql: `FROM ${TABLES} WHERE ${conditions.join(' AND ')}`, values };
}

/** A search for punctuation alone has no words, and is taken as it stands. */
function searchTerms(search: string): string[] {
  const words = wordsOf([search]);
  return words.length > 0 ? words : [search.trim()];
}

/** By contestant, then case, then run. Rows are read as they are consumed. */
export function* findTrials(
  store: Store,
  bakeoff: string,
  filter: TrialFilter,
  page = { offset: 0, limit: -1 },
): IterableIterator<TrialRow> {
  const { sql, values } = selection(bakeoff, filter);
  const rows = store.sql<StoredRow>(
    `SELECT ${COLUMNS} ${sql} ORDER BY contestants.name, case_id, run LIMIT @limit OFFSET @offset`,
  );
  for (const row of rows.iterate({ ...values, ...page })) yield parseRow(row);
}

/** Trials that did not pass, and passes that a rule finds odd. Those of one case are together. */
export function findQueue(store: Store, bakeoff: string, filter: TrialFilter): QueueRow[] {
  const { sql, values } = selection(bakeoff, filter);
  return store
    .sql<QueueRow>(
      `SELECT trials.id, contestants.name AS contestant, suites.name AS suite, cases.name AS "case", run, outcome, cause,
         ${suggested('rule')} AS rule, ${suggested('owner')} AS suggested, ${tagInForce('owner')} AS tagged
       ${sql} AND (outcome != 'pass' OR ${suggested('1')}) ORDER BY case_id, contestants.id, run`,
    )
    .all(values);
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
  const { sql, values } = selection(bakeoff, filter);
  return store.sql<number>(`SELECT count(*) ${sql}`).pluck().get(values) ?? 0;
}

export function readTrial(store: Store, id: number): Trial {
  return { ...readTrialWithoutTrace(store, id), trace: readTrace(store, id) };
}

export function readTrialWithoutTrace(store: Store, id: number): Omit<Trial, 'trace'> {
  const found = store
    .sql<StoredRow & { suiteId: number; verdict: string | null }>(
      `SELECT ${COLUMNS}, suite_id AS suiteId,
         (SELECT body FROM verdicts WHERE trial_id = trials.id ORDER BY id DESC LIMIT 1) AS verdict
       FROM ${TABLES.replaceAll('CROSS ', '')} WHERE trials.id = ?`,
    )
    .get(id);
  if (!found) throw new InputError(`There is no trial ${id}. \`bakeoff trials\` shows the ids.`);
  const { suiteId, verdict, ...row } = found;
  return {
    ...parseRow(row),
    task: readSuite(store, suiteId)?.tasks.get(row.case) ?? null,
    verdict: parseColumn(verdictSchema, verdict),
  };
}
