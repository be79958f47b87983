import type { Trace } from '#shared/trace';
import { costsOf } from '#shared/trial';
import type { Verdict } from '#shared/verdict';
import { BLOCK_SIZE, packBlock } from './packed-trials.ts';
import { saveSignature } from './signatures.ts';
import type { Store } from './store.ts';
import { insertTrace } from './traces.ts';

export interface TrialPlace {
  contestantId: number;
  caseId: number;
  run: number;
}

export interface FinishedTrial extends TrialPlace {
  /** A result from elsewhere may have an outcome and no more. */
  verdict: Verdict | Pick<Verdict, 'outcome' | 'cause' | 'summary'>;
  trace: Trace | null;
  /** Default: now. With its place, this tells a trial from any other when copies of a bakeoff are merged. */
  scoredAt?: number;
}

/** Call inside `store.write`. A place holds one trial, so recording a measured one twice throws. */
export function insertTrial(
  store: Store,
  { contestantId, caseId, run, verdict, trace, scoredAt = Date.now() }: FinishedTrial,
): number {
  store
    .sql(
      `UPDATE trials SET replaced = 1
       WHERE contestant_id = ? AND case_id = ? AND run = ? AND replaced = 0 AND outcome = 'unmeasured'`,
    )
    .run(contestantId, caseId, run);
  const { outcome, cause, summary } = verdict;
  const gates = 'gates' in verdict && verdict.gates ? JSON.stringify(verdict.gates) : null;
  const kpis = 'kpis' in verdict && verdict.kpis ? JSON.stringify(verdict.kpis) : null;
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO trials (contestant_id, case_id, run, outcome, cause, summary, steps, prompt_tokens, cached_tokens,
         output_tokens, first_token_ms, total_ms, decode_ms, concurrency, gates, kpis)
       VALUES (@contestantId, @caseId, @run, @outcome, @cause, @summary, @steps, @promptTokens, @cachedTokens,
         @outputTokens, @firstTokenMs, @totalMs, @decodeMs, @concurrency, @gates, @kpis)`,
    )
    .run({ contestantId, caseId, run, outcome, cause, summary, gates, kpis, ...costsOf(trace) });
  const id = Number(lastInsertRowid);
  if (trace) insertTrace(store, id, trace);
  if ('dimensions' in verdict) {
    store
      .sql('INSERT INTO verdicts (trial_id, scored_at, body) VALUES (?, ?, ?)')
      .run(id, scoredAt, JSON.stringify(verdict));
  }
  saveSignature(store, id, verdict, trace);
  if (id % BLOCK_SIZE === 0) packBlock(store, id / BLOCK_SIZE - 1);
  return id;
}

export function cacheTotals(store: Store, contestantId: number): { prompt: number; cached: number; trials: number } {
  const totals = store.sql<{ prompt: number; cached: number; trials: number }>(
    `SELECT total(prompt_tokens) AS prompt, total(cached_tokens) AS cached, count(*) AS trials
     FROM trials WHERE contestant_id = ? AND replaced = 0 AND cached_tokens IS NOT NULL`,
  );
  return totals.get(contestantId) ?? { prompt: 0, cached: 0, trials: 0 };
}
