import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';

async function downloadFrom(button: Locator) {
  const [file] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return readFileSync(await file.path());
}

test.skipIf(!browserPath)('imported results are read, followed to their trials and saved', async () => {
  const { page } = await openApp(scratchCli().home);
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const view = (name: string) => page.getByRole('navigation', { name: 'Results' }).getByRole('link', { name }).click();
  await page.getByRole('button', { name: 'Import results' }).click();
  await page.getByLabel(/^Path/).fill(resolve('test/fixtures/results/five-models.csv'));
  await page.keyboard.press('Enter');
  expect(await region('Findings').innerText()).toMatch(/^No clear winner: .*alder \(82\.0%\).* are tied at the top/);

  await region('By domain')
    .getByRole('link', { name: /^alder in todo: 78\.8%/ })
    .click();
  await page.getByText('33 trials').waitFor();
  await page.goBack();

  const svg = String(await downloadFrom(region('Standings').getByRole('button', { name: 'Save as SVG' })));
  expect(svg).toContain('82.0%');
  expect(svg).not.toMatch(/var\(|href/);
  const png = await downloadFrom(region('Standings').getByRole('button', { name: 'Save as PNG' }));
  expect(String(png.subarray(1, 4))).toBe('PNG');

  await view('What if');
  await page.getByRole('button', { name: 'Pooled trials' }).click();
  await region('What-if standings')
    .getByRole('link', { name: /^alder: 84\.0%/ })
    .waitFor();

  await view('Cases');
  await page.getByLabel('Order').selectOption('suite order');
  await region('Every trial').getByRole('link', { name: 'alder on home-1: pass, fail, pass' }).waitFor();
  await page.getByRole('button', { name: 'Next cases' }).click();
  await page.getByText(/^41 to 80 of 135 cases/).waitFor();

  await page.getByRole('button', { name: 'Save a report' }).click();
  expect(String(await downloadFrom(page.getByRole('button', { name: 'HTML' })))).toContain('aria-label="Score by run"');
});

test.skipIf(!browserPath)('a tie is run further without redrawing the chart, and compared trace by trace', async () => {
  const missing = (room: number) =>
    scriptedServer((asked) => (asked.prompt.endsWith(` ${room}`) ? 'I will not.' : switchLight(asked)));
  const contestants = [
    { name: 'first', url: (await missing(0)).url },
    { name: 'second', url: (await missing(1)).url },
  ];
  const { output, home } = scratchCli({
    's.yaml': lightsSuite(4),
    'b.yaml': { name: 'Tie', runs: 1, contestants, suites: ['./s.yaml'] },
  });
  await output('run', 'b.yaml');
  const { page } = await openApp(home);
  await page.getByRole('link', { name: 'Tie' }).click();

  const chart = await page.getByRole('region', { name: 'Standings' }).locator('svg').elementHandle();
  await page.getByRole('button', { name: 'Do 1 more run' }).click();
  await page.getByRole('link', { name: /^first in lights: .*SD 0\.0/ }).waitFor();
  expect(await chart?.isVisible()).toBe(true);

  await page.getByRole('link', { name: 'Compare the two' }).click();
  await page.getByRole('article', { name: 'Trace of B' }).getByText('I will not.').waitFor();
  await page.keyboard.press('j');
  await page.getByRole('article', { name: 'Trace of A' }).getByText('I will not.').waitFor();
});
