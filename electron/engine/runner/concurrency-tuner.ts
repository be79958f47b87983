import type { Trace } from '#shared/trace';
import { costsOf } from '#shared/trial';

/** A doubling must raise throughput by this much to be kept. */
const WORTHWHILE_GAIN = 1.15;
/** The share of the time left that warming new slots may cost. It is all lost where the doubling does not help. */
const WARMING_BUDGET = 0.1;
/** A cold prompt that takes less of a trial's time than this cannot pass for a worthwhile gain. */
const NOTABLE_PROMPT_SHARE = 0.1;
const FEWEST_SAMPLES = 4;
const AMPLE_SAMPLES = 16;
/** Throughput that keeps up with this share of a rise is far from its ceiling, so the next rise is fourfold. */
const NEARLY_LINEAR = 0.85;

export interface Sample {
  /** The level that was in force when the trial started. */
  level: number;
  wallMs: number;
  trace: Trace;
}

/** Finds the concurrency that helps on this server from real trials: it rises for as long as throughput follows. */
export class ConcurrencyTuner {
  level: number;
  private window = { samples: 0, work: 0, wallMs: 0 };
  private before: { level: number; rate: number } | null = null;
  private patience = 1;
  /** The first trials at a higher level meet no queue yet, which would look like a gain on any server. */
  private settling = 0;
  private coldPromptMs = 0;
  private coldInARow = 0;

  constructor(
    first: number,
    private readonly most: number,
  ) {
    this.level = first;
  }

  /** `left` says how many trials remain, and how many different prompt prefixes they have. */
  observe({ level, wallMs, trace }: Sample, left: { trials: number; prefixes: number }): void {
    const reply = trace.steps[0]?.reply;
    // A slot's first request pays for the whole prefix, which says nothing about the steady state.
    const isCold =
      reply?.tokens.cached != null &&
      reply.tokens.cached < (reply.tokens.prompt ?? 0) / 2 &&
      (reply.promptMs ?? 0) > wallMs * NOTABLE_PROMPT_SHARE;
    this.coldInARow = isCold ? this.coldInARow + 1 : 0;
    // Where nothing is ever cached, cold is the steady state.
    const isWarmUp = isCold && this.coldInARow <= 2 * this.level;
    if (isCold) this.coldPromptMs = isWarmUp ? Math.max(this.coldPromptMs, reply.promptMs ?? 0) : 0;
    if (level !== this.level || this.settling-- > 0 || isWarmUp) return;

    const { steps, outputTokens } = costsOf(trace);
    this.window.samples++;
    this.window.work += 4 * (steps ?? 1) + (outputTokens ?? 0);
    this.window.wallMs += wallMs;
    const needed = Math.max(FEWEST_SAMPLES, Math.min(2 * level, AMPLE_SAMPLES), level);
    if (this.window.samples >= needed * (this.before ? 1 : this.patience)) this.decide(left);
  }

  private decide(left: { trials: number; prefixes: number }): void {
    const { level, window, before } = this;
    const rate = (level * window.work) / window.wallMs;
    const leftMs = (left.trials * window.wallMs) / window.samples / level;
    this.window = { samples: 0, work: 0, wallMs: 0 };
    this.before = null;
    // The level that this throughput would need if no request had to queue.
    const useful = before ? (before.level * rate) / before.rate : 0;
    const next = Math.min(this.most, (useful >= level * NEARLY_LINEAR ? 4 : 2) * level);
    if (before && rate < before.rate * WORTHWHILE_GAIN) {
      // Noise can hide a gain, so it is tried again later, ever more rarely.
      this.level = before.level;
      this.patience *= 6;
    } else if (before && useful <= level / 2) this.level = level >> 1;
    // A fourfold rise that fell short has probably passed the ceiling already.
    else if (before && level > 2 * before.level && useful < level * NEARLY_LINEAR) this.patience *= 3;
    else if (next > level && leftMs * WARMING_BUDGET > (next - level) * this.coldPromptMs * left.prefixes) {
      this.before = { level, rate };
      this.settling = level;
      this.level = next;
    }
  }
}
