import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Entry } from '#shared/bakeoff-file';
import { InputError } from '../errors.ts';
import { type Endpoint, probe } from './http.ts';
import { readFacts } from './read-facts.ts';
import { type Server, ServerLost } from './server.ts';

const RETURN_LIMIT_MS = 15_000;
const LOADING_LIMIT_MS = 15 * 60_000;
const POLL_MS = 250;

export function keyOf({ name, api_key_env: variable }: Pick<Entry, 'name' | 'api_key_env'>): string | null {
  if (!variable) return null;
  const key = process.env[variable]?.trim();
  if (key && /^[ -~]+$/.test(key)) return key;
  throw new InputError(`${variable} is not set to a key, and "${name}" needs it. Export it before starting Bakeoff.`);
}

/** A server that someone else runs. */
export async function attachEndpoint(entry: Entry, url: string, signal: AbortSignal): Promise<Server> {
  const endpoint = { url, key: keyOf(entry) };
  await waitUntilUp(endpoint, 0, signal);
  const facts = await readFacts(endpoint, entry.model, signal);
  let comeback: Promise<boolean> | null = null;
  return {
    endpoint,
    facts: { ...facts, context: facts.context ?? entry.context ?? null },
    loadMs: null,
    async recover(fault) {
      if (fault.cause !== 'server-unreachable' && !fault.message.includes('Loading model')) return fault;
      comeback ??= waitUntilUp(endpoint, RETURN_LIMIT_MS, signal).then(async (isUp) => {
        // Whatever came back may be another model.
        const now = isUp && (await readFacts(endpoint, entry.model, signal));
        if (now && JSON.stringify({ ...now, slots: 0 }) !== JSON.stringify({ ...facts, slots: 0 })) {
          throw new ServerLost({ cause: 'server-error', message: 'The server came back with another configuration.' });
        }
        if (isUp) comeback = null;
        return isUp;
      });
      if (await comeback) return fault;
      throw new ServerLost(fault);
    },
    stop: () => Promise.resolve(),
  };
}

/** Waits through a model's load, and for up to `limitMs` while nothing answers at all. */
async function waitUntilUp(endpoint: Endpoint, limitMs: number, signal: AbortSignal): Promise<boolean> {
  const start = Date.now();
  for (;;) {
    const answer = await probe(endpoint, 'models', z.unknown(), { signal, limitMs: 10_000 }).catch(() => null);
    const isLoading = answer?.status === 503 && answer.text.includes('Loading model');
    if (answer && !isLoading) return true;
    if (Date.now() - start >= (isLoading ? LOADING_LIMIT_MS : limitMs)) return false;
    await sleep(POLL_MS, undefined, { signal });
  }
}
