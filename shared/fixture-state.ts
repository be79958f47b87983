import type { Fixture } from './suite/common.ts';
import type { Change } from './trace.ts';

export function applyChange(fixture: Fixture, { table, index, before, after }: Change): Fixture {
  const rows = (fixture[table] ?? []).toSpliced(index, before ? 1 : 0, ...(after ? [after] : []));
  return { ...fixture, [table]: rows };
}
