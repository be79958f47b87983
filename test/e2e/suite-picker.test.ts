import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';

test.runIf(browserPath)('one tick picks or drops a whole battery, and leaves the other suites alone', async () => {
  const { page } = await openApp(scratchCli({}).home);
  await page.goto('/new?suite=todo');
  const all = page.getByRole('checkbox', { name: 'All agents suites' });
  const ticked = (battery: string) =>
    page.getByRole('group', { name: battery }).getByRole('checkbox', { checked: true, name: /cases/ }).count();

  await all.check();
  expect(await ticked('agents')).toBe(10);
  await page.getByRole('checkbox', { name: /^agent-loop/ }).uncheck();
  expect(await all.and(page.locator(':indeterminate')).count()).toBe(1);
  await all.click();
  expect(await ticked('agents')).toBe(10);
  await all.click();
  expect([await ticked('agents'), await ticked('assistant')]).toEqual([0, 1]);
});
