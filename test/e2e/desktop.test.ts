import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchCli } from '#test/support/cli';
import { electronPath, launchDesktop, virtualDisplay } from '#test/support/electron';
import { scratchFolder } from '#test/support/folders';
import { scriptedServer } from '#test/support/scripted-server';

const isServing = (url: string) =>
  fetch(url).then(
    () => true,
    () => false,
  );

describe.skipIf(!electronPath)('the desktop window', () => {
  test('saves charts, reports and exports as files', async () => {
    const { output, home, folder } = scratchCli({
      'results.csv': 'model,domain,case,run,passed\na,home,one,1,1\nb,home,one,1,0\n',
    });
    await output('import', 'results.csv');
    const { app, page } = await launchDesktop(home);
    // This stands in for the answer to the system's save dialog.
    await app.evaluate((_electron, to) => {
      const { session } = process.mainModule!.require('electron') as typeof import('electron');
      session.defaultSession.on('will-download', (_event, item) =>
        item.setSavePath(`${to}/saved.${item.getFilename().split('.').at(-1)}`),
      );
    }, folder);
    const saved = async (extension: string, ...buttons: string[]) => {
      for (const name of buttons) await page.getByRole('button', { name, exact: true }).first().click();
      const path = join(folder, `saved.${extension}`);
      await expect.poll(() => existsSync(path)).toBe(true);
      return readFileSync(path, 'latin1');
    };
    await page.getByRole('link', { name: 'results' }).click();
    expect(await saved('svg', 'Save as SVG')).toMatch(/^<svg.*Standings/s);
    expect(await saved('png', 'Save as PNG')).toMatch(/^.PNG/);
    expect(await saved('html', 'Save a report', 'HTML')).toContain('Standings');
    expect((await saved('bakeoff', 'Export', 'Bundle')).length).toBeGreaterThan(100);
  });

  test('shows the app without Node, refuses to leave it, and takes its engine along when killed', async () => {
    const { app, page, shell } = await launchDesktop(scratchFolder());
    await page.getByRole('link', { name: 'New bakeoff' }).click();
    await page.getByText('home-assistant').waitFor();
    const address = page.url();
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);

    const elsewhere = address.replace('127.0.0.1', 'localhost');
    expect(await page.evaluate((url) => window.open(url), elsewhere)).toBeNull();
    await page.evaluate((url) => new Promise((done) => setTimeout(done, 500, (location.href = url))), elsewhere);
    expect([await page.evaluate('location.href'), app.windows().length]).toEqual([address, 1]);

    expect(await isServing(address)).toBe(true);
    shell.kill('SIGKILL');
    await expect.poll(() => isServing(address)).toBe(false);
  });

  test('attaches to an engine that is already serving, and leaves it running', async () => {
    const { home, bakeoff } = scratchCli();
    const url = await new Promise<string>((resolve) =>
      bakeoff('serve', '--port', '0').stdout.once('data', (line) => resolve(String(line).trim())),
    );
    const { page, exited } = await launchDesktop(home);
    await page.getByRole('link', { name: 'New bakeoff' }).waitFor();
    expect(new URL(page.url()).origin).toBe(new URL(url).origin);
    await page.close();
    await exited;
    expect(await isServing(url)).toBe(true);
  });

  test('keeps the machine awake for a run, asks before stopping it, and remembers its place', async () => {
    const server = await scriptedServer(({ isPreflight }) => (isPreflight ? 'Ready.' : new Promise(() => {})));
    const home = scratchFolder();
    const { app, page, exited } = await launchDesktop(home);
    await page.getByRole('link', { name: 'New bakeoff' }).waitFor();
    // Older runtimes give a test no other way to reach Electron.
    const inShell = (code: string) =>
      app.evaluate(`(() => { const electron = process.mainModule.require('electron'); ${code} })()`);
    const file = { name: 'Long', contestants: [{ name: 'a', url: server.url }], suites: ['todo'] };
    const start = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ file }) };
    expect(await page.evaluate(async (request) => (await fetch('/api/runs.start', request)).status, start)).toBe(200);
    await expect.poll(() => inShell('return electron.powerSaveBlocker.isStarted(0)')).toBe(true);

    const closeAnswering = (response: number) =>
      inShell(`electron.dialog.showMessageBox = async (_window, { message }) => ((globalThis.asked = message), { response: ${response} });
        const [window] = electron.BrowserWindow.getAllWindows(); window.setSize(1200, 750); window.close();`);
    await closeAnswering(0);
    await expect.poll(() => inShell('return globalThis.asked')).toBe('Quitting stops "Long".');
    expect(await isServing(page.url())).toBe(true);
    await closeAnswering(1);
    await exited;

    const again = await launchDesktop(home);
    await again.page.getByText('cancelled').waitFor();
    expect(await again.page.evaluate('outerWidth')).toBe(1200);
  });

  test('is what `bakeoff` alone opens', async () => {
    const { home, bakeoff } = scratchCli({}, { ...(await virtualDisplay()), XDG_CONFIG_HOME: scratchFolder() });
    const launcher = bakeoff();
    await expect.poll(() => existsSync(join(home, 'engine-url'))).toBe(true);
    launcher.kill('SIGTERM');
    const { stdout, stderr } = await launcher;
    expect(stdout + stderr).not.toContain('No window can open');
    await expect.poll(() => existsSync(join(home, 'engine-url'))).toBe(false);
  });
});

test.skipIf(process.platform !== 'linux')('`bakeoff` alone serves the page where there is no display', async () => {
  const launcher = scratchCli({}, { DISPLAY: '', WAYLAND_DISPLAY: '' }).bakeoff();
  const url = await new Promise<string>((resolve) =>
    launcher.stdout.once('data', (line) => resolve(String(line).trim())),
  );
  expect(await (await fetch(url)).text()).toContain('<title>Bakeoff</title>');
});
