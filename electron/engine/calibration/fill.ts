import { createInterface } from 'node:readline';
import { z } from 'zod';
import { formatCount, formatDuration, shorten } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { messageOf } from '../errors.ts';
import { classifyError } from '../serving/classify-error.ts';
import { type Endpoint, send, withoutKey } from '../serving/http.ts';
import { lenient } from '../serving/wire.ts';
import type { Fill, FillProgress, Refusal } from './prober.ts';

const GENERATED = 16;
const LEFT_EMPTY = 32;
/** Shorter batches say more about start-up than about speed. */
const TIMED_BATCH = 1024;
const LEAST_PATIENCE_MS = 60_000;
const NO_SUCH_ROUTE = [404, 405, 501];

const eventSchema = z.object({
  prompt_progress: lenient(z.object({ processed: z.number(), time_ms: z.number() })),
  stop: lenient(z.boolean()),
  truncated: lenient(z.boolean()),
  tokens_evaluated: lenient(z.number()),
  error: z.unknown().optional(),
});

interface FillRequest {
  context: number;
  /** How long the server may take over its first batch. Later ones are judged by the ones before. */
  patienceMs: number;
  signal: AbortSignal;
  onProgress: (progress: FillProgress) => void;
}

/** Sends a prompt that nearly fills the context, and has the model generate after it. It throws only on abort. */
export async function fillContext(
  { url, key }: Endpoint,
  { context, patienceMs, signal, onProgress }: FillRequest,
): Promise<Omit<Fill, 'peakMiB'>> {
  const total = context - LEFT_EMPTY;
  // Token ids fill an exact depth. These are ordinary tokens in any vocabulary.
  const prompt = Array.from({ length: total }, (_unused, index) => 100 + (index % 23));
  const body = { prompt, n_predict: GENERATED, ignore_eos: true, cache_prompt: false, temperature: 0 };
  const silence = new AbortController();
  let timer = setTimeout(() => silence.abort(), patienceMs);
  let last = { processed: 0, time_ms: 0 };
  let earlyTokensPerSecond: number | null = null;
  const end = (ending: Fill['ending']): Omit<Fill, 'peakMiB'> => ({ ending, earlyTokensPerSecond });
  onProgress({ done: 0, total, etaMs: null });
  try {
    const response = await send(
      `${url.replace(/\/v1$/, '')}/completion`,
      key,
      { ...body, stream: true, return_progress: true },
      AbortSignal.any([signal, silence.signal]),
    );
    if (NO_SUCH_ROUTE.includes(response.statusCode)) {
      await response.body.dump();
      return end('skipped');
    }
    // A wrapper around the server may answer all at once.
    const isWhole =
      response.statusCode === 200 && String(response.headers['content-type']).includes('application/json');
    for await (const line of isWhole ? [await response.body.text()] : createInterface({ input: response.body })) {
      const data = withoutKey(line.replace(/^data: /, ''), key);
      const event = eventSchema.safeParse(tryParseJson(data)).data;
      if (!event) continue;
      // A reply that the server cannot parse was still generated.
      if (event.error) return end(classifyError(500, data).cause === 'malformed-call' ? 'filled' : failed(data));
      const isLast = isWhole || event.stop;
      if (event.truncated || (isLast && (event.tokens_evaluated ?? total) < total)) {
        return end(failed(`The server did not read all ${formatCount(total)} tokens.`));
      }
      if (isLast) return end('filled');
      const now = event.prompt_progress;
      if (now && now.processed > last.processed) {
        const batchMs = now.time_ms - last.time_ms;
        const msPerToken = batchMs / (now.processed - last.processed);
        if (now.processed >= TIMED_BATCH && now.time_ms > 0)
          earlyTokensPerSecond ??= (1000 * now.processed) / now.time_ms;
        onProgress({ done: now.processed, total, etaMs: msPerToken * (total - now.processed) });
        patienceMs = Math.max(LEAST_PATIENCE_MS, 10 * batchMs, last.processed === 0 ? patienceMs : 0);
        last = now;
      }
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), patienceMs);
    }
    throw new Error(`The server ended its reply (status ${response.statusCode}) before the prompt was done.`);
  } catch (error) {
    signal.throwIfAborted();
    if (!silence.signal.aborted) return end(failed(messageOf(error)));
    return end({ verdict: 'hung', detail: `It was silent for ${formatDuration(patienceMs)}.` });
  } finally {
    clearTimeout(timer);
  }
}

function failed(said: string): Refusal {
  return { verdict: 'failed-at-depth', detail: shorten(said, 300) };
}
