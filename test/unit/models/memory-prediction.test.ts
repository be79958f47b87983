import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { readModel } from '#engine/models/read-model';
import { cacheBytesPerToken, cacheMiB, predictCeiling, predictMiB, type CacheOptions } from '#shared/memory-prediction';
import { scratchFolder } from '#test/support/folders';
import { modelMetadata, writeGguf, type GgufMetadata } from '#test/support/gguf';

beforeEach(() => void vi.stubEnv('BAKEOFF_HOME', scratchFolder()));

const model = (architecture: string, keys: GgufMetadata = {}, weightBytes?: number) =>
  readModel(writeGguf(join(scratchFolder(), 'model.gguf'), modelMetadata(architecture, keys), weightBytes));

const f16: CacheOptions = { context: 32_768, slots: 1, cacheTypeK: 'f16', cacheTypeV: 'f16' };
const autoSlots = { slots: 4, unified: true };
const ssm = { 'ssm.conv_kernel': 4, 'ssm.inner_size': 256, 'ssm.group_count': 2, 'ssm.state_size': 64 };
const windowed = { block_count: 6, 'attention.sliding_window': 1024 };
const qwen = { ...ssm, block_count: 4, full_attention_interval: 4 };
const nemotron = {
  ...ssm,
  block_count: 4,
  'attention.head_count_kv': [0, 0, 2, 0],
  feed_forward_length: [0, 64, 0, 0],
};
const latent = {
  'attention.head_count_kv': 1,
  'attention.key_length': 576,
  'attention.key_length_mla': 192,
  'attention.value_length_mla': 128,
};
type Vector = [architecture: string, kind: string, mebibytes: number, GgufMetadata, Partial<CacheOptions>];

async function checkVector(...[architecture, kind, mebibytes, keys, options]: Vector) {
  const read = await model(architecture, keys);
  expect(read.cache.kind).toBe(kind);
  expect(cacheMiB(read, { ...f16, ...options })).toBeCloseTo(mebibytes, 2);
}

describe('cache size', () => {
  test.each<Vector>([
    ['llama', 'dense', 32, {}, {}],
    ['llama', 'dense', 8.5 + 4.5, {}, { cacheTypeK: 'q8_0', cacheTypeV: 'q4_0' }],
    ['gemma3', 'sliding-window', 16 + 3.75, windowed, {}],
    ['gemma3', 'sliding-window', 16 + 11.25, windowed, autoSlots],
    ['gemma3', 'sliding-window', 16 + 7.5, windowed, { slots: 2, context: 16_384 }],
    ['gemma3', 'sliding-window', 16 + 80, windowed, { swaFull: true }],
    ['qwen35', 'hybrid', 16 + 0.21, qwen, {}],
    ['qwen35', 'hybrid', 16 + 0.82, qwen, autoSlots],
    ['nemotron_h', 'hybrid', 16 + 0.14, nemotron, {}],
    ['deepseek2', 'mla', 72, latent, {}],
  ])('%s (%s) takes the %d MiB that llama-server logs', checkVector);

  const gemma4 = {
    ...windowed,
    'attention.sliding_window_pattern': [true, true, false, true, true, false],
    'attention.key_length_swa': 32,
    'attention.value_length_swa': 32,
    'attention.shared_kv_layers': 2,
  };
  test.each<Vector>([
    ['llama', 'dense', 1, {}, { context: 1000 }],
    [
      'llama',
      'dense',
      64,
      { embedding_length: 512, 'attention.key_length': undefined, 'attention.value_length': undefined },
      {},
    ],
    ['llama', 'dense', 64, { 'attention.head_count_kv': undefined }, {}],
    ['unheard-of', 'dense', 96, windowed, {}],
    ['unheard-of', 'sliding-window', 32 + 3, { ...windowed, 'attention.sliding_window_pattern': 3 }, {}],
    ['gpt-oss', 'sliding-window', 48 + 2.25, windowed, {}],
    ['gemma3', 'sliding-window', 1.5, windowed, { context: 512 }],
    ['gemma4', 'sliding-window', 16 + 1.125, gemma4, {}],
    ['qwen35', 'hybrid', 16.21, { ...ssm, block_count: 5, nextn_predict_layers: 1 }, {}],
    ['qwen35', 'hybrid', 32.14, { ...qwen, 'attention.recurrent_layers': [true, false, true, false] }, {}],
    ['mamba2', 'recurrent', 0.14, { ...ssm, 'attention.head_count': 0, 'attention.head_count_kv': undefined }, {}],
  ])('%s (%s) works out to %d MiB', checkVector);

  test('a token costs nothing in a full sliding window', async () => {
    expect(cacheBytesPerToken(await model('gemma3', windowed), f16)).toBe(512);
  });
});

describe('ceiling', () => {
  test('is bound by training, by memory, or is 0', async () => {
    const read = await model('llama', { context_length: 40_000 }, 2 ** 30);
    expect(predictCeiling(read, 2048, f16)).toEqual({ tokens: 39_936, limit: 'trained' });
    expect(predictCeiling(read, predictMiB(read, f16), f16)).toEqual({ tokens: 32_768, limit: 'memory' });
    expect(predictCeiling(read, 1000, f16)).toEqual({ tokens: 0, limit: 'memory' });
  });

  test('is the last step that fits', async () => {
    const read = await model('gemma3', windowed);
    fc.assert(
      fc.property(fc.integer({ min: 20, max: 250 }), fc.integer({ min: 1, max: 8 }), (budget, slots) => {
        const { tokens } = predictCeiling(read, budget, { ...f16, slots });
        expect(tokens % 256).toBe(0);
        expect(predictMiB(read, { ...f16, slots, context: tokens })).toBeLessThanOrEqual(budget);
        expect(predictMiB(read, { ...f16, slots, context: tokens + 256 })).toBeGreaterThan(budget);
      }),
    );
  });
});
