import type { Server } from '../serving/server.ts';
import { recordMemorySample } from '../store/memory-samples.ts';
import type { Store } from '../store/store.ts';

const SAMPLE_MS = 2000;
/** A smaller change is stored only if it is a new peak, which keeps a night's trace short. */
const NOTABLE_MIB = 16;

/** Samples what a server holds until the returned function is called, which takes a last sample. */
export function traceMemory(store: Store, contestantId: number, { memoryMiB }: Server): () => Promise<void> {
  if (!memoryMiB) return () => Promise.resolve();
  let [stored, peak] = [-Infinity, 0];
  const sample = async (isLast = false): Promise<void> => {
    const usedMiB = await memoryMiB();
    if (usedMiB === null || !(isLast || usedMiB > peak || Math.abs(usedMiB - stored) >= NOTABLE_MIB)) return;
    recordMemorySample(store, contestantId, { at: Date.now(), usedMiB });
    [stored, peak] = [usedMiB, Math.max(peak, usedMiB)];
  };
  // A missed sample is no reason to stop a run.
  let latest = sample().catch(() => undefined);
  const timer = setInterval(() => void (latest = sample().catch(() => undefined)), SAMPLE_MS);
  return async () => {
    clearInterval(timer);
    await latest;
    await sample(true).catch(() => undefined);
  };
}
