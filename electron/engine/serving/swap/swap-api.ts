import { z } from 'zod';
import type { Entry } from '#shared/bakeoff-file';
import { keyOf } from '../endpoint-server.ts';
import { type Endpoint, probe, type Probed, send } from '../http.ts';
import { lenient } from '../wire.ts';

const ASK_LIMIT_MS = 10_000;
const LOAD_LIMIT_MS = 20 * 60_000;
// A log stream sends its history at once and then never ends.
const HISTORY_WAIT_MS = 300;

const [name, names] = [lenient(z.string()), lenient(z.array(z.string()))];
const listedSchema = z.object({
  id: z.string(),
  owned_by: z.string().optional(),
  meta: lenient(z.object({ llamaswap: z.object({ type: name, aliases: names, targets: names, peerID: name }) })),
});
const listingSchema = z.object({ data: z.array(listedSchema) });
const runningSchema = z.object({ running: z.array(z.object({ model: z.string(), state: z.string() })).nullable() });

export type Running = NonNullable<z.infer<typeof runningSchema>['running']>;

/** The models that a llama-swap lists, and none for any other server. Asking loads nothing. */
export async function listedModels(endpoint: Endpoint, signal: AbortSignal): Promise<z.infer<typeof listedSchema>[]> {
  const answer = await probe(endpoint, 'models', listingSchema, { signal, limitMs: ASK_LIMIT_MS }).catch(() => null);
  const models = answer?.value?.data ?? [];
  return models.some((model) => model.owned_by === 'llama-swap') ? models : [];
}

/** True as well for a plain `url` that turns out to be one. */
export async function usesLlamaSwap(entry: Entry, signal: AbortSignal): Promise<boolean> {
  if (entry.llama_swap) return true;
  return entry.url !== undefined && (await listedModels({ url: entry.url, key: keyOf(entry) }, signal)).length > 0;
}

/** Null where it does not say. */
export async function runningModels(endpoint: Endpoint, signal: AbortSignal): Promise<Running | null> {
  const answer = await probe(endpoint, '/running', runningSchema, { signal, limitMs: ASK_LIMIT_MS }).catch(() => null);
  return answer?.value ? (answer.value.running ?? []) : null;
}

/** The model's own server, past llama-swap's filters. Any request there loads the model. */
export function upstreamOf(endpoint: Endpoint, model: string): Endpoint {
  return { url: `${rootOf(endpoint)}/upstream/${pathOf(model)}/v1`, key: endpoint.key };
}

export function rootOf({ url }: Endpoint): string {
  return url.replace(/\/v1$/, '');
}

/** Loads the model and has it generate one token, so that no trial pays for either. */
export async function warmUp(endpoint: Endpoint, model: string, signal: AbortSignal): Promise<Probed<unknown>> {
  const body = { model, messages: [{ role: 'user', content: 'Hello' }], max_tokens: 1 };
  const ask = (where: Endpoint): Promise<Probed<unknown>> =>
    probe(where, 'chat/completions', z.unknown(), { body, signal, limitMs: LOAD_LIMIT_MS });
  // The direct route comes first because a filter could strip the cap. It does not apply `useModelName`, though.
  const direct = await ask(upstreamOf(endpoint, model));
  return direct.status === 404 && !isUnknownModel(direct) ? ask(endpoint) : direct;
}

/** On the direct route, this is also llama-swap's answer for a selector. */
export function isUnknownModel({ status, text }: Probed<unknown>): boolean {
  return (
    status === 404 &&
    (/no router|could not find/i.test(text) || (/"llama-swap"/.test(text) && /model not found/.test(text)))
  );
}

/** What a running llama-swap remembers of one model's log. */
export async function logHistory(endpoint: Endpoint, model: string): Promise<string> {
  const chunks: Buffer[] = [];
  const read = async (): Promise<void> => {
    const address = `${rootOf(endpoint)}/logs/stream/${pathOf(model)}`;
    const { statusCode, body } = await send(address, endpoint.key, undefined, AbortSignal.timeout(HISTORY_WAIT_MS));
    for await (const chunk of body as AsyncIterable<Buffer>) if (statusCode === 200) chunks.push(chunk);
  };
  await read().catch(() => undefined);
  return Buffer.concat(chunks).toString();
}

function pathOf(model: string): string {
  return model.split('/').map(encodeURIComponent).join('/');
}
