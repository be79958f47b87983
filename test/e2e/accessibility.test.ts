import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { seriousFindings } from '#test/support/accessibility';
import { browserPath, openApp } from '#test/support/browser';
import { candidate, qualifyFile } from '#test/support/candidates';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { bwrap } from '#test/support/sandbox';
import { call } from '#test/support/scoring';
import { scriptedServer } from '#test/support/scripted-server';
import { FIELD, simulatedCard } from '#test/support/simulated-card';

/** Each visit waits for `text`, and then expects nothing serious and nothing wider than the smallest window. */
async function tourOf(page: Page) {
  await page.setViewportSize({ width: 1100, height: 700 });
  const check = async (text: string | RegExp) => {
    await page.getByText(text).filter({ visible: true }).first().waitFor();
    const place = `${page.url()} at ${String(text)}`;
    expect.soft(await seriousFindings(page), place).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(1100);
  };
  const visit = async (path: string, text: string | RegExp) => {
    await page.evaluate((to) => history.pushState(null, '', to), path);
    await check(text);
  };
  const dialog = async (button: string | RegExp, text: string | RegExp) => {
    await page.getByRole('button', { name: button, exact: true }).first().press('Enter');
    await page.getByRole('dialog').waitFor();
    await check(text);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  return { check, visit, dialog };
}

const edits = {
  name: 'edits',
  kind: 'agent',
  cases: [
    {
      id: 'heading',
      prompt: 'Make the heading New.',
      files: { 'page.html': '<h1>Old</h1>\n<p>Text</p>\n' },
      solution: { 'page.html': '<h1>New</h1>\n<p>Text</p>\n' },
      expect: { files: { 'page.html': { contains: 'New' } } },
    },
  ],
};

describe.skipIf(!browserPath || !bwrap)('axe-core finds nothing serious, light or dark,', () => {
  test('in a bakeoff, its trials and its suites', async () => {
    const { url } = await scriptedServer(
      (asked) => {
        const isWeak = asked.body.model === 'weak';
        const edit = call('edit_file', { path: 'page.html', old_text: 'Old', new_text: isWeak ? 'Other' : 'New' });
        if (asked.prompt.includes('heading')) return [{ calls: [edit] }][asked.turn] ?? 'Done.';
        return switchLight(isWeak && asked.prompt.endsWith('1') ? { ...asked, prompt: 'hall' } : asked);
      },
      { models: ['strong', 'weak'] },
    );
    const contestants = ['strong', 'weak'].map((model) => ({ name: model, url, model }));
    const profiles = { plain: null, aided: { extract_calls: true } };
    const { output, trials, home, folder } = scratchCli({
      'lights.yaml': lightsSuite(3),
      'edits.yaml': edits,
      'run.yaml': { name: 'Tour', runs: 2, contestants, profiles, suites: ['./lights.yaml', './edits.yaml'] },
    });
    await output('run', 'run.yaml');
    const failed = await trials('--outcome', 'fail');
    const [light, edit] = ['lights', 'edits'].map((name) => failed.find(({ suite }) => suite === name)!);
    const id = light!.bakeoff;
    await output('tag', light!.id, '--owner', 'harness');
    const { page } = await openApp(home);
    const { visit, dialog } = await tourOf(page);

    await visit('/', 'Tour');
    await dialog('Import results', 'Full marks');
    await dialog(/^Go to/, 'New bakeoff');
    const views = {
      overview: 'Standings',
      agents: 'Tool economy',
      harness: 'Baseline',
      runs: 'Score by run',
      cost: 'Accuracy against speed',
      failures: 'Clean view',
      cases: 'Every trial',
      'what-if': 'What-if standings',
      figures: 'Pairs',
    };
    for (const [view, text] of Object.entries(views)) await visit(`/bakeoffs/${id}/results?view=${view}`, text);
    await dialog('Save a report', 'Markdown');
    await dialog('Export', 'Export this bakeoff');
    await dialog('Rename', 'Rename this bakeoff');
    await dialog('Delete', 'Delete for good');
    await visit(`/bakeoffs/${id}/trials`, 'room-0');
    const panels = {
      messages: 'Trust gates',
      state: 'The original fix',
      tools: 'read_file',
      raw: 'HTTP 200',
      prompt: 'Render the prompt',
      'messages&beside=pass': /^pass$/,
    };
    for (const [view, text] of Object.entries(panels))
      await visit(`/bakeoffs/${id}/trials?trial=${edit!.id}&step=1&view=${view}`, text);
    await visit(`/bakeoffs/${id}/triage?trial=${light!.id}`, 'Tagged harness');
    await dialog('Keys', 'Next untagged trial');
    await dialog(/Kind and note/, 'Owner');
    await dialog('This answer is also right', 'would also accept');
    await dialog(/^Run this step again/, 'the same reply');
    await visit(`/bakeoffs/${id}/setup`, 'Self-check');
    await visit(`/bakeoffs/${id}/logs`, /Nothing is logged|\d\d:\d\d:\d\d/);
    await visit(`/compare?${new URLSearchParams({ a: `${id}:strong + plain`, b: `${id}:weak + plain` })}`, 'Step 1');
    await visit(`/new?into=${id}`, 'home-assistant');
    await visit('/suites', 'Built in');
    await dialog('New suite', 'Kind');
    await dialog('Add by path', 'Add a suite');
    await dialog('From a past fix', 'Build the suite');
    await dialog('From Home Assistant', 'Build the suite');
    await visit(`/suites?suite=${join(folder, 'lights.yaml')}&case=room-1`, 'Try it');
  }, 300_000);

  test('on the way to a first bakeoff', async () => {
    const { home, folder, env, output } = simulatedCard({ short: FIELD.short, long: FIELD.long });
    await output('models', 'add-folder', folder);
    const { page } = await openApp(home, env);
    const { check, visit, dialog } = await tourOf(page);
    await check('Compare your models');
    await visit('/settings', 'Check again');
    await visit('/models', 'Should fit');
    await dialog('Download', 'Repository');
    // Before any is ticked, each model has its predicted ceiling.
    await visit('/models/calibrate', '262,144');
    await page.getByRole('checkbox', { name: /^short/ }).check();
    await check('usable');
    await dialog('Add from llama-swap', 'Add 0 models');
    await page.getByRole('button', { name: 'Measure' }).click();
    await check('See the fair context');
    await page.getByRole('link', { name: 'See the fair context' }).click();
    await check('home-assistant');
    await dialog('Write a llama-swap config', 'Show the change');
    await page.getByRole('link', { name: 'Apply to a new bakeoff' }).click();
    await page.getByRole('button', { name: 'Add a profile' }).click();
    await page.getByRole('button', { name: 'Settings' }).click();
    await check('llama-server arguments');
    await visit('/qualify', 'Start qualifying');
    await dialog('Verify a packet', 'Verify an evidence packet');
  }, 300_000);

  test('in a qualification that came in a bundle', async () => {
    const { url } = await scriptedServer((asked) => (asked.turn > 0 ? 'I give up.' : candidate()(asked)));
    const { output, folder } = scratchCli({ 'q.yaml': qualifyFile({ quitter: url }) });
    await output('qualify', 'q.yaml');
    await output('export', '--out', 'q.bakeoff');
    const elsewhere = scratchCli();
    const id = await elsewhere.output('import', join(folder, 'q.bakeoff'));
    const { visit, dialog } = await tourOf((await openApp(elsewhere.home)).page);
    await visit(`/bakeoffs/${id}/results`, 'Trust gates');
    await dialog('Review', 'Contacts');
  });
});

test.skipIf(!browserPath)('data that one panel cannot draw leaves the rest of the window working', async () => {
  const { page, errors } = await openApp(scratchCli().home);
  await page.route('**/api/machine.doctor*', (route) => route.fulfill({ json: { result: { data: [null] } } }));
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('region', { name: 'This machine' }).getByText('could not draw this part').waitFor();
  await page.getByLabel('Theme').selectOption('dark');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  expect([...new Set(errors.splice(0))]).toEqual([expect.stringContaining('null')]);
});
