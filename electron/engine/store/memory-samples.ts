import type { MemorySample } from '#shared/hardware';
import type { Store } from './store.ts';

export function recordMemorySample(store: Store, contestantId: number, { at, usedMiB }: MemorySample): void {
  store
    .sql('INSERT OR REPLACE INTO memory_samples (contestant_id, at, used_mib) VALUES (?, ?, ?)')
    .run(contestantId, at, Math.round(usedMiB));
}

export function readMemoryTrace(store: Store, contestantId: number): MemorySample[] {
  return store
    .sql<MemorySample>('SELECT at, used_mib AS usedMiB FROM memory_samples WHERE contestant_id = ? ORDER BY at')
    .all(contestantId);
}
