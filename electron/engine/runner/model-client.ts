import { setTimeout as sleep } from 'node:timers/promises';
import { type Fault, transientCauses } from '#shared/causes';
import type { ChatRequest } from '#shared/trace';
import { chat, type ChatResult } from '../serving/chat.ts';
import type { Listener } from '../serving/listener.ts';
import { estimateTokens, promptBytes } from '../serving/prompt-size.ts';
import { type Server, type ServerHooks, ServerLost } from '../serving/server.ts';
import type { Exchange } from '../trial/loop.ts';
import { RequestGate } from './request-gate.ts';

const RETRY_DELAYS_MS = [50, 400];
const BUSY_DELAYS_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000];
const LONGEST_WAIT_MS = 5 * 60_000;
const SMALLEST_RESERVE = 256;
/** Requests that ran out of retries, with no success between them, before the server is given up. */
const MOST_FAILURES_IN_A_ROW = 30;

export interface AskOptions {
  isAlone?: boolean;
  limitMs?: number;
  listener?: Listener;
}

/** Asks one contestant's server, retrying transport faults and nothing else: retrying bad output would inflate scores. */
export class ModelClient {
  /** The name in the first reply that had one, which every later reply should repeat. */
  modelName: string | undefined;
  private readonly gate: RequestGate;
  private tokensPerByte: number | null = null;
  private replyReserve = SMALLEST_RESERVE;
  private failuresInARow = 0;

  constructor(
    private readonly server: Pick<Server, 'endpoint' | 'loadMs' | 'recover'> & {
      facts: Pick<Server['facts'], 'maySharePool' | 'context'>;
    },
    private readonly outputCap: number,
    private readonly hooks: Pick<ServerHooks, 'signal' | 'log'>,
  ) {
    const { maySharePool, context } = server.facts;
    this.gate = new RequestGate(maySharePool && context ? context : Infinity);
  }

  /** Throws ServerLost once the server is past hope. */
  async ask(request: ChatRequest, { isAlone = false, ...options }: AskOptions = {}): Promise<Exchange> {
    const { signal, log } = this.hooks;
    const retries: Fault[] = [];
    for (;;) {
      const [{ retryAfterMs, ...result }, concurrency] = await this.gate.pass(this.tokensFor(request), isAlone, () =>
        this.attempt(request, options),
      );
      const { fault } = result;
      if (!fault || !transientCauses.includes(fault.cause)) {
        this.failuresInARow = 0;
        return { ...result, retries, concurrency };
      }
      const isBusy = fault.cause === 'server-busy';
      const earlier = retries.filter(({ cause }) => (cause === 'server-busy') === isBusy).length;
      // A pool that one request fills by itself is simply its context.
      if (fault.cause === 'cache-full' && isAlone)
        return { ...result, fault: { ...fault, cause: 'context-exceeded' }, retries, concurrency };
      const delay = (isBusy ? BUSY_DELAYS_MS : RETRY_DELAYS_MS)[earlier];
      if (delay === undefined) {
        if (++this.failuresInARow >= MOST_FAILURES_IN_A_ROW) throw new ServerLost(fault);
        return { ...result, retries, concurrency };
      }
      log(`Trying a request again. ${fault.message}`);
      retries.push(fault);
      // Its neighbours may have been the cause, or it may be theirs.
      isAlone ||=
        fault.cause === 'cache-full' || fault.cause === 'out-of-memory' || (!isBusy && this.server.loadMs !== null);
      await sleep(Math.min(retryAfterMs ?? delay, LONGEST_WAIT_MS), undefined, { signal });
    }
  }

  private async attempt(request: ChatRequest, options: AskOptions): Promise<ChatResult> {
    const result = await chat(this.server.endpoint, request, { ...options, signal: this.hooks.signal });
    const { fault, reply, startedAt } = result;
    this.modelName ??= reply.model ?? undefined;
    if (reply.tokens.prompt) this.tokensPerByte = reply.tokens.prompt / promptBytes(request);
    this.replyReserve =
      fault?.cause === 'cache-full' ? Infinity : Math.max(this.replyReserve, 2 * (reply.tokens.output ?? 0));
    if (!fault || !transientCauses.includes(fault.cause)) return result;
    return { ...result, fault: await this.server.recover(fault, startedAt) };
  }

  /** Room in a shared cache: the prompt, and twice the longest reply so far. After one overflow, the whole cap. */
  private tokensFor(request: ChatRequest): number {
    const prompt = this.tokensPerByte
      ? Math.ceil(1.1 * this.tokensPerByte * promptBytes(request))
      : estimateTokens(request);
    return prompt + Math.min(this.replyReserve, this.outputCap);
  }
}
