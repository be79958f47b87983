import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { shippedPath } from '#engine/paths';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { programOrSkip } from '#test/support/programs';
import { scriptedServer } from '#test/support/scripted-server';

const MARKUP = '<img src=x onerror="document.title=1">';
const suite = {
  name: 'lights',
  kind: 'tool-call',
  tools: [{ name: 'set_light', parameters: { type: 'object', properties: { room: { type: 'string' } } } }],
  cases: [
    {
      id: 'switch-on',
      prompt: 'Kitchen on.',
      expect: { calls: [{ name: 'set_light', arguments: { room: 'kitchen' } }] },
    },
    { id: 'greet', prompt: 'Say hello.', expect: { answer: 'Hello from tiny' } },
  ],
};

describe.skipIf(!browserPath)('the window', () => {
  test.skipIf(!programOrSkip('llama-server'))(
    'runs a bakeoff from the form, and leads from a number to a trace and a log',
    async () => {
      const server = await scriptedServer(({ prompt }) =>
        prompt === 'Say hello.' ? MARKUP : { calls: [{ name: 'set_light', arguments: { room: 'attic' } }] },
      );
      const { home, folder } = scratchCli({ 'lights.yaml': suite, 'broken.gguf': 'not a model' });
      const { page } = await openApp(home);
      await page.getByRole('link', { name: 'New bakeoff' }).click();
      const card = (number: number) => page.getByRole('group', { name: `Contestant ${number}` });
      for (const [index, path] of [shippedPath('fixtures/models/tiny.gguf'), join(folder, 'missing.gguf')].entries()) {
        await page.getByRole('button', { name: 'Add a GGUF file' }).click();
        await card(index + 1)
          .getByLabel('GGUF file')
          .fill(path);
      }
      await page.getByRole('button', { name: 'Add an endpoint' }).click();
      await page.getByText('Contestant 3 needs an address.').waitFor();
      await card(3).getByLabel('Address').fill(server.url);
      expect(await card(3).getByLabel('Name').inputValue()).toBe(new URL(server.url).host);
      await card(3).getByLabel('Name').fill('remote');
      await page.getByRole('button', { name: 'Add your own suite' }).click();
      await page.getByRole('dialog').getByRole('combobox').fill(join(folder, 'lights.yaml'));
      await page.keyboard.press('Enter');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      await page.getByLabel('Temperature').fill('0');

      await page.getByRole('button', { name: 'Start' }).click();
      expect(await page.getByRole('alert').innerText()).toContain('There is no file');
      await card(2).getByLabel('GGUF file').fill(join(folder, 'broken.gguf'));
      await page.getByRole('button', { name: 'Save as a file' }).click();
      await page.getByRole('dialog').getByRole('combobox').fill(join(folder, 'saved.yaml'));
      await page.keyboard.press('Enter');
      await page.getByText(/^Saved /).waitFor();
      expect(parse(readFileSync(join(folder, 'saved.yaml'), 'utf8'))).toMatchObject({
        sampling: { temperature: 0 },
        contestants: [{ name: 'tiny' }, { name: 'broken' }, { name: 'remote', url: server.url }],
      });

      await page.getByRole('button', { name: 'Start' }).click();
      await page.getByRole('link', { name: /^Add contestants/ }).waitFor();
      expect(await page.getByRole('alert').innerText()).toMatch(/broken was stopped.*GGUF/s);
      await page
        .getByRole('region', { name: 'Standings' })
        .getByRole('link', { name: /tiny.*50\.0%/ })
        .first()
        .click();
      await page.getByText('6 trials').waitFor();

      await page.getByLabel('contestant', { exact: true }).selectOption('remote');
      await page
        .getByRole('link', { name: /remote\s*switch-on/ })
        .first()
        .click();
      await expect.poll(() => page.getByRole('region', { name: 'Verdict' }).innerText()).toMatch(/kitchen[^]*attic/);
      await page
        .getByRole('link', { name: /greet.*remote/ })
        .first()
        .click();
      await page.getByText(MARKUP, { exact: true }).first().waitFor();
      expect(await page.locator('main img').count()).toBe(0);

      await page.getByRole('navigation', { name: 'Bakeoff' }).getByRole('link', { name: 'Logs' }).click();
      await page.getByLabel('Search the log').fill('listening');
      expect(await page.getByRole('log').innerText()).toContain('127.0.0.1');
    },
  );

  test('renames, duplicates and deletes a bakeoff from the command palette, and the space comes back', async () => {
    const { home, output } = scratchCli({
      'run.yaml': { name: 'First', contestants: [{ name: 'elm', simulated: 'elm' }], suites: ['todo'] },
    });
    await output('list');
    const emptySize = statSync(join(home, 'bakeoff.db')).size;
    await output('run', 'run.yaml');
    expect(statSync(join(home, 'bakeoff.db')).size).toBeGreaterThan(emptySize + 100_000);
    const { page } = await openApp(home);
    const command = async (words: string) => {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(words);
      await page.getByRole('dialog').getByText(words).first().waitFor();
      await page.keyboard.press('Enter');
    };
    const shows = (name: string) => page.getByRole('heading', { name, exact: true }).waitFor();
    await shows('Bakeoffs');
    await command('First');
    await shows('First');
    await command('Rename');
    await page.getByRole('dialog').getByLabel('Name').fill(MARKUP);
    await page.keyboard.press('Enter');
    await shows(MARKUP);
    await command('Duplicate');
    await page.getByText('0 of 180 trials').waitFor();
    await command('Delete');
    await page.getByRole('button', { name: 'Delete for good' }).click();
    await shows('Bakeoffs');
    expect(JSON.parse(await output('list', '--json'))).toMatchObject([{ name: MARKUP, done: 180 }]);
    await output('show', '1');
    await output('delete', 'latest', '--yes');
    expect(statSync(join(home, 'bakeoff.db')).size).toBeLessThan(emptySize + 20_000);
  });

  test('follows a run from a terminal live, cancels it, resumes it and adds a run', async () => {
    const held: (() => void)[] = [];
    let isHolding = true;
    const server = await scriptedServer(async ({ isPreflight }) => {
      if (isHolding && !isPreflight) await new Promise<void>((release) => held.push(release));
      return 'Hello from tiny.';
    });
    const file = {
      name: 'From a terminal',
      concurrency: 1,
      contestants: [{ name: 'a', url: server.url }],
      suites: ['./lights.yaml'],
    };
    const { home, bakeoff, trials } = scratchCli({ 'lights.yaml': suite, 'run.yaml': file });
    const { page } = await openApp(home);
    const run = bakeoff('run', 'run.yaml');
    await page.getByRole('link', { name: 'From a terminal' }).click();
    await expect.poll(() => held.length).toBe(1);
    held[0]!();
    await page.getByText('1 of 6 trials').waitFor();

    await page.getByRole('button', { name: 'Cancel' }).click();
    expect((await run).exitCode).toBe(1);
    isHolding = false;
    await page.getByRole('button', { name: 'Resume' }).click();
    await page.getByRole('link', { name: /^Add contestants/ }).waitFor();
    await expect.poll(async () => (await trials()).length).toBe(6);
    await page.getByRole('link', { name: /^Add contestants/ }).click();
    await page.getByRole('spinbutton', { name: 'Runs' }).fill('4');
    await page.getByRole('button', { name: 'Run what is new' }).click();
    await expect.poll(async () => (await trials()).length).toBe(8);
    expect(server.requests.filter(({ isPreflight }) => !isPreflight)).toHaveLength(9);
  });
});
