import type { BakeoffSettings, Contestant } from '#shared/bakeoff';
import { type Entry, outputCapOf } from '#shared/bakeoff-file';
import { slotsAllowed } from '#shared/calibration';
import { calibrationOf } from '../calibration/for-bakeoffs.ts';
import type { Wishes } from '../serving/managed-server.ts';
import type { Server, ServerHooks } from '../serving/server.ts';
import type { Store } from '../store/store.ts';
import { configurationOf, isCommitted } from './identity.ts';
import { ModelClient } from './model-client.ts';
import type { Subject } from './preflight.ts';

const DEFAULT_CONTEXT = 32_768;

/** The bakeoff's context and slots, within what a calibration found that the contestant can hold. */
export async function wishesOf(
  store: Store,
  settings: BakeoffSettings,
  { contestant, entry }: { contestant: Contestant; entry: Entry },
  signal: AbortSignal,
): Promise<Wishes> {
  const context = entry.context ?? settings.context ?? DEFAULT_CONTEXT;
  const calibration = await calibrationOf(store, entry, signal);
  // Context is part of an identity, so a later calibration cannot move one that has results.
  const known = isCommitted(contestant) ? contestant.configuration?.context : calibration?.ceiling;
  const ceiling = (entry.context === undefined && known) || Infinity;
  return {
    context,
    slots: settings.concurrency === 'auto' ? null : settings.concurrency,
    ceiling,
    mostSlots: calibration ? slotsAllowed(calibration, Math.min(context, ceiling)) : Infinity,
  };
}

/** A contestant on a server that is ready, with all that a trial needs to ask it. */
export function subjectOf(entry: Entry, server: Server, hooks: ServerHooks, agent?: Subject['agent']): Subject {
  const settings = {
    model: server.facts.model ?? entry.name,
    stream: true,
    stream_options: { include_usage: true },
    ...configurationOf(entry, server.facts).sampling,
  };
  return { entry, server, settings, hooks, agent, client: new ModelClient(server, outputCapOf(entry), hooks) };
}
