import type { BakeoffSettings } from '#shared/bakeoff';
import { type Entry, outputCapOf } from '#shared/bakeoff-file';
import type { Wishes } from '../serving/managed-server.ts';
import type { Server, ServerHooks } from '../serving/server.ts';
import { configurationOf } from './identity.ts';
import { ModelClient } from './model-client.ts';
import type { Subject } from './preflight.ts';

const DEFAULT_CONTEXT = 32_768;

export function wishesOf(entry: Entry, { context, concurrency }: BakeoffSettings): Wishes {
  return { context: entry.context ?? context ?? DEFAULT_CONTEXT, slots: concurrency === 'auto' ? null : concurrency };
}

/** A contestant on a server that is ready, with all that a trial needs to ask it. */
export function subjectOf(entry: Entry, server: Server, hooks: ServerHooks): Subject {
  const settings = {
    model: server.facts.model ?? entry.name,
    stream: true,
    stream_options: { include_usage: true },
    ...configurationOf(entry, server.facts).sampling,
  };
  return { entry, server, settings, hooks, client: new ModelClient(server, outputCapOf(entry), hooks) };
}
