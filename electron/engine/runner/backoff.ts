const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 8000;
const GROWTH = 1.25;
const MOST_PATIENCE = 64;

/** A stretch of refusals, which ends when a request sent after its start is served. */
export interface Spell {
  since: number;
  pauses: number;
  /** Nothing at all is being served, so one request at a time asks whether that is over. */
  isTotal: boolean;
  limitBefore: number;
}

/** Holds back all of a client's requests while its server is busy, and learns how many it takes at once. */
export class Backoff {
  spell: Spell | null = null;
  private limit = Infinity;
  private inFlight = 0;
  private served = 0;
  /** Rounds of requests before a higher limit is tried. Each try may cost a pause, so they get rarer. */
  private patience = 1;
  private resumeAt = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly signal: AbortSignal) {}

  /** Runs `request` in its turn. It calls `refused` or `accepted` before it ends. */
  async pass<Result>(request: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((admit) => {
      this.waiting.push(admit);
      this.admitNext();
    });
    try {
      return await request();
    } finally {
      this.inFlight--;
      this.admitNext();
    }
  }

  refused(retryAfterMs: number | null): Spell {
    const now = Date.now();
    const spell = (this.spell ??= { since: now, pauses: 0, isTotal: false, limitBefore: this.limit });
    if (now >= this.resumeAt) spell.pauses++;
    const delay = retryAfterMs || Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** (spell.pauses - 1));
    this.resumeAt = Math.max(this.resumeAt, now + delay);
    const others = this.inFlight - 1;
    spell.isTotal = others === 0;
    this.limit = spell.isTotal ? spell.limitBefore : Math.min(this.limit, others);
    return spell;
  }

  accepted(askedAt: number): void {
    if (this.spell && askedAt <= this.spell.since) return;
    if (this.spell) {
      if (!this.spell.isTotal) this.patience = Math.min(MOST_PATIENCE, 4 * this.patience);
      [this.spell, this.served] = [null, 0];
    } else if (++this.served >= this.limit * this.patience) {
      [this.limit, this.served] = [Math.ceil(this.limit * GROWTH), 0];
      this.patience = Math.ceil(this.patience / 2);
    }
  }

  /** Lets whatever waits go on at once, to find that the server has been given up. */
  end(): void {
    this.resumeAt = 0;
  }

  private readonly admitNext = (): void => {
    clearTimeout(this.timer);
    this.signal.removeEventListener('abort', this.admitNext);
    const pauseMs = this.signal.aborted ? 0 : this.resumeAt - Date.now();
    if (pauseMs > 0 && this.waiting.length > 0) {
      this.timer = setTimeout(this.admitNext, pauseMs);
      this.signal.addEventListener('abort', this.admitNext);
      return;
    }
    while (this.waiting.length > 0 && this.inFlight < (this.spell?.isTotal ? 1 : this.limit)) {
      this.inFlight++;
      this.waiting.shift()?.();
    }
  };
}
