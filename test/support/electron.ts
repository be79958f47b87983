import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { _electron } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { shippedPath } from '#engine/paths';
import { programOrSkip } from './programs.ts';

function installedElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return join(override, 'electron');
  // Asking the package itself would start a download.
  const pointer = shippedPath('node_modules/electron/path.txt');
  return existsSync(pointer) ? shippedPath('node_modules/electron/dist', readFileSync(pointer, 'utf8')) : null;
}

const needsXvfb = process.platform === 'linux';

/** Null, so that its tests skip, where there is no Electron or no display to give it. */
export const electronPath = !needsXvfb || programOrSkip('Xvfb') ? installedElectron() : null;

/** The environment for a display of the test's own. */
export async function virtualDisplay(): Promise<Record<string, string>> {
  if (!needsXvfb) return {};
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1440x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void xvfb.kill());
  const [number] = await once(xvfb.stdio[3] as Readable, 'data');
  return { DISPLAY: `:${String(number).trim()}` };
}

/** The desktop app on `home`, from source unless `executablePath` names a packaged one. */
export async function launchDesktop(home: string, env: Record<string, string> = {}, executablePath?: string) {
  const app = await _electron.launch({
    executablePath: executablePath ?? electronPath!,
    args: [
      '--no-sandbox',
      '--disable-gpu',
      `--user-data-dir=${join(home, 'chromium')}`,
      ...(executablePath ? [] : [shippedPath()]),
    ],
    env: {
      ...(process.env as Record<string, string>),
      ...(await virtualDisplay()),
      BAKEOFF_HOME: home,
      BAKEOFF_NODE: process.execPath,
      ...env,
    },
  });
  const shell = app.process();
  const exited = once(shell, 'exit');
  // app.close() hangs on older runtimes.
  onTestFinished(async () => {
    shell.kill('SIGKILL');
    await exited;
  });
  return { app, shell, exited, page: await app.firstWindow() };
}
