import { type BrowserWindow, dialog } from 'electron';
import { formatList } from '#shared/format';
import { readActivity } from './run-watch.ts';

/** Asks before closing would stop a run. One that a terminal started goes on regardless, so it needs no question. */
export function confirmClose(window: BrowserWindow, engineUrl: string): void {
  let isConfirmed = false;
  const ask = async (): Promise<void> => {
    const ours = (await readActivity(engineUrl).catch(() => [])).filter(({ isInEngine }) => isInEngine);
    if (ours.length > 0) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'question',
        message: `Quitting stops ${formatList(ours.map(({ name }) => `"${name}"`))}.`,
        detail: 'Finished trials are kept, and you can resume later.',
        buttons: ['Keep running', 'Stop and quit'],
        defaultId: 0,
        cancelId: 0,
      });
      if (response === 0) return;
    }
    isConfirmed = true;
    if (!window.isDestroyed()) window.close();
  };
  window.on('close', (event) => {
    if (isConfirmed) return;
    event.preventDefault();
    void ask();
  });
}
