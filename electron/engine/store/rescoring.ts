import { z } from 'zod';
import type { Outcome } from '#shared/causes';
import type { EarlierVerdict } from '#shared/rescore';
import { type CheckRun, traceSchema } from '#shared/trace';
import { type Verdict, verdictSchema } from '#shared/verdict';
import type { Store } from './store.ts';
import { insertTrace, readTrace } from './traces.ts';

const APPLIED_AT_ONCE = 200;

export interface ScoredTrial {
  id: number;
  contestant: string;
  run: number;
  outcome: Outcome;
  /** The verdict in force, as JSON. */
  verdict: string | null;
}

/** Every case that a suite has had in its bakeoff, those that have left it included. */
export function enteredCases(store: Store, suiteId: number): { id: number; name: string }[] {
  return store
    .sql<{ id: number; name: string }>('SELECT id, name FROM cases WHERE suite_id = ? ORDER BY id')
    .all(suiteId);
}

export function trialsOfCase(store: Store, caseId: number): ScoredTrial[] {
  return store
    .sql<ScoredTrial>(
      `SELECT trials.id, name AS contestant, run, outcome,
         (SELECT body FROM verdicts WHERE trial_id = trials.id ORDER BY id DESC LIMIT 1) AS verdict
       FROM trials CROSS JOIN contestants ON contestants.id = contestant_id
       WHERE case_id = ? AND replaced = 0 ORDER BY contestant_id, run`,
    )
    .all(caseId);
}

/** The case keeps its trials, but counts for nothing until it is entered again. */
export function retireCase(store: Store, caseId: number): void {
  store.sql('UPDATE cases SET retired = 1 WHERE id = ?').run(caseId);
}

/** A signature depends on the key as well as on the verdict. */
export function forgetSignatures(store: Store, caseId: number): void {
  store.sql('DELETE FROM signatures WHERE trial_id IN (SELECT id FROM trials WHERE case_id = ?)').run(caseId);
  store
    .sql('DELETE FROM suggested WHERE contestant_id IN (SELECT contestant_id FROM trials WHERE case_id = ?)')
    .run(caseId);
}

/** Oldest first, without the one in force. */
export function earlierVerdicts(store: Store, trialId: number): EarlierVerdict[] {
  return store
    .sql<{ scoredAt: number; body: string }>(
      'SELECT scored_at AS scoredAt, body FROM verdicts WHERE trial_id = ? ORDER BY id',
    )
    .all(trialId)
    .slice(0, -1)
    .map(({ scoredAt, body }) => {
      const { outcome, cause, summary } = verdictSchema.parse(JSON.parse(body));
      return { scoredAt, outcome, cause, summary };
    });
}

/** No verdict means that the trial is replaced. `checks` are runs that its trace did not have. */
interface Amendment {
  verdict?: Verdict;
  checks?: CheckRun[];
}

const amendmentSchema = z.object({ verdict: verdictSchema.optional(), checks: traceSchema.shape.checks });

/** Amendments wait in a temporary table, so that any number of them cost no memory and take effect in one commit. */
export class Amendments {
  constructor(
    private readonly store: Store,
    private readonly bakeoffId: string,
  ) {
    store
      .sql('CREATE TEMP TABLE IF NOT EXISTS amendments (trial_id INTEGER PRIMARY KEY, bakeoff_id TEXT, body TEXT)')
      .run();
  }

  add(trialId: number, amendment: Amendment): void {
    this.store.sql('INSERT INTO amendments VALUES (?, ?, ?)').run(trialId, this.bakeoffId, JSON.stringify(amendment));
  }

  /** Call inside `store.write`. */
  apply(): void {
    const page = this.store.sql<{ id: number; body: string }>(
      'SELECT trial_id AS id, body FROM amendments WHERE bakeoff_id = ? AND trial_id > ? ORDER BY trial_id LIMIT ?',
    );
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows: { id: number; body: string }[] = page.all(this.bakeoffId, after, APPLIED_AT_ONCE);
      for (const { id, body } of rows) amend(this.store, id, amendmentSchema.parse(JSON.parse(body)));
      after = rows.at(-1)?.id;
    }
  }

  discard(): void {
    this.store.sql('DELETE FROM amendments WHERE bakeoff_id = ?').run(this.bakeoffId);
  }
}

function amend(store: Store, id: number, { verdict, checks }: Amendment): void {
  if (!verdict) return void store.sql('UPDATE trials SET replaced = 1 WHERE id = ?').run(id);
  const trace = checks && readTrace(store, id);
  if (trace) {
    store.sql('DELETE FROM traces WHERE trial_id = ?').run(id);
    insertTrace(store, id, { ...trace, checks: [...(trace.checks ?? []), ...checks] });
  }
  showVerdict(store, id, verdict);
  store
    .sql('INSERT INTO verdicts (trial_id, scored_at, body) VALUES (?, ?, ?)')
    .run(id, Date.now(), JSON.stringify(verdict));
}

function showVerdict(store: Store, id: number, verdict: Verdict): void {
  store
    .sql('UPDATE trials SET outcome = ?, cause = ?, summary = ?, gates = ?, kpis = ? WHERE id = ?')
    .run(
      verdict.outcome,
      verdict.cause,
      verdict.summary,
      ...[verdict.gates, verdict.kpis].map((each) => (each ? JSON.stringify(each) : null)),
      id,
    );
}

/** After verdicts from another copy were added, which may be older than the one in force. */
export function putNewestVerdictInForce(store: Store, trialId: number): void {
  const body = store
    .sql<string>(
      `UPDATE verdicts SET id = (SELECT max(id) + 1 FROM verdicts)
       WHERE id = (SELECT id FROM verdicts WHERE trial_id = ? ORDER BY scored_at DESC, id DESC) RETURNING body`,
    )
    .pluck()
    .get(trialId);
  if (body) showVerdict(store, trialId, verdictSchema.parse(JSON.parse(body)));
}
