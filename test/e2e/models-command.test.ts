import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test, vi } from 'vitest';
import { shippedPath } from '#engine/paths';
import { sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { modelMetadata, writeGguf } from '#test/support/gguf';
import { HUB_REPOSITORY, standInHub } from '#test/support/hub';

const TINY = shippedPath('fixtures/models/tiny.gguf');
beforeEach(() => void vi.stubEnv('BAKEOFF_HOME', scratchFolder()));
const models = (...args: string[]) =>
  execa(process.execPath, [shippedPath('bin/bakeoff.js'), 'models', ...args], { reject: false });

test('the table shows what fits and what is broken, and obeys no escapes', async () => {
  const folder = scratchFolder();
  writeGguf(join(folder, 'vast.gguf'), {
    ...modelMetadata('llama', { vocab_size: 2 ** 31 }),
    'general.license': '\u001b[2J',
  });
  truncateSync(writeGguf(join(folder, 'cut.gguf')), 900);
  const { stdout, exitCode } = await models(folder, TINY);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^tiny +llama +F16 .* 4,096 +0.5 KiB +yes +- +to 4,096 /m);
  expect(stdout).toMatch(/^vast .* \\u001b\[2J +no /m);
  expect(stdout).toContain('cut.gguf is truncated');
});

test('--hash computes a digest that later listings keep', async () => {
  const digest = async (...flags: string[]) =>
    JSON.parse((await models(TINY, '--json', ...flags)).stdout).models[0].sha256;
  const expected = sha256Of(readFileSync(TINY));
  expect([await digest(), await digest('--hash'), await digest()]).toEqual([null, expected, expected]);
});

test('a chosen folder is listed until it is removed', async () => {
  const folder = scratchFolder();
  const path = writeGguf(join(folder, 'mine.gguf'));
  await models('add-folder', folder);
  expect((await models()).stdout).toContain(path);
  await models('remove-folder', folder);
  expect((await models()).stdout).not.toContain(path);
  expect(await models(join(folder, 'typo'))).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('typo') });
});

test('download lists the choices, then fetches one', async () => {
  await standInHub({ 'tiny-F16.gguf': readFileSync(TINY), 'tiny-Q2_K.gguf': Buffer.from('not a model') });
  expect((await models('download', HUB_REPOSITORY, '--list')).stdout).toMatch(/Q2_K .*\nF16 /);
  expect(await models('download', HUB_REPOSITORY)).toMatchObject({ exitCode: 2, stdout: '' });
  const { stdout: path, stderr } = await models('download', `${HUB_REPOSITORY}:F16`);
  expect(stderr).toContain('100%');
  expect((await models()).stdout).toContain(path);
  expect(sha256Of(readFileSync(path))).toBe(sha256Of(readFileSync(TINY)));
  const broken = await models('download', `${HUB_REPOSITORY}:Q2_K`);
  expect(broken).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('is not a GGUF file') });
});
