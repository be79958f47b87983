import { InputError, messageOf } from '#engine/errors';

export interface JobStatus<Progress> {
  state: 'running' | 'done' | 'failed' | 'cancelled';
  progress: Progress | null;
  error: string | null;
}

/** Names a job, and says what kind of progress it reports. */
export interface JobKey<Progress> {
  name: string;
  readonly progress?: Progress;
}

interface Job {
  status: JobStatus<unknown>;
  controller: AbortController;
  ended: Promise<void>;
}

/** Long work that outlives the request that started it. The page learns of its progress through the one event stream. */
export class Jobs {
  /** Rises with every change. */
  revision = 0;
  private readonly jobs = new Map<string, Job>();

  start<Progress>(
    key: JobKey<Progress>,
    work: (signal: AbortSignal, report: (progress: Progress) => void) => Promise<unknown>,
  ): void {
    if (this.status(key)?.state === 'running') throw new InputError('That is already under way.');
    const controller = new AbortController();
    const status: JobStatus<unknown> = { state: 'running', progress: null, error: null };
    const update = (changes: Partial<JobStatus<unknown>>): void => {
      Object.assign(status, changes);
      this.revision++;
    };
    const ended = work(controller.signal, (progress) => update({ progress })).then(
      () => update({ state: 'done' }),
      (error: unknown) =>
        update(controller.signal.aborted ? { state: 'cancelled' } : { state: 'failed', error: messageOf(error) }),
    );
    this.jobs.set(key.name, { status, controller, ended });
    this.revision++;
  }

  status<Progress>(key: JobKey<Progress>): JobStatus<Progress> | null {
    return (this.jobs.get(key.name)?.status as JobStatus<Progress> | undefined) ?? null;
  }

  cancel(key: JobKey<unknown>): void {
    this.jobs.get(key.name)?.controller.abort();
  }

  async cancelAll(): Promise<void> {
    for (const { controller } of this.jobs.values()) controller.abort();
    await Promise.all([...this.jobs.values()].map(({ ended }) => ended));
  }
}
