import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { settingDifferences } from '#shared/configuration';
import type { Suite } from '#shared/suite';
import { InputError, OperationError } from '../errors.ts';
import { ServerLost } from '../serving/server.ts';
import { startServer } from '../serving/start-server.ts';
import { tryLock } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { readSuite } from '../store/suites.ts';
import { requireTrust } from '../trust.ts';
import { configurationOf } from './identity.ts';
import { agentOf } from './own-agent.ts';
import type { Subject } from './preflight.ts';
import { subjectOf, wishesOf } from './subject.ts';

export interface Loan {
  bakeoff: Bakeoff;
  contestant: Contestant;
  signal: AbortSignal;
  /** What a simulated contestant will be asked about. Default: the bakeoff's suites. */
  suites?: readonly Suite[];
}

/**
 * Lends a contestant's server to `use` and records nothing. A model that Bakeoff serves itself is loaded under the
 * GPU lock and unloaded afterwards, so call this from a job. `changed` names the settings that differ from the recorded ones.
 */
export async function borrowServer<Result>(
  store: Store,
  { bakeoff, contestant, signal, suites }: Loan,
  use: (subject: Subject, changed: string[]) => Promise<Result>,
): Promise<Result> {
  requireTrust(bakeoff);
  const { name, entry, configuration } = contestant;
  if (!entry) throw new InputError(`The results of "${name}" were imported, so it has no server to ask.`);
  const release = (entry.url && !entry.llama_swap) || entry.simulated ? undefined : tryLock(store, 'gpu');
  if (release === null)
    throw new InputError(`"${name}" cannot be loaded while a run is using the GPU. Try again when it ends.`);
  try {
    const hooks = { signal, log: (): void => undefined, notice: (): void => undefined };
    const known = suites ?? bakeoff.suites.flatMap(({ id }) => readSuite(store, id)?.suite ?? []);
    const wishes = await wishesOf(store, { ...bakeoff.settings, concurrency: 1 }, { contestant, entry }, signal);
    const server = await startServer(entry, wishes, known, hooks);
    try {
      const agent = await agentOf(entry, bakeoff.suites);
      const now = configurationOf(entry, server.facts, agent);
      const changed = settingDifferences(configuration ?? now, now).map(({ setting }) => setting);
      return await use(subjectOf(entry, server, hooks, agent), changed);
    } finally {
      await server.stop();
    }
  } catch (error) {
    throw error instanceof ServerLost ? new OperationError(`"${name}" cannot be asked: ${error.message}`) : error;
  } finally {
    release?.();
  }
}
