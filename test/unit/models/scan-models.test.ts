import { mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { addModelFolder, modelFolders, removeModelFolder } from '#engine/models/model-folders';
import { scanModels } from '#engine/models/scan-models';
import { readSettings } from '#engine/settings';
import { scratchFolder } from '#test/support/folders';
import { modelMetadata, writeGguf, writeSplitGguf } from '#test/support/gguf';

let home: string;
beforeEach(() => {
  home = scratchFolder();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  for (const name of ['HF_HOME', 'HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'XDG_CACHE_HOME']) vi.stubEnv(name, '');
  vi.stubEnv('LLAMA_CACHE', '~/llama');
  vi.stubEnv('BAKEOFF_HOME', scratchFolder());
});
const at = (...parts: string[]) => join(home, ...parts);
const namesIn = async (folders: string[]) => (await scanModels(folders, 8192)).models.map((model) => model.name);

test('lists models, and only models', async () => {
  writeGguf(at('deep/er/m10.GGUF'));
  writeSplitGguf(at('m9'), 3);
  writeGguf(at('vision.gguf'), modelMetadata('clip'));
  writeGguf(at('lora.gguf'), { ...modelMetadata(), 'general.type': 'adapter' });
  writeFileSync(at('._m10.gguf'), 'resource fork');
  writeFileSync(at('notes.txt'), 'text');
  expect(await namesIn([home])).toEqual(['m9', 'm10']);
});

test('follows links without looping or listing twice', async () => {
  const elsewhere = scratchFolder();
  symlinkSync(writeGguf(join(elsewhere, 'far.gguf')), join(elsewhere, 'same.gguf'));
  symlinkSync(elsewhere, at('disk'));
  symlinkSync(home, join(elsewhere, 'back'));
  symlinkSync(at('knot'), at('knot'));
  expect(await namesIn([home, elsewhere, home])).toEqual(['far']);
});

test('names what is broken, and goes on', async () => {
  truncateSync(writeGguf(at('cut.gguf')), 1000);
  symlinkSync(at('nowhere'), at('dangling.gguf'));
  rmSync(writeSplitGguf(at('headless'), 2)[0]!);
  const { models, warnings } = await scanModels([at('unplugged'), home], 8192);
  expect(models).toMatchObject([
    { name: 'cut', architecture: 'llama', fit: null, problem: { kind: 'truncated' } },
    { name: 'dangling', problem: { kind: 'missing-part' } },
    { name: 'headless', problem: { kind: 'missing-part' } },
  ]);
  expect(warnings).toEqual([expect.stringContaining('unplugged cannot be read')]);
});

test('says what should fit', async () => {
  const deep = modelMetadata('llama', { block_count: 256 });
  writeGguf(at('a.gguf'), modelMetadata(), 2 ** 30);
  writeGguf(at('b.gguf'), deep, 2 ** 30);
  writeGguf(at('c.gguf'), deep, 2 ** 31 - 2 ** 27);
  expect((await scanModels([home], 2048)).models).toMatchObject([
    { cacheBytesPerToken: 1024, fit: { fits: true, context: 131_072, limit: 'trained' } },
    { cacheBytesPerToken: 131_072, fit: { fits: true, context: 7936, limit: 'memory' } },
    { fit: { fits: false } },
  ]);
});

test('takes the whole snapshot from the Hugging Face cache, with its source', async () => {
  const repository = at('.cache/huggingface/hub/models--maker--Big-GGUF');
  const parts = writeSplitGguf(join(scratchFolder(), 'big'), 2);
  for (const [digit, count] of [
    ['a', 1],
    ['b', 2],
    ['c', 1],
  ] as const) {
    const snapshot = join(repository, 'snapshots', digit.repeat(40));
    mkdirSync(snapshot, { recursive: true });
    for (const part of parts.slice(0, count)) symlinkSync(part, join(snapshot, basename(part)));
  }
  expect((await scanModels(modelFolders(), 8192)).models).toMatchObject([
    { name: 'big', problem: null, source: { repository: 'maker/Big-GGUF', revision: 'b'.repeat(40) } },
  ]);
});

test('finds the usual caches where they have been moved to', async () => {
  for (const path of ['llama/a', '.lmstudio/models/x/b', 'moved/c', 'hf/hub/d', 'hub/e']) writeGguf(at(`${path}.gguf`));
  writeFileSync(at('.lmstudio/settings.json'), JSON.stringify({ downloadsFolder: at('moved') }));
  vi.stubEnv('HF_HOME', at('hf'));
  expect(await namesIn(modelFolders())).toEqual(['a', 'b', 'c', 'd']);
  vi.stubEnv('HF_HUB_CACHE', at('hub'));
  expect(await namesIn(modelFolders())).toEqual(['a', 'b', 'c', 'e']);
});

test('~/models is listed without being added, and once if it is', async () => {
  writeGguf(at('models/a.gguf'));
  expect(await namesIn(modelFolders())).toEqual(['a']);
  addModelFolder('~/models');
  expect(modelFolders()).toEqual([at('models')]);
});

test('a folder is added once, and removed', async () => {
  writeGguf(at('mine/a.gguf'));
  addModelFolder('~/mine');
  addModelFolder(`${at('mine')}/`);
  expect(readSettings().modelFolders).toEqual([at('mine')]);
  expect(await namesIn(modelFolders())).toEqual(['a']);
  removeModelFolder('~/mine');
  expect(modelFolders()).toEqual([]);
  expect(() => removeModelFolder('~/mine')).toThrow('is not a chosen folder');
  expect(() => addModelFolder('~/mine/a.gguf')).toThrow('is not a folder');
});
