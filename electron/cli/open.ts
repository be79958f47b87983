import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { messageOf } from '#engine/errors';
import { shippedPath } from '#engine/paths';
import { printNote } from './output.ts';

/** The window if one can open, and otherwise the same page for a browser. */
export async function open(): Promise<void> {
  const failure = await openWindow().catch(messageOf);
  if (failure === null) return;
  printNote(`No window can open here (${failure}), so Bakeoff serves its page instead.`);
  await (await import('./serve.ts')).serve({});
}

/** Null once the window has been used and closed; otherwise why there is none. */
async function openWindow(): Promise<string | null> {
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!hasDisplay) return 'there is no display';
  const electron = findElectron();
  if (!electron) return 'Electron is not installed, or could not be downloaded';
  // Chromium refuses to start as root with its own sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const shell = spawn(electron, [...flags, shippedPath()], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, BAKEOFF_NODE: process.execPath },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let hasOpened = false;
  shell.stdout.on('data', (text: Buffer) => (hasOpened ||= text.includes('window-open')));
  process.once('SIGTERM', () => shell.kill());
  await once(shell, 'close');
  return hasOpened || shell.killed || shell.exitCode === 0 ? null : 'Electron did not start';
}

/** The `electron` package downloads its program on first use, and may fail loudly; a child process keeps that apart. */
function findElectron(): string | null {
  const { stdout } = spawnSync(process.execPath, ['-p', "require('electron')"], {
    cwd: shippedPath(),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 10 * 60_000,
  });
  const path = stdout.trim().split('\n').at(-1) ?? '';
  return existsSync(path) ? path : null;
}
