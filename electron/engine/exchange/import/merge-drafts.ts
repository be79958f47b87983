import { OperationError } from '../../errors.ts';
import { claimBakeoff } from '../../runner/run-bakeoff.ts';
import { runningBakeoffIds } from '../../store/bakeoffs.ts';
import type { Release } from '../../store/locks.ts';
import { bakeoffTables, inserter, type Row, rowsOf, type Table } from '../../store/tables.ts';
import type { Store } from '../../store/store.ts';
import type { ImportJob } from './import-job.ts';
import { MergeRules } from './merge-rules.ts';

/** A run waits 30 s for the write lock. This leaves time to commit or roll back. */
const LONGEST_LOCK_MS = 15_000;

interface Gain {
  trials: number;
  tags: number;
}

/** Where a draft's row is in the store. Under a closed row, nothing but tags may be added. */
interface Place {
  id: unknown;
  state: 'new' | 'known' | 'closed';
}

/** Copies the drafts into the store in one transaction, and returns what each bakeoff gained. */
export function mergeDrafts(job: ImportJob): Map<string, Gain> {
  const { store, drafts } = job;
  const held = drafts.flatMap((draft) =>
    draft
      .sql<{ id: string; name: string }>('SELECT id, name FROM bakeoffs')
      .all()
      .map((row) => ({ draft, ...row })),
  );
  const gains = new Map<string, Gain>();
  const releases: Release[] = [];
  try {
    for (const bakeoff of new Map(held.map((each) => [each.id, each])).values())
      releases.push(claimBakeoff(store, bakeoff));
    store.write(() => {
      const isRunWaiting = runningBakeoffIds(store).some((id) => !held.some((each) => each.id === id));
      const deadline = isRunWaiting ? Date.now() + LONGEST_LOCK_MS : Infinity;
      for (const { draft, id } of held) {
        const gain = gains.get(id) ?? { trials: 0, tags: 0 };
        gains.set(id, gain);
        mergeBakeoff(job, draft, id, gain, deadline);
      }
    });
    return gains;
  } finally {
    for (const release of releases) release();
  }
}

function mergeBakeoff(job: ImportJob, draft: Store, id: string, gain: Gain, deadline: number): void {
  const { store } = job;
  const rules = new MergeRules(job, draft, id);
  const tables = bakeoffTables(store);
  const places = new Map<string, Map<unknown, Place>>();
  for (const [index, table] of tables.entries()) {
    const { name, serial, key } = table;
    const own = new Map<unknown, Place>();
    if (tables.some(({ references }) => references.some((each) => each.table === name))) places.set(name, own);
    const columns = table.columns.filter((column) => column !== serial);
    const insert = inserter(store, name, columns);
    const idColumn = serial ?? key.join();
    for (const row of rowsOf(draft, table, id)) {
      if (Date.now() > deadline)
        throw new OperationError('Storing this much would hold up a run, so nothing was imported. Try when it ends.');
      job.progress('Storing', index / tables.length);
      const draftId = row[idColumn];
      const states = repoint(row, table, places);
      if (!states) continue;
      const isClosed = states.includes('closed') && name !== 'tags';
      const local = states.includes('new') ? undefined : rules.find(table, row);
      let place: Place | undefined;
      if (local) place = { id: local[idColumn], state: isClosed ? 'closed' : rules.meet(table, local, row) };
      else if (!isClosed) {
        const admitted = rules.admit(table, row, states.includes('new'));
        const added = insert(columns.map((column) => admitted[column]));
        place = { id: serial ? added : row[idColumn], state: 'new' };
        if (name === 'trials' || name === 'tags') gain[name]++;
      }
      if (place && places.has(name)) own.set(draftId, place);
    }
  }
  rules.finish();
}

/** Points a row at its parents in the store, and gives its owners' states. Null where a parent was left out. */
function repoint(row: Row, { references }: Table, places: Map<string, Map<unknown, Place>>): Place['state'][] | null {
  const states: Place['state'][] = [];
  for (const { column, table, isOwner } of references) {
    if (row[column] === null) continue;
    const parent = places.get(table)?.get(row[column]);
    if (!parent) return null;
    row[column] = parent.id;
    if (isOwner) states.push(parent.state);
  }
  return states;
}
