import { type SelfCheck, selfCheckSchema } from '#shared/self-check';
import { parseColumn, type Store } from './store.ts';

export function recordSelfCheck(store: Store, bakeoffId: string, check: SelfCheck): void {
  store.sql('UPDATE bakeoffs SET self_check = ? WHERE id = ?').run(JSON.stringify(check), bakeoffId);
}

/** Only a result with no failure is reused. */
export function findSelfCheck(store: Store, key: string): SelfCheck | null {
  const found = store.sql<string>(
    "SELECT self_check FROM bakeoffs WHERE trust IS NULL AND self_check ->> 'key' = ? AND self_check ->> 'failures' = '[]' LIMIT 1",
  );
  return parseColumn(selfCheckSchema, found.pluck().get(key) ?? null);
}
