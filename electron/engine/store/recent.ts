import type { Store } from './store.ts';

type Remember<Value> = (store: Store, key: string | number, stamp: string, create: () => Value) => Value;

/** Remembers a value for each of the last `most` keys asked about, for as long as its `stamp` stays the same. */
export function recent<Value>(most: number): Remember<Value> {
  const stores = new WeakMap<Store, Map<string | number, { stamp: string; value: Value }>>();
  return (store, key, stamp, create) => {
    const kept = stores.get(store) ?? new Map<string | number, { stamp: string; value: Value }>();
    stores.set(store, kept);
    const known = kept.get(key);
    const entry = known?.stamp === stamp ? known : { stamp, value: create() };
    kept.delete(key);
    kept.set(key, entry);
    if (kept.size > most) kept.delete(kept.keys().next().value ?? key);
    return entry.value;
  };
}

/** Changes whenever a trial of the contestant is added, judged again or replaced. */
export function trialsStamp(store: Store, contestantId: number): string {
  const stamp = store.sql<string>(
    "SELECT format('%d.%d', edits, passed + failed + unmeasured) FROM contestants WHERE id = ?",
  );
  return stamp.pluck().get(contestantId) ?? '';
}
