/** Names that llama-swap passes on to another model or machine. A result under one could be credited to the wrong model. */
import { z } from 'zod';
import { formatList } from '#shared/format';
import { type Endpoint, probe } from '../http.ts';
import { ServerLost } from '../server.ts';
import { lenient } from '../wire.ts';
import { listedModels } from './swap-api.ts';

const names = lenient(z.array(z.coerce.string()));
const pins = lenient(z.record(z.string(), z.coerce.string().nullable()));

/** These parts of a config only explain a refusal, so an odd one is passed over. */
export const detoursSchema = z.object({
  selectors: lenient(z.record(z.string(), z.object({ targets: names }))),
  peers: lenient(z.record(z.string(), z.object({ models: names }))),
  profiles: lenient(z.record(z.string(), z.object({ pins }))),
});

const profilesSchema = z.object({
  active: z.string().nullable(),
  profiles: z.array(z.object({ id: z.string(), pins })),
});

/** Why `name` cannot be a contestant, if it is one of these. */
export function explainDetour(
  name: string,
  { selectors, peers, profiles }: z.infer<typeof detoursSchema>,
): string | null {
  for (const [profile, { pins }] of Object.entries(profiles ?? {})) {
    if (!pins || !Object.hasOwn(pins, name) || pins[name] === name) continue;
    return pins[name]
      ? `llama-swap's profile "${profile}" sends "${name}" to "${pins[name]}". Set \`model\` to the model that you mean, under a name that the active profile leaves alone.`
      : `llama-swap's profile "${profile}" turns "${name}" off.`;
  }
  if (selectors && Object.hasOwn(selectors, name)) {
    const targets = (selectors[name]?.targets ?? []).map((target) => `"${target}"`);
    return `"${name}" is a llama-swap selector, which picks a model for each request. Set \`model\` to ${formatList(targets, 'or')}.`;
  }
  const [peer] =
    Object.entries(peers ?? {}).find(([id, { models }]) =>
      models?.some((model) => name === model || name === `${id}/${model}`),
    ) ?? [];
  return peer === undefined
    ? null
    : `llama-swap sends "${name}" to its peer "${peer}". Give that machine's own address as \`url\`, without \`llama_swap\`.`;
}

/** Asks a running llama-swap, which loads nothing. `isOwn` is for a name that its config gives to a model. Throws ServerLost. */
export async function refuseDetour(
  endpoint: Endpoint,
  name: string,
  isOwn: boolean,
  signal: AbortSignal,
): Promise<void> {
  const [listed, answer] = await Promise.all([
    listedModels(endpoint, signal),
    probe(endpoint, '/api/profiles', profilesSchema, { signal }).catch(() => null),
  ]);
  const active = answer?.value?.profiles.find(({ id }) => id === answer.value?.active);
  const [selectors, peers] = [new Map<string, { targets: string[] }>(), new Map<string, { models: string[] }>()];
  let isLocal = isOwn;
  for (const { id, meta } of listed) {
    const { type, targets, peerID, aliases } = meta?.llamaswap ?? {};
    if (type === 'selector') selectors.set(id, { targets: targets ?? [] });
    else if (type === 'peer' && peerID)
      peers.set(peerID, { models: [...(peers.get(peerID)?.models ?? []), id.slice(peerID.length + 1)] });
    else isLocal ||= id === name || Boolean(aliases?.includes(name));
  }
  const message = explainDetour(name, {
    profiles: active && { [active.id]: active },
    selectors: Object.fromEntries(selectors),
    // Its own model wins over a peer's of the same name.
    peers: isLocal ? null : Object.fromEntries(peers),
  });
  if (message) throw new ServerLost({ cause: 'request-rejected', message });
}
