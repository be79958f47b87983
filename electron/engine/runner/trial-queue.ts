import type { PendingCase } from './pending.ts';

export interface Job {
  pending: PendingCase;
  run: number;
}

/** Hands out trials so that a case's repeats follow one another on one slot, where its whole prompt is cached. */
export class TrialQueue {
  size: number;
  private next = 0;
  private readonly started = new Map<PendingCase, number>();

  constructor(private readonly cases: readonly PendingCase[]) {
    this.size = cases.reduce((sum, { runs }) => sum + runs.length, 0);
  }

  /** The next repeat of the caller's last case, else a new case, else any repeat that is left. */
  take(last?: PendingCase): Job | null {
    const pending =
      last && this.started.has(last) ? last : (this.cases[this.next++] ?? this.started.keys().next().value);
    const index = (pending && this.started.get(pending)) ?? 0;
    const run = pending?.runs[index];
    if (!pending || run === undefined) return null;
    if (index + 1 < pending.runs.length) this.started.set(pending, index + 1);
    else this.started.delete(pending);
    this.size--;
    return { pending, run };
  }
}

/** Works through a queue with as many workers as `level()` allows at each moment. The first error ends it. */
export async function drain(queue: TrialQueue, level: () => number, work: (job: Job) => Promise<void>): Promise<void> {
  const workers: Promise<void>[] = [];
  const errors: unknown[] = [];
  let active = 0;
  const worker = async (): Promise<void> => {
    active++;
    try {
      for (
        let job = queue.take();
        job;
        job = active <= level() && errors.length === 0 ? queue.take(job.pending) : null
      ) {
        await work(job);
        hire();
      }
    } catch (error) {
      errors.push(error);
    }
    active--;
  };
  const hire = (): void => {
    while (active < level() && queue.size > 0 && errors.length === 0) workers.push(worker());
  };
  hire();
  for (const each of workers) await each;
  if (errors.length > 0) throw errors[0];
}
