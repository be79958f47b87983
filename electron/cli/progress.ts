import { clearLine, cursorTo } from 'node:readline';
import type { RunOptions } from '#engine/runner/run-bakeoff';
import type { StartedRun } from '#engine/runner/start-run';
import type { Bakeoff, Progress } from '#shared/bakeoff';
import { formatCount, formatTimeLeft, shorten } from '#shared/format';
import { inert, printNote } from './output.ts';
import { interruption } from './signals.ts';

const LOG_EVERY_MS = 10_000;

/** One line that rewrites itself on a terminal, and a line now and then in a log. */
export class ProgressLine {
  private logged = { at: 0, line: '' };

  show({ done, total, etaMs, activity }: Progress): void {
    if (total === 0) return this.showText('There is nothing left to run.', true);
    const eta = etaMs !== null && done < total ? `about ${formatTimeLeft(etaMs)} left` : null;
    const doing = activity.map(({ contestant, doing: what }) => `${contestant}: ${what}`).join('; ');
    const line = [`${formatCount(done)} of ${formatCount(total)} trials`, eta, doing].filter(Boolean).join(' · ');
    this.showText(line, done === total && !doing);
  }

  showText(line: string, isLast = false): void {
    if (process.stderr.isTTY) {
      this.clear();
      process.stderr.write(shorten(inert(line), (process.stderr.columns || 80) - 1));
    } else if (Date.now() - this.logged.at >= LOG_EVERY_MS || (isLast && line !== this.logged.line)) {
      this.logged = { at: Date.now(), line };
      printNote(line);
    }
  }

  note(text: string): void {
    this.clear();
    printNote(text);
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
}

/** Shows a run's progress until it ends. Ctrl-C cancels it. */
export async function followRun(start: (options: RunOptions) => Promise<StartedRun>): Promise<Bakeoff> {
  const line = new ProgressLine();
  const { id, finished } = await start({
    signal: interruption(),
    onProgress: (progress) => line.show(progress),
    onNotice: (text) => line.note(text),
  });
  line.note(`Running bakeoff ${id}.`);
  return finished.finally(() => line.clear());
}
