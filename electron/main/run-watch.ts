import { type BrowserWindow, Notification, powerSaveBlocker } from 'electron';
import { z } from 'zod';
import { type RunActivity, runActivitySchema } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import { formatCount } from '#shared/format';
import { showPage } from './menu.ts';

const POLL_MS = 1000;
const answerSchema = z.object({ result: z.object({ data: z.array(runActivitySchema) }) });

export async function readActivity(engineUrl: string, alsoIds: readonly string[] = []): Promise<RunActivity[]> {
  const url = new URL(engineUrl);
  url.pathname = '/api/runs.activity';
  url.searchParams.set('input', JSON.stringify(alsoIds));
  const response = await fetch(url, { signal: AbortSignal.timeout(5 * POLL_MS) });
  return answerSchema.parse(await response.json()).result.data;
}

/** Shows runs on the taskbar, keeps the machine awake while one goes on, and says when it ends. */
export function watchRuns(window: BrowserWindow, engineUrl: string): void {
  let running: RunActivity[] = [];
  let blocker: number | null = null;
  const look = async (): Promise<void> => {
    const activity = await readActivity(
      engineUrl,
      running.map(({ id }) => id),
    );
    running = activity.filter(({ state }) => state === 'running');
    window.setProgressBar(
      running.length > 0
        ? sumBy(running, ({ done }) => done) /
            Math.max(
              1,
              sumBy(running, ({ total }) => total),
            )
        : -1,
    );
    if (running.length > 0) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
    for (const ended of activity.filter(({ state }) => state !== 'running')) announce(window, ended);
  };
  // The page itself says so when the engine does not answer.
  const again = (): void => {
    if (!window.isDestroyed()) setTimeout(() => void look().then(again, again), POLL_MS);
  };
  again();
}

function announce(window: BrowserWindow, { id, name, state, done, total }: RunActivity): void {
  if (window.isFocused()) return;
  const notification = new Notification({
    title: `${name}: ${state}`,
    body: `${formatCount(done)} of ${formatCount(total)} trials`,
  });
  notification.on('click', () => showPage(window, `/bakeoffs/${id}`));
  notification.show();
}
