import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { evalLog, gardenHeader, gardenSample } from '#test/support/inspect-logs';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';

function logOf(id: string, samples: number, passes: number) {
  const results = { scores: [{ name: 'soil', metrics: { accuracy: { value: passes / samples } } }] };
  const all = Array.from({ length: samples }, (_, index) => gardenSample(index, index < passes ? 'C' : 'I'));
  return evalLog(gardenHeader(id, { model: 'openai/local' }, { results }), all);
}

test.skipIf(!browserPath)('a dropped folder of logs goes to findings, to triage and out again', async () => {
  const cli = scratchCli({ 'logs/oak/a.eval': logOf('a', 20, 19), 'logs/elm/b.eval': logOf('b', 20, 5) });
  const { page, url } = await openApp(cli.home);
  await page.getByRole('button', { name: 'Import results' }).waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(cli.folder, 'logs')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByText('Imported 40 trials into "garden".').waitFor();
  await page.getByRole('button', { name: 'Done' }).click();
  expect(await page.getByRole('region', { name: 'Findings' }).innerText()).toMatch(/^oak .*95\.0%/);
  expect(await page.getByRole('region', { name: 'Imported logs' }).innerText()).toMatch(
    /soil\s+accuracy 0\.25\s+25\.0%/,
  );

  await page.getByRole('link', { name: 'Triage' }).click();
  await page.getByText('Felt the soil.').waitFor();
  await page.keyboard.press('h');
  await expect.poll(() => cli.trials('--tag', 'harness')).toHaveLength(1);

  await page.getByRole('button', { name: 'Export' }).click();
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Bundle' }).click(),
  ]);
  const other = scratchCli();
  await other.output('import', await saved.path());
  expect(await other.trials('--tag', 'harness')).toHaveLength(1);

  const put = (search: string) => fetch(new URL(`/api/transfer?${search}`, url), { method: 'PUT', body: 'x' });
  const { result } = (await (await page.request.post('/api/exchange.startUpload', { data: {} })).json()) as {
    result: { data: string };
  };
  const token = new URL(url).searchParams.get('token');
  expect((await put(`id=${result.data}&path=a`)).status).toBe(401);
  expect((await put(`id=${result.data}&token=${token}&path=../../../escaped`)).status).toBe(400);
  expect(existsSync(join(cli.home, 'escaped'))).toBe(false);
});

test.skipIf(!browserPath)('a bundle is allowed in the window or with `confirm`', async () => {
  const { url } = await scriptedServer(switchLight);
  const file = { runs: 1, contestants: [{ name: 'a', url }], suites: ['./suite.yaml'] };
  const [box, desk, laptop] = [
    scratchCli({ 'bakeoff.yaml': file, 'suite.yaml': lightsSuite(1) }),
    scratchCli(),
    scratchCli(),
  ];
  await box.output('run', 'bakeoff.yaml');
  const bundle = await box.output('export', '--out', join(box.folder, 'all.bakeoff'));
  const [id] = await Promise.all([desk.output('import', bundle), laptop.output('import', bundle)]);
  expect(await desk.bakeoff('confirm')).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining(`Contacts: ${url}`),
  });
  expect((await desk.bakeoff('resume')).exitCode).toBe(2);
  await desk.output('confirm', '--yes');
  await desk.output('resume');

  const { page } = await openApp(laptop.home);
  await page.goto(`/bakeoffs/${id}`);
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('dialog').getByText(url).waitFor();
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.getByRole('button', { name: 'Review' }).waitFor({ state: 'detached' });
  await laptop.output('resume');
});

test('an import that is killed leaves nothing', async () => {
  const cli = scratchCli({ 'a.eval': logOf('a', 1, 1), 'b.eval': logOf('b', 5000, 1) });
  const importing = cli.bakeoff('import', 'a.eval', 'b.eval');
  importing.stderr.once('data', () => importing.kill('SIGKILL'));
  expect(await importing).toMatchObject({ signal: 'SIGKILL', stderr: expect.stringContaining('Reading') });
  expect(JSON.parse(await cli.output('list', '--json'))).toEqual([]);
});
