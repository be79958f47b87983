import { rmSync } from 'node:fs';
import type { Bakeoff } from '#shared/bakeoff';
import { InputError } from '../errors.ts';
import { insertBakeoff, readBakeoff, saveName } from '../store/bakeoffs.ts';
import { saveContestant } from '../store/contestants.ts';
import { eraseBakeoff } from '../store/erase.ts';
import { lockPath } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { listCases, readSuite, saveSuite } from '../store/suites.ts';
import { requireTrust } from '../trust.ts';
import { claimBakeoff } from './run-bakeoff.ts';

export function renameBakeoff(store: Store, reference: string, name: string): void {
  if (name.trim() === '' || name.length > 200) throw new InputError('A name needs 1 to 200 characters.');
  saveName(store, readBakeoff(store, reference).id, name.trim());
}

/** A new bakeoff with the same contestants, cases and settings, and no trials. Resuming it runs it. */
export function duplicateBakeoff(store: Store, reference: string): string {
  const bakeoff = readBakeoff(store, reference);
  requireTrust(bakeoff);
  const { id, name, settings, contestants, suites } = bakeoff;
  const entries = contestants.flatMap(({ entry }) => entry ?? []);
  if (entries.length === 0) throw new InputError(`"${name}" holds imported results, so there is nothing to run again.`);
  return store.write(() => {
    const copy = insertBakeoff(store, `${name} (copy)`, settings, 'paused');
    for (const entry of entries) saveContestant(store, copy, entry.name, entry);
    const entered = new Set(listCases(store, id).map((each) => `${each.suiteId}:${each.name}`));
    for (const summary of suites) {
      const suite = readSuite(store, summary.id)?.suite;
      if (suite)
        saveSuite(
          store,
          copy,
          suite,
          summary.source,
          suite.cases.filter((each) => entered.has(`${summary.id}:${each.id}`)),
        );
    }
    return copy;
  });
}

export function deleteBakeoff(store: Store, reference: string): Bakeoff {
  const bakeoff = readBakeoff(store, reference);
  const release = claimBakeoff(store, bakeoff);
  try {
    eraseBakeoff(store, bakeoff.id);
  } finally {
    release();
  }
  rmSync(lockPath(store, bakeoff.id), { force: true });
  return bakeoff;
}
