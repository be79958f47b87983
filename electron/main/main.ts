import { app, dialog, Menu } from 'electron';
import { confirmClose } from './confirm-close.ts';
import { startEngine } from './engine-process.ts';
import { buildMenu } from './menu.ts';
import { watchRuns } from './run-watch.ts';
import { createWindow } from './window.ts';

function fail(reason: unknown): void {
  dialog.showErrorBox('Bakeoff cannot go on', reason instanceof Error ? reason.message : String(reason));
  app.exit(1);
}

async function main(): Promise<void> {
  app.on('window-all-closed', () => app.quit());
  const [engine] = await Promise.all([startEngine(app.getAppPath()), app.whenReady()]);
  engine.crashed.then((reason) => fail(`The engine stopped. Finished trials are kept.\n\n${reason}`), fail);
  app.once('will-quit', (event) => {
    event.preventDefault();
    engine.stop().then(() => app.exit(0), fail);
  });

  const window = createWindow(engine.url);
  Menu.setApplicationMenu(buildMenu(window));
  if (engine.endsWithShell) confirmClose(window, engine.url);
  watchRuns(window, engine.url);
  // The launcher falls back to a browser unless it sees this.
  console.log('window-open');
  // A load fails only if the window was closed meanwhile, or the engine crashed, which is reported above.
  await window.loadURL(engine.url).catch(() => undefined);
}

main().catch(fail);
