import type { Cause, Outcome } from '#shared/causes';
import type { Trace } from '#shared/trace';
import { type Judged, type Signature, signatureOf, signatureSchema } from '../triage/signature.ts';
import { searchableWords } from '../triage/words.ts';
import type { Store } from './store.ts';
import { readTrialWithoutTrace } from './trial-queries.ts';

export function saveSignature(store: Store, trialId: number, verdict: Judged, trace: Trace | null): void {
  const signature = trace ? signatureOf(verdict, trace, () => readTrialWithoutTrace(store, trialId).task) : {};
  const label = store
    .sql<string>("SELECT name || ' ' || summary FROM trials JOIN cases ON cases.id = case_id WHERE trials.id = ?")
    .pluck()
    .get(trialId);
  store
    .sql('INSERT OR REPLACE INTO signatures (trial_id, body, words) VALUES (?, ?, ?)')
    .run(trialId, JSON.stringify(signature), `${label?.toLowerCase()} ${trace ? searchableWords(trace) : ''}`);
}

const OF_CASES = 'case_id IN (SELECT value FROM json_each(?))';

export function unsignedTrials(store: Store, caseIds: readonly number[]): number[] {
  return store
    .sql<number>(
      `SELECT id FROM trials WHERE ${OF_CASES}
       AND NOT EXISTS (SELECT 1 FROM signatures WHERE trial_id = trials.id) AND replaced = 0`,
    )
    .pluck()
    .all(JSON.stringify(caseIds));
}

/** A trial, and the model behind its contestant. Configurations of one model share that name. */
export interface SignedTrial {
  id: number;
  model: string;
  caseId: number;
  outcome: Outcome;
  cause: Cause | null;
  steps: number | null;
  signature: Signature;
}

type Row = [id: number, contestantId: number, caseId: number, Outcome, Cause | null, steps: number | null, unknown];

/** `models` is by contestant id. */
export function signedTrials(
  store: Store,
  caseIds: readonly number[],
  models: ReadonlyMap<number, string>,
): SignedTrial[] {
  const json = store.sql<string>(
    `SELECT json_group_array(json_array(id, contestant_id, case_id, outcome, cause, steps, json(nullif(body, '{}'))))
     FROM trials LEFT JOIN signatures ON trial_id = id WHERE ${OF_CASES} AND replaced = 0`,
  );
  const rows = JSON.parse(json.pluck().get(JSON.stringify(caseIds)) ?? '[]') as Row[];
  return rows.map(([id, contestantId, caseId, outcome, cause, steps, body]) => ({
    id,
    model: models.get(contestantId) ?? '',
    caseId,
    outcome,
    cause,
    steps,
    signature: body === null ? {} : signatureSchema.parse(body),
  }));
}
