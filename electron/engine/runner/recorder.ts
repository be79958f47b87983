import { setImmediate as nextTurn } from 'node:timers/promises';
import { appendLog, type LogLine } from '../store/logs.ts';
import type { Store } from '../store/store.ts';
import { type FinishedTrial, insertTrial } from '../store/trials.ts';

const LONGEST_LINE = 4000;

/** Writes a run's trials and log lines. Trials that finish in the same instant share one commit, and so one fsync. */
export class Recorder {
  private trials: FinishedTrial[] = [];
  private commit: Promise<void> | null = null;
  private readonly logs = new Map<number, LogLine[]>();

  constructor(private readonly store: Store) {}

  /** Resolves once the trial is on disk. */
  save(trial: FinishedTrial): Promise<void> {
    this.trials.push(trial);
    this.commit ??= nextTurn().then(() => {
      const { trials } = this;
      [this.trials, this.commit] = [[], null];
      this.store.write(() => {
        for (const each of trials) insertTrial(this.store, each);
      });
    });
    return this.commit;
  }

  log(contestantId: number, text: string): void {
    const lines = this.logs.get(contestantId) ?? [];
    lines.push({ at: Date.now(), text: text.slice(0, LONGEST_LINE) });
    this.logs.set(contestantId, lines);
  }

  /** Logs are written in batches because they compress far better so. */
  flushLogs(): void {
    for (const [contestantId, lines] of this.logs) appendLog(this.store, contestantId, lines);
    this.logs.clear();
  }
}
