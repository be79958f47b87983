import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { trialFiles, under } from '#test/support/harbor';

test.skipIf(!browserPath)(
  'an imported Harbor trial is read in the window, and leaves as ATIF by every way',
  async () => {
    const files = under('job/logs__1', trialFiles('logs', { rewards: { reward: 0.5 } }));
    const { output, home, folder } = scratchCli(files);
    const id = await output('import', 'job/logs__1');
    const written = readFileSync(resolve(folder, await output('export', '--format', 'atif', '--out', 'out')), 'utf8');
    expect(JSON.parse(written)).toMatchObject({ extra: { case: 'logs', outcome: 'fail' }, steps: [{}, {}, {}] });
    expect(await output('show', '1', '--atif')).toBe(written.trimEnd());

    const { page } = await openApp(home);
    await page.goto(`/bakeoffs/${id}/trials?trial=1`);
    await page.getByText('one.log two.log').first().waitFor();
    await page.getByText('The verifier gave reward 0.5').last().waitFor();
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save as ATIF' }).click(),
    ]);
    expect(readFileSync(await file.path(), 'utf8')).toBe(written);
  },
);
