/** Work that goes on behind the caller's back, such as checks while the GPU takes the next trial. */
export class Backlog {
  private readonly running = new Set<Promise<void>>();
  private readonly errors: unknown[] = [];

  constructor(private readonly most: number) {}

  /** Waits only while too much is outstanding. Throws if earlier work has failed. */
  async add(work: Promise<void>): Promise<void> {
    const settled: Promise<void> = work
      .catch((error: unknown) => void this.errors.push(error))
      .finally(() => this.running.delete(settled));
    this.running.add(settled);
    while (this.running.size > this.most) await Promise.race(this.running);
    if (this.errors.length > 0) throw this.errors[0];
  }

  async finish(): Promise<void> {
    await Promise.all(this.running);
    if (this.errors.length > 0) throw this.errors[0];
  }
}
