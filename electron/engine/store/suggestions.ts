import type { Suggestion } from '#shared/triage';
import type { Store } from './store.ts';

/** The database's own triggers notice a new trial or verdict, whoever wrote it. */
export function areSuggestionsStale(store: Store, bakeoffId: string): boolean {
  const stale = store.sql<number>('SELECT 1 FROM contestants WHERE bakeoff_id = ? AND id NOT IN suggested');
  return stale.pluck().get(bakeoffId) !== undefined;
}

/** Call inside `store.write`, the same one in which the trials were read. */
export function replaceSuggestions(
  store: Store,
  bakeoffId: string,
  suggestions: ReadonlyMap<number, Suggestion>,
): void {
  store
    .sql(
      `DELETE FROM suggestions WHERE ? = (
         SELECT bakeoff_id FROM trials JOIN contestants ON contestants.id = contestant_id WHERE trials.id = trial_id)`,
    )
    .run(bakeoffId);
  const insert = store.sql('INSERT INTO suggestions (trial_id, rule, owner, reason) VALUES (?, ?, ?, ?)');
  for (const [trialId, { rule, owner, reason }] of suggestions) insert.run(trialId, rule, owner, reason);
  store.sql('INSERT OR IGNORE INTO suggested SELECT id FROM contestants WHERE bakeoff_id = ?').run(bakeoffId);
}
