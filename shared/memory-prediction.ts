import { z } from 'zod';
import { CACHE_TYPES } from './cache-types.ts';
import { sumBy } from './collections.ts';
import type { AttentionGroup, ModelInfo } from './model.ts';

export const cacheTypeSchema = z.enum(CACHE_TYPES);
export type CacheType = z.infer<typeof cacheTypeSchema>;

const BYTES_PER_VALUE: Record<CacheType, number> = {
  f32: 4,
  f16: 2,
  bf16: 2,
  q8_0: 34 / 32,
  q5_1: 24 / 32,
  q5_0: 22 / 32,
  q4_1: 20 / 32,
  q4_0: 18 / 32,
  iq4_nl: 18 / 32,
};

/** llama.cpp allocates its cache in multiples of this many tokens. */
export const CONTEXT_STEP = 256;
/** Left free for what a prediction misses, such as the CUDA context. */
export const HEADROOM_MIB = 1024;
const MEBIBYTE = 2 ** 20;
const DEFAULT_UBATCH = 512;
/** Bounds the search for a model that does not say what it was trained to. */
const LONGEST_CONTEXT = 2 ** 24;

export interface CacheOptions {
  /** Tokens that one slot can hold. */
  context: number;
  slots: number;
  cacheTypeK: CacheType;
  cacheTypeV: CacheType;
  ubatch?: number;
  /** The slots share one pool of `context` tokens, instead of having one each. */
  unified?: boolean;
  swaFull?: boolean;
}

type CacheTypes = Pick<CacheOptions, 'cacheTypeK' | 'cacheTypeV'>;
type Sized = Pick<ModelInfo, 'bytes' | 'cache' | 'embeddingLength' | 'trainedContext' | 'vocabularySize'>;

export interface PredictedCeiling {
  /** Tokens for each slot; 0 where not even the smallest context fits. */
  tokens: number;
  limit: 'memory' | 'trained';
}

/** The key-value cache and the recurrent state. */
export function cacheMiB({ cache }: Pick<ModelInfo, 'cache'>, options: CacheOptions): number {
  const attention = sumBy(cache.attention, (group) => cells(group.window, options) * bytesPerCell(group, options));
  return (attention + cache.recurrentBytes * options.slots) / MEBIBYTE;
}

/** What one more token costs once every sliding window is full. */
export function cacheBytesPerToken({ cache }: Pick<ModelInfo, 'cache'>, types: CacheTypes): number {
  return sumBy(cache.attention, (group) => (group.window === null ? bytesPerCell(group, types) : 0));
}

/** Weights, cache and compute buffer, with every layer on one device. It picks a first probe; only a load is proof. */
export function predictMiB(model: Sized, options: CacheOptions): number {
  return model.bytes / MEBIBYTE + cacheMiB(model, options) + computeMiB(model, options);
}

export function predictCeiling(
  model: Sized,
  budgetMiB: number,
  options: Omit<CacheOptions, 'context'>,
): PredictedCeiling {
  const trainedSteps = Math.max(1, Math.floor((model.trainedContext ?? LONGEST_CONTEXT) / CONTEXT_STEP));
  let fitting = 0;
  let tooMany = trainedSteps + 1;
  while (tooMany - fitting > 1) {
    const steps = Math.floor((fitting + tooMany) / 2);
    if (predictMiB(model, { ...options, context: steps * CONTEXT_STEP }) <= budgetMiB) fitting = steps;
    else tooMany = steps;
  }
  return { tokens: fitting * CONTEXT_STEP, limit: fitting === trainedSteps ? 'trained' : 'memory' };
}

/** An allowance for one batch under flash attention: its logits, a few activations and its mask, as 32-bit floats. */
function computeMiB(model: Sized, options: CacheOptions): number {
  const mask = model.cache.attention.length > 0 ? options.context : 0;
  return (
    ((options.ubatch ?? DEFAULT_UBATCH) * 4 * (model.vocabularySize + 4 * model.embeddingLength + mask)) / MEBIBYTE
  );
}

function bytesPerCell(group: AttentionGroup, { cacheTypeK, cacheTypeV }: CacheTypes): number {
  return group.layers * (group.keyWidth * BYTES_PER_VALUE[cacheTypeK] + group.valueWidth * BYTES_PER_VALUE[cacheTypeV]);
}

function cells(window: number | null, options: CacheOptions): number {
  const { context, slots, unified, swaFull, ubatch = DEFAULT_UBATCH } = options;
  const [pools, slotsPerPool] = unified ? [1, slots] : [slots, 1];
  const needed = window === null || swaFull ? context : Math.min(context, window * slotsPerPool + ubatch);
  return pools * Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP;
}
