import { Agent, type Dispatcher, request } from 'undici';
import type { z } from 'zod';
import { tryParseJson } from '#shared/json';
import { withTimeLimit } from '../time-limit.ts';

export interface Endpoint {
  /** The address that `/chat/completions` hangs from, with no closing slash. */
  url: string;
  key: string | null;
  /** Where the server's own routes are, if not beside `/v1`. */
  root?: string;
}

const PROBE_LIMIT_MS = 60_000;
const MAX_RESPONSE_BYTES = 64 * 2 ** 20;

// Callers keep their own clocks: undici's would give up on a long prefill after 300 s.
const dispatcher = new Agent({
  headersTimeout: 0,
  bodyTimeout: 0,
  connectTimeout: 10_000,
  maxResponseSize: MAX_RESPONSE_BYTES,
});

// llama-server offers to keep a connection and then closes it after every stream, which the next request would race.
const closingOrigins = new Set<string>();

export async function send(
  url: string,
  key: string | null,
  body: unknown,
  signal: AbortSignal,
): Promise<Dispatcher.ResponseData> {
  const { origin } = new URL(url);
  const response = await request(url, {
    dispatcher,
    signal,
    reset: closingOrigins.has(origin),
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (response.headers.server === 'llama.cpp') closingOrigins.add(origin);
  return response;
}

export interface Probed<Value> {
  status: number;
  text: string;
  /** Null unless the status is 200 and the body fits the schema. */
  value: Value | null;
}

/** A short question to one of a server's own routes, which sit beside `/v1`. Throws where nothing answers. */
export async function probe<Value>(
  { url, key, root }: Endpoint,
  route: string,
  schema: z.ZodType<Value>,
  { body, signal, limitMs = PROBE_LIMIT_MS }: { body?: unknown; signal: AbortSignal; limitMs?: number },
): Promise<Probed<Value>> {
  const address = route.startsWith('/') ? (root ?? url.replace(/\/v1$/, '')) + route : `${url}/${route}`;
  const response = await send(address, key, body, withTimeLimit(signal, limitMs));
  const text = withoutKey(await response.body.text(), key);
  const value = response.statusCode === 200 ? (schema.safeParse(tryParseJson(text)).data ?? null) : null;
  return { status: response.statusCode, text, value };
}

/** Servers quote a refused key back. A placeholder as short as "none" is no secret, and would mangle ordinary text. */
export function withoutKey(text: string, key: string | null): string {
  if (!key || key.length <= 5) return text;
  const inJson = JSON.stringify(key).slice(1, -1);
  return [key, inJson, inJson.replaceAll('/', '\\/')].reduce((rest, form) => rest.replaceAll(form, '[key]'), text);
}
