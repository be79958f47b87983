import { app, dialog } from 'electron';
import { startEngine } from './engine-process.ts';
import { openWindow } from './window.ts';

function fail(reason: unknown): void {
  dialog.showErrorBox('Bakeoff cannot go on', reason instanceof Error ? reason.message : String(reason));
  app.exit(1);
}

async function main(): Promise<void> {
  const [engine] = await Promise.all([startEngine(app.getAppPath()), app.whenReady()]);
  engine.crashed.then((reason) => fail(`The engine stopped. Finished trials are kept.\n\n${reason}`), fail);
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    engine.stop().then(() => app.exit(0), fail);
  });
  await openWindow(engine.url);
  // The launcher falls back to a browser unless it sees this.
  console.log('window-open');
}

main().catch(fail);
