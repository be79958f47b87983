import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readModel } from '#engine/models/read-model';
import { shippedPath } from '#engine/paths';
import { cacheMiB, type CacheOptions } from '#shared/memory-prediction';
import { scratchFolder } from '#test/support/folders';
import { programOrSkip } from '#test/support/programs';

const llamaServer = programOrSkip('llama-server');

test.skipIf(!llamaServer).each<CacheOptions>([
  { context: 4000, slots: 1, cacheTypeK: 'f16', cacheTypeV: 'f16' },
  { context: 4096, slots: 3, cacheTypeK: 'q8_0', cacheTypeV: 'q5_1' },
  { context: 4096, slots: 4, cacheTypeK: 'f32', cacheTypeV: 'q4_1', unified: true },
])('llama-server allocates the predicted cache for %j', async (options) => {
  vi.stubEnv('BAKEOFF_HOME', scratchFolder());
  const model = await readModel(shippedPath('fixtures/models/tiny.gguf'));
  const { context, slots, cacheTypeK, cacheTypeV, unified } = options;
  const size = unified ? ['-c', context, '-kvu'] : ['-c', context * slots];
  const server = execa({ reject: false })`${llamaServer!} -m ${model.path} --host 127.0.0.1 --port 0 -lv 4 --fit off
    -fa on ${size} -np ${slots} -ctk ${cacheTypeK} -ctv ${cacheTypeV}`;
  onTestFinished(() => void server.kill('SIGKILL'));
  let logged: string | undefined;
  for await (const line of server.iterable({ from: 'stderr' })) {
    logged ??= /llama_kv_cache: size = +([\d.]+) MiB/.exec(line)?.[1];
    if (logged) server.kill('SIGKILL');
  }
  // The log rounds to hundredths.
  expect(Math.abs(Number(logged) - cacheMiB(model, options))).toBeLessThan(0.006);
});
