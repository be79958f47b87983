import { setTimeout as sleep } from 'node:timers/promises';
import { type Fault, transientCauses } from '#shared/causes';
import { formatDuration } from '#shared/format';
import type { ChatRequest } from '#shared/trace';
import { chat, type ChatResult } from '../serving/chat.ts';
import type { Listener } from '../serving/listener.ts';
import { estimateTokens, promptBytes } from '../serving/prompt-size.ts';
import { type Server, type ServerHooks, ServerLost } from '../serving/server.ts';
import type { Exchange } from '../trial/loop.ts';
import { Backoff, type Spell } from './backoff.ts';
import { RequestGate } from './request-gate.ts';

const RETRY_DELAYS_MS = [50, 400];
const LONGEST_SPELL_MS = 30 * 60_000;
/** A request that is refused in this many spells, while others are served, is itself the trouble. */
const MOST_SPELLS = 20;
const FEWEST_IN_AN_OUTAGE = 8;
const LONGEST_OUTAGE_MS = 15_000;
const NOTABLE_QUIET_MS = 60_000;
const SMALLEST_RESERVE = 256;
/** Requests that ran out of retries, with no success between them, before the server is given up. */
const MOST_FAILURES_IN_A_ROW = 30;
/** Each try at a silent server takes minutes, so fewer are enough. */
const WEIGHT_OF_SILENCE = 10;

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
  private readonly backoff: Backoff;
  /** Unfinished requests that have failed since the last reply. */
  private readonly failing = new Set<ChatRequest>();
  private failingSince = 0;
  private answeredAt = Date.now();
  private lost: ServerLost | null = null;

  constructor(
    private readonly server: Pick<Server, 'endpoint' | 'loadMs' | 'recover'> & {
      facts: Pick<Server['facts'], 'maySharePool' | 'context'>;
    },
    private readonly outputCap: number,
    private readonly hooks: Pick<ServerHooks, 'signal' | 'log'>,
  ) {
    const { maySharePool, context } = server.facts;
    this.gate = new RequestGate(maySharePool && context ? context : Infinity);
    this.backoff = new Backoff(hooks.signal);
  }

  /** Why trials are not finishing, for the progress line. */
  get holdup(): string | null {
    const { spell } = this.backoff;
    if (spell?.isTotal) return `server busy for ${formatDuration(Date.now() - spell.since)}`;
    const quietMs = Date.now() - this.answeredAt;
    return quietMs > NOTABLE_QUIET_MS ? `no whole reply for ${formatDuration(quietMs)}` : null;
  }

  /** Throws ServerLost once the server is past hope. */
  async ask(request: ChatRequest, { isAlone = false, ...options }: AskOptions = {}): Promise<Exchange> {
    const { signal, log } = this.hooks;
    const retries: Fault[] = [];
    const spells = new Set<Spell>();
    try {
      for (;;) {
        const { spell, ...result } = await this.backoff.pass(() => this.takeTurn(request, isAlone, options));
        const { fault } = result;
        if (!fault || !transientCauses.includes(fault.cause)) return { ...result, retries };
        // A pool that one request fills by itself is simply its context.
        if (fault.cause === 'cache-full' && isAlone)
          return { ...result, fault: { ...fault, cause: 'context-exceeded' }, retries };
        // However long a spell lasts, it is one retry in the trace.
        if (spell && spells.has(spell)) continue;
        if (spell) spells.add(spell);
        const delay = spell ? 0 : RETRY_DELAYS_MS[retries.length - spells.size];
        if (delay === undefined || spells.size > MOST_SPELLS) {
          this.failuresInARow += fault.cause === 'server-timeout' ? WEIGHT_OF_SILENCE : 1;
          if (this.failuresInARow >= MOST_FAILURES_IN_A_ROW) this.giveUp(fault);
          return { ...result, retries };
        }
        log(`Trying a request again. ${fault.message}`);
        retries.push(fault);
        // Its neighbours may have been the cause, or it may be theirs.
        isAlone ||=
          fault.cause === 'cache-full' || fault.cause === 'out-of-memory' || (!spell && this.server.loadMs !== null);
        await sleep(delay, undefined, { signal });
      }
    } finally {
      this.failing.delete(request);
    }
  }

  /** `spell` is set where the fault is the whole server's, and the wait for it is the whole client's. */
  private async takeTurn(
    request: ChatRequest,
    isAlone: boolean,
    options: AskOptions,
  ): Promise<Omit<Exchange, 'retries'> & { spell?: Spell }> {
    const [{ retryAfterMs, ...result }, concurrency] = await this.gate.pass(this.tokensFor(request), isAlone, () =>
      this.attempt(request, options),
    );
    const { fault, startedAt } = result;
    if (!fault || !transientCauses.includes(fault.cause)) {
      [this.failuresInARow, this.answeredAt] = [0, Date.now()];
      this.failing.clear();
      this.backoff.accepted(startedAt);
    } else if (fault.cause === 'server-busy' || this.isOutage(request, fault)) {
      const waitedMs = Date.now() - Math.max(this.answeredAt, this.backoff.spell?.since ?? Date.now());
      const waitMs = waitedMs + (retryAfterMs ?? 0);
      if (waitMs > LONGEST_SPELL_MS)
        this.giveUp({ ...fault, message: `The server is busy for ${formatDuration(waitMs)}. ${fault.message}` });
      return { ...result, concurrency, spell: this.backoff.refused(retryAfterMs) };
    }
    return { ...result, concurrency };
  }

  /** Many requests failing together, as when a gateway restarts, must not each use up their tries in an instant. */
  private isOutage(request: ChatRequest, { cause }: Fault): boolean {
    if (cause !== 'server-error' || this.server.loadMs !== null) return false;
    if (this.failing.size === 0) this.failingSince = Date.now();
    this.failing.add(request);
    return this.failing.size >= FEWEST_IN_AN_OUTAGE && Date.now() - this.failingSince < LONGEST_OUTAGE_MS;
  }

  private giveUp(fault: Fault): never {
    this.backoff.end();
    throw (this.lost ??= new ServerLost(fault));
  }

  private async attempt(request: ChatRequest, options: AskOptions): Promise<ChatResult> {
    if (this.lost) throw this.lost;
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
