import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite } from '#test/support/lights';
import { descendantsOf, llamaServer, pathWithSwap, runningSwap, TINY, tinyCommand } from '#test/support/llama-swap';
import { gpuRow, standInNvidiaSmi } from '#test/support/nvidia-smi';

const CONFIG = `# My models
models:
  # The small one
  mine:
    cmd: |
      ${tinyCommand()}
      -c 512 -np 2 -ub \${env.BATCH} --api-key written-secret
    env: [LLAMA_ARG_CACHE_TYPE_K=q8_0]
    filters: { stripParams: seed } # Clients cannot be trusted
`;
const QUICKLY = ['--skip-fill', '--headroom', '0'];

describe.skipIf(!llamaServer || process.platform !== 'linux')('a llama-swap config', { timeout: 90_000 }, () => {
  test('is calibrated with its own flags, changed only on request, and then runs', async () => {
    const contestants = ['mine', 'other'].map((model) => ({ name: model, llama_swap: 'swap.yaml', model }));
    const file = { runs: 1, sampling: { max_tokens: 8 }, contestants, suites: ['./lights.yaml'] };
    const files = { 'swap.yaml': CONFIG, 'bakeoff.yaml': file, 'lights.yaml': lightsSuite(1) };
    const { folder, bakeoff, output } = scratchCli(files, { PATH: pathWithSwap(), BATCH: '0064' });
    const read = (name: string) => readFileSync(join(folder, name), 'utf8');
    copyFileSync(TINY, join(folder, 'other.gguf'));

    const measured = await output('calibrate', 'swap.yaml#mine', 'other.gguf', '--json', ...QUICKLY);
    expect(JSON.parse(measured)).toMatchObject({ models: [{ name: 'other' }, { name: 'mine', ceiling: 4096 }] });
    expect(measured).toContain('LLAMA_ARG_CACHE_TYPE_K=q8_0');
    expect(measured).not.toMatch(/written-secret|"0064/);

    const diff = await output('llama-swap', 'config', 'swap.yaml');
    expect(diff).toContain('+      -c 8192 -np 2 -ub ${env.BATCH} --api-key [key]');
    expect(diff).toContain('+  other:');
    expect(read('swap.yaml')).toBe(CONFIG);

    await output('llama-swap', 'config', 'swap.yaml', '--apply');
    expect(read('swap.yaml')).toContain(CONFIG.replace('-c 512', '-c 8192'));
    expect(
      readdirSync(folder)
        .filter((name) => name.endsWith('.bak'))
        .map(read),
    ).toEqual([CONFIG]);
    expect((await bakeoff('llama-swap', 'config', 'swap.yaml')).stderr).toBe('There is nothing to change.');

    await output('run', 'bakeoff.yaml');
    expect((await output('logs')).match(/Ready: .*"context":4096/g)).toHaveLength(2);
  });

  test.skipIf(!browserPath)('is calibrated, rewritten and entered from the window', async () => {
    const { folder, home } = scratchCli({ 'swap.yaml': CONFIG });
    const config = join(folder, 'swap.yaml');
    const { page } = await openApp(home, { PATH: pathWithSwap(), BATCH: '64' });
    const button = (name: string) => page.getByRole('button', { name });
    await page.goto('/models/calibrate?fill=skip&headroom=0');
    await button('Add from llama-swap').click();
    await page.getByLabel('llama-swap config').fill(config);
    await button('Read').click();
    await page.getByRole('checkbox', { name: /^mine/ }).check();
    await button('Add 1 model').click();
    await button('Measure').click();
    await page.waitForURL(/measure/);
    await page.getByText('3  Apply').click();

    await button('Write a llama-swap config').click();
    await page.getByLabel('The change', { exact: true }).getByText('-c 8192').waitFor();
    await button('Apply, and keep a backup').click();
    await page.getByText('The old file is').waitFor();
    expect(readFileSync(config, 'utf8')).toBe(CONFIG.replace('-c 512', '-c 8192'));
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name: 'Apply to a new bakeoff' }).click();
    await page.getByText('Its seed is removed').waitFor();
    await button('Add from llama-swap').click();
    await page.getByRole('checkbox', { name: /^mine/ }).check();
    await button('Add 1 model').click();
    const second = page.getByRole('group', { name: 'Contestant 2' });
    expect(await second.getByLabel('llama-swap config').inputValue()).toBe(config);
    expect(await second.getByLabel('Name').inputValue()).toBe('mine (2)');
  });

  test.skipIf(!browserPath)("is unloaded at a button's press, where it holds the VRAM", async () => {
    const swap = await runningSwap({ theirs: { cmd: tinyCommand('-c 512') } });
    await swap.ask('/upstream/theirs/health');
    const [server] = await descendantsOf(swap.pid);
    standInNvidiaSmi([gpuRow(0, '32768, 20000, 12768')], [`${server!.pid}, GPU-00ab-cd, 20000, llama-server`]);
    const { page } = await openApp(scratchCli().home);
    await page.goto('/new');
    await page.getByRole('button', { name: 'Add a GGUF file' }).click();
    await page.getByText(`it stays up at ${swap.url}`).waitFor();
    expect(await swap.loaded()).toEqual(['theirs']);
    await page.getByRole('button', { name: 'Unload its models' }).click();
    await expect.poll(swap.loaded, { timeout: 20_000 }).toEqual([]);
  });
});
