import type { Contestant } from '#shared/bakeoff';
import { type Entry, outputCapOf } from '#shared/bakeoff-file';
import { type Configuration, settingDifferences } from '#shared/configuration';
import { shorten } from '#shared/format';
import { portableHarness } from '#shared/harness';
import { isJsonObject } from '#shared/json';
import { afterFilters } from '#shared/llama-swap';
import { InputError } from '../errors.ts';
import { weightsDigest } from '../models/weights-digest.ts';
import { attachEndpoint } from '../serving/endpoint-server.ts';
import { portableArguments } from '../serving/llama-arguments.ts';
import { type ServerFacts, ServerLost } from '../serving/server.ts';
import { usesLlamaSwap } from '../serving/swap/swap-api.ts';
import { withTimeLimit } from '../time-limit.ts';
import type { Player } from '../trial/loop.ts';
import { agentOf, type Sourced } from './own-agent.ts';

/** A slower server must not hold up the others' start. Its identity is compared when its own turn comes. */
const ANSWER_LIMIT_MS = 2000;

/** The server's own sampling under the user's, spelt out in full. Its hash is the contestant's identity. */
export function configurationOf(entry: Entry, facts: ServerFacts, agent?: Player['agent']): Configuration {
  const { slots: _slots, maySharePool: _pool, rendersTools: _tools, ...served } = facts;
  const { seed: _seed, ...chosen } = entry.sampling;
  const written = entry.extra_body.chat_template_kwargs;
  const thinking = entry.reasoning && {
    chat_template_kwargs: { ...(isJsonObject(written) && written), enable_thinking: entry.reasoning === 'on' },
  };
  return {
    ...served,
    // A managed server's model name is only the contestant's own.
    model: facts.kind === 'gguf' ? null : facts.model,
    sampling: afterFilters(
      { ...facts.sampling, ...chosen, max_tokens: outputCapOf(entry), ...entry.extra_body, ...thinking },
      facts.sampling,
      facts.filters,
    ),
    harness: { ...entry.limits, ...portableHarness(entry.harness), ...digestOf(agent) },
  };
}

function digestOf(agent: Player['agent']): { agent_hash?: string } {
  return agent && 'digest' in agent ? { agent_hash: agent.digest } : {};
}

/** Until a contestant has a measured trial there is nothing to pool with, so it may change freely. */
export function isCommitted(contestant: Contestant): boolean {
  return contestant.passed + contestant.failed > 0;
}

export function refuseIfChanged(contestant: Contestant, before: unknown, now: unknown): void {
  const show = (value: unknown): string => shorten(JSON.stringify(value), 80);
  const changes = settingDifferences(before, now).map(
    ({ setting, a, b }) => `${setting} was ${show(a)} and is now ${show(b)}`,
  );
  if (!isCommitted(contestant) || changes.length === 0) return;
  throw new InputError(
    `The identity of "${contestant.name}" has changed since its trials ran: ${changes.join('; ')}. ` +
      'Put it back, or enter it under a new name with `bakeoff run FILE --into ID`.',
  );
}

/** Reads again all of an identity that can be read without loading the model. The rest is compared after the load. */
export async function verifyIdentity(
  contestant: Contestant,
  entry: Entry,
  suites: Sourced,
  signal: AbortSignal,
): Promise<void> {
  const { entry: before, configuration } = contestant;
  if (!before || !configuration || !isCommitted(contestant)) return;
  const settingsOf = ({
    gguf,
    args: _args,
    base: _base,
    api_key_env: _key,
    host: _host,
    llama_swap: _config,
    profile: _profile,
    sampling,
    harness,
    ...rest
  }: Entry): unknown => ({
    ...rest,
    harness: portableHarness(harness),
    served: gguf ? 'from a file' : 'elsewhere',
    sampling: { ...sampling, seed: undefined },
  });
  refuseIfChanged(contestant, settingsOf(before), settingsOf(entry));
  // An agent that has gone is no change either.
  const harness = { ...configuration.harness, ...digestOf(await agentOf(entry, suites)) };
  refuseIfChanged(contestant, configuration, { ...configuration, harness });
  if (entry.gguf) {
    // A file that has gone is no change; it only matters if there are trials left to run.
    const sha256 = await weightsDigest(entry.gguf, signal).catch(() => configuration.sha256);
    refuseIfChanged(contestant, configuration, { ...configuration, sha256, args: await portableArguments(entry) });
    return;
  }
  const patience = entry.url ? withTimeLimit(signal, ANSWER_LIMIT_MS) : signal;
  const now = await servedIdentity(entry, configuration, patience).catch((error: unknown) => {
    if (error instanceof ServerLost || patience.aborted) return null;
    throw error;
  });
  signal.throwIfAborted();
  if (now && !patience.aborted) refuseIfChanged(contestant, configuration, now);
}

async function servedIdentity(entry: Entry, before: Configuration, signal: AbortSignal): Promise<unknown> {
  if (await usesLlamaSwap(entry, signal))
    return (await import('../serving/swap/swap-server.ts')).configuredIdentity(entry, before, signal);
  if (!entry.url) return null;
  const { facts } = await attachEndpoint(entry, entry.url, signal);
  return { ...configurationOf(entry, facts), harness: before.harness };
}
