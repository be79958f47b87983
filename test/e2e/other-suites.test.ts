import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchFolder } from '#test/support/folders';
import { homeAssistantStandIn, TOKEN } from '#test/support/home-assistant';
import { haData } from '#test/support/other-suites';

test.skipIf(!browserPath)("the window builds a home's suite, and opens and picks another tool's", async () => {
  const folder = scratchFolder(haData);
  const home = await homeAssistantStandIn();
  const { page } = await openApp(join(folder, 'data'));
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const go = (name: string) => page.getByRole('link', { name }).first().click();

  await go('Suites');
  await press('From Home Assistant');
  await page.getByLabel("Home Assistant's address").fill(home.url);
  await page.getByLabel('Long-lived access token').fill(TOKEN);
  await page.getByLabel('Folder to write the suite in').fill(join(folder, 'flat'));
  await press('Build the suite');
  await press('Review the cases');
  await page.getByText('Checked: sound').waitFor();

  await go('Suites');
  await press('Add by path');
  await page.getByLabel('Path, on the machine').fill(join(folder, 'clone'));
  await press('Add');
  await page.getByText('Checked: 2 problems').waitFor();
  await page.getByText('Say lamp').click();
  await expect.poll(() => page.getByLabel('The case, as YAML').inputValue()).toContain('name: Arc Lamp');
  expect(await page.getByLabel('The case, as YAML').isEditable()).toBe(false);

  await go('Bakeoffs');
  await go('New bakeoff');
  await press('Add your own suite');
  await page.getByLabel('Path, on the machine').fill(join(folder, 'clone'));
  await press('Add');
  await expect.poll(() => page.getByRole('checkbox', { name: 'ha-voice: small' }).isChecked()).toBe(true);
});
