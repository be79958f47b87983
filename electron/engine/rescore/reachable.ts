import { existsSync } from 'node:fs';
import type { Bakeoff } from '#shared/bakeoff';
import { messageOf } from '../errors.ts';
import { pendingWork } from '../runner/pending.ts';
import { attachEndpoint } from '../serving/endpoint-server.ts';
import type { Store } from '../store/store.ts';

/** Why the trials that a bakeoff owes cannot be run now, if that is so. Running them anyway would only record faults. */
export async function obstacleToResuming(store: Store, bakeoff: Bakeoff, signal: AbortSignal): Promise<string | null> {
  for (const contestant of bakeoff.contestants) {
    const { name, entry } = contestant;
    if (!entry || pendingWork(store, bakeoff, contestant).length === 0) continue;
    if (entry.gguf && !existsSync(entry.gguf)) return `"${name}" cannot be loaded: there is no file ${entry.gguf}.`;
    try {
      if (entry.url) await (await attachEndpoint(entry, entry.url, signal)).stop();
    } catch (error) {
      return `"${name}" cannot be reached: ${messageOf(error)}`;
    }
  }
  return null;
}
