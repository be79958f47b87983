import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { shippedPath } from '#engine/paths';
import { electronPath, launchDesktop } from '#test/support/electron';
import { scratchFolder } from '#test/support/folders';

// A test runtime may be too old to host the engine, and the package carries only the SQLite binding for new Nodes.
const newNode = process.env.BAKEOFF_TEST_NEW_NODE ?? (Number(process.versions.napi) >= 10 ? process.execPath : null);

test.skipIf(!electronPath || !newNode || process.platform !== 'linux')(
  'the unpacked Linux app runs the demo',
  { timeout: 240_000 },
  async () => {
    const out = scratchFolder();
    const runtime = dirname(electronPath!);
    const version = readFileSync(join(runtime, 'version'), 'utf8').trim();
    const settings = [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`, `-c.directories.output=${out}`];
    await execa('electron-builder', ['--linux', '--dir', ...settings], { preferLocal: true, cwd: shippedPath() });
    const unpacked = join(out, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
    expect(existsSync(join(unpacked, 'resources/app/node_modules/better-sqlite3-node20'))).toBe(false);

    const { page } = await launchDesktop(scratchFolder(), { BAKEOFF_NODE: newNode! }, join(unpacked, 'bakeoff'));
    await page.getByRole('button', { name: 'Run the simulated demo' }).click();
    await page.getByRole('link', { name: /^Add contestants/ }).waitFor({ timeout: 120_000 });
    await expect.poll(() => page.getByRole('main').innerText()).toMatch(/simulated[^]*tied at the top/);
  },
);
