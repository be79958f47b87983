import type { Trial, TrialFilter, TrialRow } from '#shared/trial';
import { verdictSchema } from '#shared/verdict';
import { InputError } from '../errors.ts';
import { parseColumn, type Store } from './store.ts';
import { readSuite } from './suites.ts';
import { readTrace } from './traces.ts';

const COLUMNS = `trials.id, contestants.bakeoff_id AS bakeoff, contestants.name AS contestant, suites.name AS suite, domain,
  cases.name AS "case", run, outcome, cause, summary, steps, prompt_tokens AS promptTokens, cached_tokens AS cachedTokens,
  output_tokens AS outputTokens, first_token_ms AS firstTokenMs, total_ms AS totalMs, decode_ms AS decodeMs, concurrency`;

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
  search: "instr(lower(cases.name || ' ' || summary), lower(@search)) > 0",
};

function selection(bakeoff: string, filter: TrialFilter): { sql: string; values: Record<string, unknown> } {
  const conditions = ['contestants.bakeoff_id = @bakeoff', 'replaced = 0'];
  const values: Record<string, unknown> = { bakeoff };
  for (const [name, condition] of Object.entries(CONDITIONS)) {
    const value = filter[name as keyof TrialFilter];
    if (value === undefined) continue;
    conditions.push(condition);
    values[name] = Array.isArray(value) ? JSON.stringify(value) : value;
  }
  return { sql: `FROM ${TABLES} WHERE ${conditions.join(' AND ')}`, values };
}

/** By contestant, then case, then run. Rows are read as they are consumed. */
export function findTrials(
  store: Store,
  bakeoff: string,
  filter: TrialFilter,
  page = { offset: 0, limit: -1 },
): IterableIterator<TrialRow> {
  const { sql, values } = selection(bakeoff, filter);
  return store
    .sql<TrialRow>(`SELECT ${COLUMNS} ${sql} ORDER BY contestants.name, case_id, run LIMIT @limit OFFSET @offset`)
    .iterate({ ...values, ...page });
}

export function countTrials(store: Store, bakeoff: string, filter: TrialFilter): number {
  const { sql, values } = selection(bakeoff, filter);
  return store.sql<number>(`SELECT count(*) ${sql}`).pluck().get(values) ?? 0;
}

export function readTrial(store: Store, id: number): Trial {
  const found = store
    .sql<TrialRow & { suiteId: number; verdict: string | null }>(
      `SELECT ${COLUMNS}, suite_id AS suiteId,
         (SELECT body FROM verdicts WHERE trial_id = trials.id ORDER BY id DESC LIMIT 1) AS verdict
       FROM ${TABLES.replaceAll('CROSS ', '')} WHERE trials.id = ?`,
    )
    .get(id);
  if (!found) throw new InputError(`There is no trial ${id}. \`bakeoff trials\` shows the ids.`);
  const { suiteId, verdict, ...row } = found;
  return {
    ...row,
    task: readSuite(store, suiteId)?.tasks.get(row.case) ?? null,
    trace: readTrace(store, id),
    verdict: parseColumn(verdictSchema, verdict),
  };
}
