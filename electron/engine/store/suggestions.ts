import { randomUUID } from 'node:crypto';
import type { Suggestion } from '#shared/triage';
import type { Store } from './store.ts';

const OF_BAKEOFF = 'contestant_id IN (SELECT id FROM contestants WHERE bakeoff_id = ?)';

/** The database's own triggers notice a new trial or verdict, whoever wrote it. */
export function areSuggestionsStale(store: Store, bakeoffId: string): boolean {
  const stale = store.sql<number>(
    'SELECT 1 FROM contestants WHERE bakeoff_id = ? AND id NOT IN (SELECT contestant_id FROM suggested WHERE claim IS NULL)',
  );
  return stale.pluck().get(bakeoffId) !== undefined;
}

/**
 * Writes a bakeoff's suggestions in many short commits. Make it before reading any trial. A change to the trials
 * meanwhile, or another writer, removes its claim, and the suggestions then still count as stale when it has finished.
 */
export class SuggestionWriter {
  private readonly claim = randomUUID();

  constructor(
    private readonly store: Store,
    private readonly bakeoffId: string,
  ) {
    store
      .sql('INSERT OR REPLACE INTO suggested SELECT id, ? FROM contestants WHERE bakeoff_id = ?')
      .run(this.claim, bakeoffId);
  }

  /** Null takes a trial's suggestion away. */
  save(changes: readonly [trialId: number, Suggestion | null][]): void {
    const { store } = this;
    if (changes.length === 0) return;
    // The trial may have been deleted since it was read.
    const put = store.sql('INSERT OR REPLACE INTO suggestions SELECT id, ?, ?, ? FROM trials WHERE id = ?');
    store.write(() => {
      store.sql(`DELETE FROM suggested WHERE ${OF_BAKEOFF} AND claim IS NOT ?`).run(this.bakeoffId, this.claim);
      for (const [trialId, suggestion] of changes) {
        if (suggestion) put.run(suggestion.rule, suggestion.owner, suggestion.reason, trialId);
        else store.sql('DELETE FROM suggestions WHERE trial_id = ?').run(trialId);
      }
    });
  }

  finish(): void {
    this.store.sql('UPDATE suggested SET claim = NULL WHERE claim = ?').run(this.claim);
  }
}

/** By trial id. */
export function suggestionsOfCases(store: Store, caseIds: readonly number[]): Map<number, Suggestion> {
  const rows = store.sql<Suggestion & { id: number }>(
    `SELECT trial_id AS id, rule, owner, reason FROM trials CROSS JOIN suggestions ON trial_id = trials.id
     WHERE case_id IN (SELECT value FROM json_each(?))`,
  );
  return new Map(rows.all(JSON.stringify(caseIds)).map(({ id, ...suggestion }) => [id, suggestion]));
}
