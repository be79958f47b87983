import type { Cause, Outcome } from '#shared/causes';
import type { Trace } from '#shared/trace';
import { type Judged, type Signature, signatureOf, signatureSchema } from '../triage/signature.ts';
import { searchableWords } from '../triage/words.ts';
import type { Store } from './store.ts';
import { readTrialWithoutTrace } from './trial-queries.ts';

export function saveSignature(store: Store, trialId: number, verdict: Judged, trace: Trace | null): void {
  const signature = trace ? signatureOf(verdict, trace, () => readTrialWithoutTrace(store, trialId).task) : {};
  store
    .sql('INSERT OR REPLACE INTO signatures (trial_id, body, words) VALUES (?, ?, ?)')
    .run(trialId, JSON.stringify(signature), trace ? searchableWords(trace) : '');
}

export function unsignedTrials(store: Store, contestantId: number): number[] {
  return store
    .sql<number>(
      `SELECT id FROM trials WHERE contestant_id = ? AND replaced = 0
       AND NOT EXISTS (SELECT 1 FROM signatures WHERE trial_id = trials.id)`,
    )
    .pluck()
    .all(contestantId);
}

export interface SignedTrial {
  id: number;
  caseId: number;
  outcome: Outcome;
  cause: Cause | null;
  steps: number | null;
  signature: Signature;
}

export function signedTrials(store: Store, contestantId: number): SignedTrial[] {
  return store
    .sql<[number, number, Outcome, Cause | null, number | null, string | null]>(
      `SELECT id, case_id, outcome, cause, steps, nullif(body, '{}') FROM trials LEFT JOIN signatures ON trial_id = id
       WHERE contestant_id = ? AND replaced = 0`,
    )
    .raw()
    .all(contestantId)
    .map(([id, caseId, outcome, cause, steps, body]) => ({
      id,
      caseId,
      outcome,
      cause,
      steps,
      signature: body === null ? {} : signatureSchema.parse(JSON.parse(body)),
    }));
}
