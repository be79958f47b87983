import type { ServerResponse } from 'node:http';
import { type Fault, outcomeOf } from '#shared/causes';
import { formatDuration } from '#shared/format';
import { type Change, closingStep, type Trace } from '#shared/trace';
import { budgetFault, type Exchange, faultOf, outputOf, type Player } from '../loop.ts';
import { type AgentRequest, readRequest } from './read-request.ts';
import { ReplyWriter, sendError } from './reply-writer.ts';
import { StepLog } from './step-log.ts';

/** With no time limit, how long an agent may go without a request. */
const LONGEST_SILENCE_MS = 10 * 60_000;
/** An agent that hangs up sooner than this was not waiting for its reply. */
const SHORTEST_WAIT_MS = 1000;
const UNSERVED: Fault = {
  cause: 'server-timeout',
  message: "The agent stopped waiting before the server had begun its reply. Raise the agent's own timeout.",
};

/** One trial of an outside agent, as its requests show it: asks the model for it, keeps its budgets and writes its trace. */
export class Recording {
  readonly model: string;
  /** Settles when the trial is over whatever the agent does next. */
  readonly halted: Promise<void>;
  private wake = (): void => {};
  private failure: { error: unknown } | null = null;
  private readonly log = new StepLog();
  private readonly used = { steps: 0, tokens: 0, ms: 0 };
  private readonly inFlight = new Set<Promise<void>>();
  private halt: Fault | null = null;
  /** By step. The agent may recover from one; otherwise it is the ending. */
  private readonly setbacks: (Fault | null)[] = [];
  private isOver = false;
  private idle: { since: number; timer: NodeJS.Timeout } | null = null;

  /** `changes` gives what has happened to the workspace since it was last asked. */
  constructor(
    private readonly player: Player,
    private readonly changes: () => Promise<Change[]> = () => Promise.resolve([]),
  ) {
    this.model = String(player.settings.model);
    this.halted = new Promise((resolve) => (this.wake = resolve));
  }

  /** Starts the clock, which runs on the agent's own time and its replies', but not while a request waits its turn. */
  startClock(): void {
    if (this.inFlight.size > 0 || this.isOver) return;
    const { seconds } = this.player.limits;
    const message = seconds
      ? 'The trial ran past its time limit.'
      : `The agent neither asked the model nor ended for ${formatDuration(LONGEST_SILENCE_MS)}.`;
    const leftMs = seconds ? Math.max(0, seconds * 1000 - this.used.ms) : LONGEST_SILENCE_MS;
    this.idle = {
      since: performance.now(),
      timer: setTimeout(() => this.stop({ cause: 'time-limit', message }), leftMs),
    };
  }

  answer(asked: AgentRequest, response: ServerResponse): void {
    const spent = budgetFault(this.used, this.player.limits);
    if (spent) this.stop(spent);
    if (this.isOver)
      return sendError(response, 400, this.halt?.cause ?? 'ended', this.halt?.message ?? 'The trial has ended.');
    this.used.steps++;
    this.stopClock();
    const work = this.exchange(asked, response)
      .catch((error: unknown) => {
        this.end();
        this.failure ??= { error };
        this.wake();
      })
      .finally(() => {
        this.inFlight.delete(work);
        this.startClock();
      });
    this.inFlight.add(work);
  }

  /** Takes no more requests. Close the agent's connections too, or replies in flight run to their end. */
  end(): void {
    this.isOver = true;
    this.stopClock();
  }

  /** The trace, once the agent has gone. Throws what the player threw, such as ServerLost. */
  async finish(): Promise<Trace> {
    this.end();
    await Promise.all(this.inFlight);
    if (this.failure) throw this.failure.error;
    this.log.attribute(await this.changes());
    const { steps, tools } = this.log;
    const closing = closingStep(this.log);
    const plainly = steps[closing]?.reply.calls.length ? 'calls-made' : 'answered';
    return { settings: this.player.settings, tools, steps, ending: this.halt ?? this.setbacks[closing] ?? plainly };
  }

  private async exchange(asked: AgentRequest, response: ServerResponse): Promise<void> {
    const { ask, settings, limits } = this.player;
    const { request, own } = readRequest(asked, settings, limits.outputTokens);
    const writer = new ReplyWriter(response, asked, this.model);
    const askedAt = performance.now();
    // The workspace is read while the model works, and before the agent has a whole reply to act on.
    const [answered] = await Promise.all([
      ask(request, writer),
      this.changes().then((changes) => this.log.attribute(changes)),
    ]);
    const exchange = {
      ...answered,
      ...(Object.keys(own).length > 0 && { settings: { ...own, ...answered.settings } }),
    };
    this.used.tokens += outputOf(exchange.reply);
    this.used.ms += exchange.reply.totalMs;
    const unserved =
      exchange.reply.firstTokenMs === null && performance.now() - askedAt > SHORTEST_WAIT_MS ? UNSERVED : null;
    this.setbacks.push(writer.gone.aborted ? unserved : this.deliver(exchange, writer, response));
    this.log.add(request, exchange);
  }

  /** Dealing with a cut reply or a full context is part of an agent's job. Other faults end any trial. */
  private deliver(exchange: Exchange, writer: ReplyWriter, response: ServerResponse): Fault | null {
    const broken = exchange.fault || writer.isFaithful ? null : exchange.retries.at(-1);
    const fault = broken ?? faultOf(exchange, this.log.steps.length === 0, this.player.limits);
    if (!fault || (!exchange.fault && outcomeOf(fault.cause) === 'fail')) writer.finish(exchange.reply);
    else if (fault.cause === 'context-filled') sendError(response, 400, 'context_length_exceeded', fault.message);
    else {
      this.stop(fault);
      sendError(response, 400, fault.cause, fault.message);
    }
    const isOwnCap = fault?.cause === 'output-cap' && exchange.settings?.max_tokens !== undefined;
    return isOwnCap ? null : fault;
  }

  private stop(fault: Fault): void {
    if (this.isOver) return;
    this.halt = fault;
    this.end();
    this.wake();
  }

  private stopClock(): void {
    if (!this.idle) return;
    clearTimeout(this.idle.timer);
    this.used.ms += performance.now() - this.idle.since;
    this.idle = null;
  }
}
