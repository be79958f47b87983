interface Ticket {
  tokens: number;
  isAlone: boolean;
  /** The most requests in flight during its turn. */
  peak: number;
}

/** Lets requests through in order, never more tokens than a shared cache holds, and one by itself when it must be. */
export class RequestGate {
  private readonly inFlight = new Set<Ticket>();
  private readonly waiting: { ticket: Ticket; admit: () => void }[] = [];
  private tokensInFlight = 0;
  private isHeldAlone = false;

  constructor(private readonly poolTokens: number) {}

  async pass<Result>(
    tokens: number,
    isAlone: boolean,
    request: () => Promise<Result>,
  ): Promise<[Result, concurrency: number]> {
    const ticket = { tokens, isAlone, peak: 1 };
    await new Promise<void>((admit) => {
      this.waiting.push({ ticket, admit });
      this.admitNext();
    });
    try {
      return [await request(), ticket.peak];
    } finally {
      this.inFlight.delete(ticket);
      this.tokensInFlight -= tokens;
      this.isHeldAlone = false;
      this.admitNext();
    }
  }

  private admitNext(): void {
    for (let next = this.waiting[0]; next && this.hasRoomFor(next.ticket); next = this.waiting[0]) {
      this.waiting.shift();
      this.inFlight.add(next.ticket);
      this.tokensInFlight += next.ticket.tokens;
      this.isHeldAlone = next.ticket.isAlone;
      for (const ticket of this.inFlight) ticket.peak = Math.max(ticket.peak, this.inFlight.size);
      next.admit();
    }
  }

  private hasRoomFor({ tokens, isAlone }: Ticket): boolean {
    return (
      this.inFlight.size === 0 || (!isAlone && !this.isHeldAlone && this.tokensInFlight + tokens <= this.poolTokens)
    );
  }
}
