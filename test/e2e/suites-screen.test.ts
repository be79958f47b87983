import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';

test.runIf(browserPath)(
  'a key is fixed from a trial, and a case is edited, tried, rescored, added and removed',
  async () => {
    const script = { calls: [{ name: 'set_light', arguments: { room: 'study' } }] };
    const { url } = await scriptedServer((asked) => (asked.prompt.endsWith('0') ? script : switchLight(asked)));
    const { folder, home, output, trials } = scratchCli({
      'bakeoff.yaml': { runs: 2, concurrency: 1, contestants: [{ name: 'a', url }], suites: ['./suite.yaml'] },
      'suite.yaml': lightsSuite(3),
    });
    const saved = () => readFileSync(join(folder, 'suite.yaml'), 'utf8');
    await output('run', 'bakeoff.yaml');
    const { page } = await openApp(home);
    const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();

    await page.goto('/bakeoffs/latest/trials?trial=1');
    await see('This answer is also right');
    await page.keyboard.press('e');
    await see('2 trials would flip');
    expect(saved()).not.toContain('study');
    await page.keyboard.press('Enter');
    await see('Before rescoring');
    expect(saved()).toContain('study');

    await page.getByRole('link', { name: 'Suites', exact: true }).click();
    await page.getByRole('link', { name: 'lights', exact: true }).click();
    await see('Checked: sound');
    await page.getByRole('region', { name: 'Tools' }).getByRole('heading', { name: 'set_light' }).waitFor();
    await page.getByLabel('Search the cases').fill('room-1');
    await page.getByRole('button', { name: /room-1.*2\/2/ }).click();
    await see('0 of 2 trials failed');
    const box = page.getByLabel('The case, as YAML');
    const text = await box.inputValue();
    await box.fill(text.replace('set_light', 'set_lihgt'));
    await see(/Line 5: .*Did you mean "set_light"/);
    await box.fill(text.replace('room: room 1', 'room: hall'));
    await press('Try');
    await see('expected "hall", got "room 1"');
    await box.press('Control+s');
    await press('See what a rescore would change');
    await see('2 trials would flip');
    await press('Rescore');
    await see('2 of 2 trials failed');
    expect(await trials()).toHaveLength(6);

    const before = saved();
    await press('Add a case');
    await press('Save');
    await see('4 cases');
    await press('Remove the case');
    await press('Remove');
    await see('3 cases');
    expect(saved()).toBe(before);
  },
  90_000,
);
