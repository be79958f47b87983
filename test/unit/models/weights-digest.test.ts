import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test, vi } from 'vitest';
import { hashInBackground, knownDigest, weightsDigest } from '#engine/models/weights-digest';
import { sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { modelMetadata, writeGguf, writeSplitGguf } from '#test/support/gguf';

let folder: string;
beforeEach(() => {
  vi.stubEnv('BAKEOFF_HOME', scratchFolder());
  folder = scratchFolder();
});
const digestOf = (path: string) => sha256Of(readFileSync(path));
const model = (name: string, bytes?: number) => writeGguf(join(folder, `${name}.gguf`), modelMetadata(name), bytes);

test('a digest is kept, for links too, until the file changes', async () => {
  const path = model('one');
  symlinkSync(path, join(folder, 'link.gguf'));
  expect(knownDigest(path)).toBeNull();
  expect(await weightsDigest(path)).toBe(digestOf(path));
  expect(knownDigest(join(folder, 'link.gguf'))).toBe(digestOf(path));
  appendFileSync(path, 'more');
  expect(knownDigest(path)).toBeNull();
  expect(await weightsDigest(path)).toBe(digestOf(path));
});

test("a split model's digest covers every part", async () => {
  const parts = writeSplitGguf(join(folder, 'big'), 3);
  expect(await weightsDigest(parts[0]!)).toBe(sha256Of(parts.map(digestOf).join('')));
});

test('a file that grows meanwhile gets no digest', async () => {
  const path = model('growing');
  const digest = weightsDigest(path);
  appendFileSync(path, 'more');
  await expect(digest).rejects.toThrow('changed while');
});

test('callers that give up leave the others their answer', async () => {
  const path = model('shared', 2 ** 23);
  const stop = new AbortController();
  const calls = [weightsDigest(path, stop.signal), weightsDigest(path, stop.signal), weightsDigest(path)];
  stop.abort();
  expect(await Promise.allSettled(calls)).toMatchObject([
    { reason: { name: 'AbortError' } },
    { reason: { name: 'AbortError' } },
    { value: digestOf(path) },
  ]);
});

test('two processes at once lose no digest', async () => {
  const paths = Array.from({ length: 30 }, (_, index) => model(`model${index}`));
  const script = `import { weightsDigest } from '#engine/models/weights-digest';
    for (const path of process.argv.slice(1)) await weightsDigest(path);`;
  const hash = (some: string[]) => execa('node', ['--import', 'tsx', '--input-type=module', '-e', script, ...some]);
  await Promise.all([hash(paths.slice(0, 20)), hash(paths.slice(10).reverse())]);
  expect(paths.map(knownDigest)).toEqual(paths.map(digestOf));
});

test('background hashing passes over a file that has gone, and stops when told', async () => {
  const paths = [join(folder, 'gone.gguf'), model('first'), model('second')];
  const stop = new AbortController();
  const models = paths.map((path) => ({ path, problem: null }));
  await hashInBackground(models, stop.signal, () => stop.abort());
  expect(paths.slice(1).map(knownDigest)).toEqual([digestOf(paths[1]!), null]);
});
