import { runningBakeoffIds } from '#engine/store/bakeoffs';
import type { Store } from '#engine/store/store';
import { refreshSuggestions } from '#engine/triage/refresh';

const REST_PER_WORK = 20;
const restsUntil = new Map<string, number>();

/** A live run makes suggestions stale many times a second. This spends at most a twentieth of the time on them. */
export function keepSuggestionsFresh(store: Store, bakeoffId: string): void {
  const start = performance.now();
  if (start < (restsUntil.get(bakeoffId) ?? 0) && runningBakeoffIds(store).includes(bakeoffId)) return;
  refreshSuggestions(store, bakeoffId);
  restsUntil.set(bakeoffId, start + REST_PER_WORK * (performance.now() - start));
}
