import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { RENAME, renameSuite, running, smallAgent } from '#test/support/own-agent';
import { bwrap } from '#test/support/sandbox';
import { scriptedServer } from '#test/support/scripted-server';

test.runIf(bwrap && browserPath)('agents named in the form run, and one that crashes shows its output', async () => {
  const server = await scriptedServer(running([RENAME]));
  const { folder, home, trials, output } = scratchCli({
    'edits.yaml': renameSuite(),
    'agent.mjs': smallAgent,
    'broken.sh': 'echo "first words"; echo "last words"; exit 2',
  });
  const { page } = await openApp(home);
  await page.getByRole('link', { name: 'New bakeoff' }).click();
  for (const [index, name] of ['agent.mjs', 'broken.sh'].entries()) {
    await page.getByRole('button', { name: 'Add an endpoint' }).click();
    const card = page.getByRole('group', { name: `Contestant ${index + 1}` });
    await card.getByLabel('Address').fill(server.url);
    await card.getByLabel('Name').fill(name);
    await card.getByRole('button', { name: 'Settings' }).click();
    await card.getByLabel("Your own agent's command").fill(`${join(folder, name)} {prompt}`);
  }
  for (const box of await page.getByRole('checkbox', { checked: true }).elementHandles()) await box.uncheck();
  await page.getByRole('button', { name: 'Add your own suite' }).click();
  await page.getByRole('dialog').getByRole('combobox').fill(join(folder, 'edits.yaml'));
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Start' }).click();

  await expect.poll(async () => (await trials().catch(() => [])).length, { timeout: 40_000, interval: 1000 }).toBe(6);
  const all = await trials();
  expect(new Set(all.map(({ contestant, cause }) => `${contestant} ${cause}`))).toEqual(
    new Set(['agent.mjs null', 'broken.sh agent-failed']),
  );
  const crashed = all.find(({ cause }) => cause)!;
  expect(await output('show', crashed.id)).toMatch(/agent: exit status 2.*first words/s);
  await page.getByRole('link', { name: /^Trials/ }).click();
  await page.getByText('broken.sh').filter({ visible: true }).last().click();
  await page.getByRole('article', { name: 'Trial' }).getByText('first words').waitFor();
});
