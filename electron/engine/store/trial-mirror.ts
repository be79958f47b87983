import type { Store } from './store.ts';

/** How to copy a contestant's trials into memory. `columns` is SQL, and `add` gets their values in that order. */
interface Recipe<Copy, Row> {
  columns: string;
  start: () => Copy;
  add: (copy: Copy, row: Row, contestantId: number) => void;
}

/** Keeps a copy of each contestant's trials current by reading only those recorded since it last looked. */
export class TrialMirror<Copy, Row extends unknown[]> {
  private readonly copies = new Map<number, { copy: Copy; edits: number | undefined; seenId: number }>();
  /** Grows whenever a copy changes. */
  version = 0;

  constructor(
    private readonly store: Store,
    private readonly recipe: Recipe<Copy, Row>,
  ) {}

  /** Call inside `store.read`. */
  of(contestantId: number): Copy {
    const { store, recipe } = this;
    const edits = store.sql<number>('SELECT edits FROM contestants WHERE id = ?').pluck().get(contestantId);
    const newestId = store.sql<number | null>('SELECT max(id) FROM trials').pluck().get() ?? 0;
    const known = this.copies.get(contestantId);
    const kept = known?.edits === edits ? known : undefined;
    const select = `SELECT ${recipe.columns} FROM trials WHERE replaced = 0`;
    // The plus sign keeps SQLite off the contestant's index, so that it walks only the new ids.
    const rows = kept
      ? store.sql<Row>(`${select} AND +contestant_id = ? AND id > ?`).raw().all(contestantId, kept.seenId)
      : store.sql<Row>(`${select} AND contestant_id = ?`).raw().all(contestantId);

    const copy = kept?.copy ?? recipe.start();
    for (const row of rows) recipe.add(copy, row, contestantId);
    if (!kept || rows.length > 0) this.version++;
    this.copies.set(contestantId, { copy, edits, seenId: newestId });
    return copy;
  }
}

const MOST_KEPT = 4;

/** Remembers a value for each of the last few bakeoffs asked about, for as long as its `stamp` stays the same. */
export function perBakeoff<Value>(): (store: Store, id: string, stamp: string, create: () => Value) => Value {
  const stores = new WeakMap<Store, Map<string, { stamp: string; value: Value }>>();
  return (store, id, stamp, create) => {
    const kept = stores.get(store) ?? new Map<string, { stamp: string; value: Value }>();
    stores.set(store, kept);
    const known = kept.get(id);
    const entry = known?.stamp === stamp ? known : { stamp, value: create() };
    kept.delete(id);
    kept.set(id, entry);
    for (const stale of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(stale);
    return entry.value;
  };
}
