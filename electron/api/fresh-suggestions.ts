import { setTimeout as sleep } from 'node:timers/promises';
import { runningBakeoffIds } from '#engine/store/bakeoffs';
import type { Store } from '#engine/store/store';
import { catchUp } from '#engine/triage/refresh';

const REST_PER_WORK = 20;
const PATIENCE_MS = 100;

interface Refresh {
  done: Promise<void>;
  /** Settles sooner if the work is long. */
  brief: Promise<void>;
}

const refreshes = new Map<string, Refresh>();
const restsUntil = new Map<string, number>();

/**
 * Waits only a moment, since the page asks again when suggestions are written. A live run makes them stale many
 * times a second, and gets at most a twentieth of the time.
 */
export async function keepSuggestionsFresh(store: Store, bakeoffId: string): Promise<void> {
  if (performance.now() < (restsUntil.get(bakeoffId) ?? 0) && runningBakeoffIds(store).includes(bakeoffId)) return;
  await refresh(store, bakeoffId).brief;
}

/** Waits until every trial recorded so far has been considered. */
export async function awaitSuggestions(store: Store, bakeoffId: string): Promise<void> {
  await refreshes.get(bakeoffId)?.done;
  await refresh(store, bakeoffId).done;
}

function refresh(store: Store, bakeoffId: string): Refresh {
  const known = refreshes.get(bakeoffId);
  if (known) return known;
  const start = performance.now();
  const done = catchUp(store, bakeoffId).finally(() => {
    refreshes.delete(bakeoffId);
    restsUntil.set(bakeoffId, start + REST_PER_WORK * (performance.now() - start));
  });
  const started = { done, brief: Promise.race([done, sleep(PATIENCE_MS, undefined, { ref: false })]) };
  // Whoever waits for `done` alone gets its failure there.
  started.brief.catch(() => {});
  refreshes.set(bakeoffId, started);
  return started;
}
