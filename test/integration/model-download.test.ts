import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '#engine/errors';
import { downloadModel } from '#engine/models/download-model';
import { listRepository, parseReference } from '#engine/models/hub';
import { downloadsFolder } from '#engine/models/model-folders';
import { chooseQuantisation } from '#engine/models/quantisations';
import { scanModels } from '#engine/models/scan-models';
import { dataFolder, shippedPath } from '#engine/paths';
import { sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { writeSplitGguf } from '#test/support/gguf';
import { HUB_COMMIT, HUB_REPOSITORY as REPO, standInHub } from '#test/support/hub';

const tiny = readFileSync(shippedPath('fixtures/models/tiny.gguf'));
beforeEach(() => void vi.stubEnv('BAKEOFF_HOME', scratchFolder()));

function splitFiles(count: number) {
  const parts = writeSplitGguf(join(scratchFolder(), 'big-Q8_0'), count);
  return Object.fromEntries(parts.map((part) => [`Q8_0/${basename(part)}`, readFileSync(part)]));
}
const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

describe('listing', () => {
  const names = ['README.md', 'mmproj-F16.gguf', 'imatrix.gguf', 'm.q4_k_m.gguf', 'm-UD-Q4_K_XL.gguf', 'm-BF16.gguf'];
  const alike = ['m-Q4_0.gguf', 'm-Q4_0_4_4.gguf', 'a-F16.gguf', 'b-F16.gguf'];
  async function listing() {
    const single = [...names, ...alike].map((name, index) => [name, Buffer.alloc(index + 1)]);
    await standInHub({ ...Object.fromEntries(single), ...splitFiles(2) });
    return listRepository(REPO);
  }

  test('gives each model once, by size, from every page', async () => {
    const { revision, quantisations } = await listing();
    expect(revision).toBe(HUB_COMMIT);
    const expected = ['Q4_K_M', 'UD-Q4_K_XL', 'BF16', 'm-Q4_0', 'm-Q4_0_4_4', 'a-F16', 'b-F16', 'Q8_0'];
    expect(quantisations.map(({ name }) => name)).toEqual(expected);
    expect(quantisations.at(-1)?.files).toHaveLength(2);
  });

  test('a choice is never guessed', async () => {
    const listed = await listing();
    const choose = (wanted?: string) => chooseQuantisation(listed, wanted).files[0]?.path;
    const chosen = ['q4_k_m', 'Q4_K_XL', 'Q4_0', 'b-F16.gguf'].map(choose);
    expect(chosen).toEqual(['m.q4_k_m.gguf', 'm-UD-Q4_K_XL.gguf', 'm-Q4_0.gguf', 'b-F16.gguf']);
    expect(() => choose('F16')).toThrow(/several models. Name one:\n.*a-F16.*\n.*b-F16.*$/);
    expect(() => choose('Q5_0')).toThrow(/has no Q5_0.*:Q4_K_M/s);
    expect(() => choose()).toThrow('several models');
  });

  test('a reference is two plain names, or is refused', () => {
    expect(parseReference('https://huggingface.co/a/b:Q8_0')).toEqual({ repository: 'a/b', quantisation: 'Q8_0' });
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom('a', 'b', '..', '/', '\\', ':', '?', '#') }), (reference) => {
        let repository: string;
        try {
          ({ repository } = parseReference(reference));
        } catch (error) {
          return error instanceof InputError;
        }
        return new URL(repository, 'file:///').pathname === `/${repository}` && repository.split('/').length === 2;
      }),
      { numRuns: 2000 },
    );
  });

  test('a wrong repository, revision or endpoint is named', async () => {
    const { store, stored } = await standInHub({ 'model.safetensors': tiny });
    await expect(downloadModel(REPO)).rejects.toThrow('has no GGUF model');
    await expect(downloadModel('maker/typo')).rejects.toThrow('refused maker/typo');
    await expect(downloadModel(REPO, { revision: 'v9' })).rejects.toThrow('at revision v9');
    stored[`/api/models/${REPO}/revision/main`] = Buffer.from('<html>');
    vi.stubEnv('HF_ENDPOINT', store.url);
    await expect(downloadModel(REPO)).rejects.toThrow('does not answer like the hub');
    vi.stubEnv('HF_ENDPOINT', 'mirror');
    await expect(downloadModel(REPO)).rejects.toThrow('HF_ENDPOINT is not an address');
  });
});

describe('downloading', () => {
  test('leaves a model that lists with its source and digest, and is not fetched twice', async () => {
    const { store } = await standInHub({ 'tiny model-F16.gguf': tiny });
    const { path } = await downloadModel(REPO);
    await downloadModel(`${REPO}:f16`);
    expect(store.requests).toHaveLength(1);
    expect((await scanModels([downloadsFolder()], 8192)).models).toMatchObject([
      { path, problem: null, sha256: sha256Of(tiny), source: { repository: REPO, revision: HUB_COMMIT } },
    ]);
  });

  test('a cancelled split model resumes, with progress over all parts', async () => {
    const { store } = await standInHub(splitFiles(3));
    const stop = new AbortController();
    await expect(downloadModel(REPO, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow('abort');
    const [started = ''] = filesUnder(downloadsFolder());
    writeFileSync(started, Object.values(splitFiles(3))[0]!.subarray(0, 100));
    const progress: number[][] = [];
    const model = await downloadModel(REPO, { onProgress: (...report) => progress.push(report) });
    expect(model).toMatchObject({ name: 'big-Q8_0', problem: null });
    expect(store.requests.map(({ headers }) => headers.range)).toEqual([undefined, 'bytes=100-', undefined, undefined]);
    expect(progress.at(-1)).toEqual([model.bytes, model.bytes]);
  });

  test('a damaged download is not kept', async () => {
    const { stored } = await standInHub({ 'tiny.gguf': tiny });
    stored['/tiny.gguf'] = Buffer.alloc(tiny.length);
    await expect(downloadModel(REPO)).rejects.toThrow('failed its checksum');
    expect(filesUnder(downloadsFolder())).toEqual([]);
  });

  test('a gated model needs a token, which reaches neither the store nor the disk', async () => {
    const { store } = await standInHub({ 'tiny.gguf': tiny }, 'hf_secret');
    await expect(downloadModel(REPO)).rejects.toThrow('set HF_TOKEN');
    vi.stubEnv('HF_TOKEN', 'hf_secret\n');
    await downloadModel(REPO);
    vi.stubEnv('HF_TOKEN', 'hf_stale');
    await downloadModel(REPO, { token: 'hf_secret', folder: scratchFolder() });
    expect(store.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
    expect(filesUnder(dataFolder()).filter((path) => readFileSync(path).includes('hf_secret'))).toEqual([]);
  });

  test.each([
    ['Free some disk space', 'huge.gguf', 2 ** 52],
    ['outside itself', '../up.gguf', 1],
    ['lacks other parts', 'big-00001-of-00002.gguf', 1],
  ])('nothing is fetched when the answer is "%s"', async (message, path, size) => {
    const { store, stored } = await standInHub({});
    const json = (value: unknown) => Buffer.from(JSON.stringify(value));
    stored[`/api/models/${REPO}/revision/main`] = json({ sha: HUB_COMMIT });
    stored[`/api/models/${REPO}/tree/${HUB_COMMIT}`] = json([{ type: 'file', path, size, lfs: { oid: sha256Of('') } }]);
    vi.stubEnv('HF_ENDPOINT', store.url);
    await expect(downloadModel(REPO)).rejects.toThrow(message);
    expect(store.requests).toHaveLength(2);
  });
});
