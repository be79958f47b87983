import type { Entry } from '#shared/bakeoff-file';
import type { Suite } from '#shared/suite';
import { attachEndpoint } from './endpoint-server.ts';
import type { Wishes } from './managed-server.ts';
import type { Server, ServerHooks } from './server.ts';
import { usesLlamaSwap } from './swap/swap-api.ts';

/** The one place that knows the kinds of contestant. Each kind's code loads only when it is needed. */
export async function startServer(
  entry: Entry,
  wishes: Wishes,
  suites: readonly Suite[],
  hooks: ServerHooks,
): Promise<Server> {
  if (await usesLlamaSwap(entry, hooks.signal))
    return (await import('./swap/swap-server.ts')).startSwapServer(entry, wishes, hooks);
  if (entry.url) return attachEndpoint(entry, entry.url, hooks.signal);
  if (entry.gguf) return (await import('./managed-server.ts')).startManagedServer(entry, entry.gguf, wishes, hooks);
  return (await import('../simulation/simulated-server.ts')).startSimulatedServer(entry.simulated ?? '', suites);
}

/** The machine that an entry names. `hostsOf` looks behind a loopback address. */
export function hostOf(entry: Entry): string {
  if (entry.simulated) return `simulated ${entry.name}`;
  const hostname = entry.url ? new URL(entry.url).hostname : 'localhost';
  return entry.host ?? (['127.0.0.1', '[::1]', '0.0.0.0'].includes(hostname) ? 'localhost' : hostname);
}
