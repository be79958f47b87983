import { errors } from 'undici';
import type { Fault } from '#shared/causes';
import { formatCount, formatDuration } from '#shared/format';
import { type ChatRequest, type Reply, requestBody, type Step } from '#shared/trace';
import { messageOf } from '../errors.ts';
import { classifyError } from './classify-error.ts';
import { type Endpoint, send, withoutKey } from './http.ts';
import { type Listener, PieceFeed } from './listener.ts';
import { wordsIfCut } from './prompt-size.ts';
import { StreamReader } from './stream-reader.ts';

export interface Patience {
  firstTokenMs: number;
  nextTokenMs: number;
  /** For usage figures and the end of the stream, once the reply is complete. */
  closingMs: number;
}

export interface ChatOptions {
  signal: AbortSignal;
  /** What is left of a time limit that the user set. */
  limitMs?: number;
  patience?: Patience;
  listener?: Listener;
}

export interface ChatResult extends Pick<Step, 'startedAt' | 'reply' | 'response' | 'fault'> {
  retryAfterMs: number | null;
}

const PATIENCE: Patience = { firstTokenMs: 30 * 60_000, nextTokenMs: 120_000, closingMs: 2000 };
const ABANDONED: Fault = { cause: 'time-limit', message: 'The agent stopped waiting for this reply.' };
/** Of a body that is no chat reply at all, this much is enough to see what it is. */
const KEPT_OF_GARBAGE = 2 ** 16;

/** One request, with no retry. Every way that it can go wrong comes back as a fault; it throws only on `signal`. */
export async function chat(endpoint: Endpoint, request: ChatRequest, options: ChatOptions): Promise<ChatResult> {
  const { signal, limitMs, listener, patience = PATIENCE } = options;
  signal.throwIfAborted();
  const startedAt = Date.now();
  const hangUp = new AbortController();
  let fault: Fault | null = null;
  const stop = (reason: Fault | null): void => {
    fault ??= reason;
    hangUp.abort();
  };
  const silence = new Silence(patience, stop);
  const feed = listener && new PieceFeed(listener, endpoint.key);
  const reader = new StreamReader((piece) => {
    silence.enter('nextTokenMs');
    feed?.add(piece);
  });
  const deadline =
    limitMs === undefined
      ? undefined
      : setTimeout(
          () => stop(reader.isComplete ? null : { cause: 'time-limit', message: 'The trial ran past its time limit.' }),
          limitMs,
        );
  const cancel = (): void => stop(null);
  signal.addEventListener('abort', cancel);
  const abandon = (): void => stop(reader.isComplete ? null : ABANDONED);
  listener?.gone.addEventListener('abort', abandon);
  if (listener?.gone.aborted) abandon();

  let [status, body, retryAfter]: [number | null, string, unknown] = [null, '', undefined];
  try {
    const response = await send(`${endpoint.url}/chat/completions`, endpoint.key, requestBody(request), hangUp.signal);
    [status, retryAfter] = [response.statusCode, response.headers['retry-after']];
    const decoder = new TextDecoder();
    for await (const bytes of response.body as AsyncIterable<Buffer>) {
      const text = decoder.decode(bytes, { stream: true });
      body += text;
      if (status === 200) reader.feed(text);
      if (reader.fault || (status !== 200 && body.length > KEPT_OF_GARBAGE)) break;
      if (reader.isComplete) silence.enter('closingMs');
    }
  } catch (error) {
    signal.throwIfAborted();
    if (!reader.isComplete) fault ??= connectionFault(error, status);
  } finally {
    silence.end();
    clearTimeout(deadline);
    signal.removeEventListener('abort', cancel);
    listener?.gone.removeEventListener('abort', abandon);
  }

  if (status === 200 && !fault) reader.end(body);
  // Reading a whole, unstreamed reply starts the clock again.
  silence.end();
  const reply = reader.assembler.finish();
  fault ??=
    status === 200
      ? (reader.fault ?? truncationFault(request, reply))
      : classifyError(status ?? 0, withoutKey(body, endpoint.key));
  if (!fault) feed?.end();
  const retryAfterMs = waitOf(retryAfter);
  if (fault && status === 503 && retryAfterMs !== null) fault = { ...fault, cause: 'server-busy' };
  if (fault && !reader.assembler.hasStarted && body.length > KEPT_OF_GARBAGE)
    body = Buffer.from(withoutKey(body, endpoint.key).slice(0, KEPT_OF_GARBAGE)).toString();
  const result = { startedAt, reply, response: { status, body }, fault, retryAfterMs };
  // A key may be echoed anywhere, and split between frames.
  const holdsKey = (text: string): boolean => withoutKey(text, endpoint.key) !== text;
  const said = [reply.text, reply.reasoning, ...reply.calls.flatMap((call) => [call.name, call.arguments])];
  if (said.some(holdsKey)) result.response.body = 'The raw reply is not kept, because it held the key.';
  else if (![body, fault?.message ?? ''].some(holdsKey)) return result;
  const hide = (_name: string, value: unknown): unknown =>
    typeof value === 'string' ? withoutKey(value, endpoint.key) : value;
  return JSON.parse(JSON.stringify(result, hide)) as ChatResult;
}

/** Times the gaps between tokens. Pings and empty frames do not count as progress. */
class Silence {
  private phase: keyof Patience | null = null;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly patience: Patience,
    private readonly stop: (fault: Fault | null) => void,
  ) {
    this.enter('firstTokenMs');
  }

  enter(phase: keyof Patience): void {
    if (phase === this.phase) {
      if (phase === 'nextTokenMs') this.timer?.refresh();
      return;
    }
    this.end();
    this.phase = phase;
    const limit = this.patience[phase];
    this.timer = setTimeout(() => {
      const when = phase === 'firstTokenMs' ? 'before its first token' : 'in the middle of a reply';
      const message = `The server was silent for ${formatDuration(limit)} ${when}.`;
      this.stop(phase === 'closingMs' ? null : { cause: 'server-timeout', message });
    }, limit);
  }

  end(): void {
    clearTimeout(this.timer);
  }
}

export function connectionFault(error: unknown, status: number | null = null): Fault {
  // A host with several addresses fails with one error for each.
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  if (error instanceof errors.ResponseExceededMaxSizeError)
    return { cause: 'server-error', message: 'The reply passed the limit of 64 MiB.' };
  if (error instanceof Error && error.name === 'TimeoutError')
    return { cause: 'server-unreachable', message: 'The server takes connections but does not answer.' };
  if (error instanceof errors.HTTPParserError)
    return {
      cause: status ? 'server-error' : 'server-unreachable',
      message: 'The server does not answer in HTTP. Check the port.',
    };
  const isDropped = status !== null || /other side closed|ECONNRESET|EPIPE/.test(reason);
  return isDropped
    ? { cause: 'server-error', message: `The connection broke: ${reason}.` }
    : { cause: 'server-unreachable', message: `The server cannot be reached: ${reason}.` };
}

function truncationFault(request: ChatRequest, { tokens }: Reply): Fault | null {
  const words = wordsIfCut(request, tokens.prompt);
  if (words === null) return null;
  const counts = `${formatCount(tokens.prompt ?? 0)} tokens for a prompt of ${formatCount(words)} words`;
  return {
    cause: 'prompt-truncated',
    message: `The server counted ${counts}, so it cut the prompt. Raise its context.`,
  };
}

/** `Retry-After` holds seconds or a date. */
function waitOf(header: unknown): number | null {
  if (typeof header !== 'string') return null;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(ms) ? null : Math.max(0, ms);
}
