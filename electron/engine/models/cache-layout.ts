import { groupBy, sumBy } from '#shared/collections';
import type { AttentionGroup, CacheLayout } from '#shared/model';
import { MAX_LAYERS, type Metadata } from './gguf-header.ts';

/** Every Nth layer has full attention and the others slide. llama.cpp knows these; the files do not say. */
const BUILT_IN_WINDOW_PERIODS = new Map([
  ['cohere2', 4],
  ['gemma2', 2],
  ['gemma3', 6],
  ['gemma3n', 5],
  ['gpt-oss', 2],
  ['muse-glimmer', 4],
]);

/** The keys under a model's architecture. Any number may be given once, or as an array with an entry for each layer. */
export class Hyperparameters {
  constructor(
    readonly architecture: string,
    private readonly metadata: Metadata,
  ) {}

  get(key: string, layer = 0): number | undefined {
    const value = this.metadata[`${this.architecture}.${key}`];
    const number = Array.isArray(value) ? value[layer] : value;
    return typeof number === 'number' && number >= 0 ? number : undefined;
  }

  /** 0 where the key is absent. */
  count(key: string, layer = 0): number {
    return this.get(key, layer) ?? 0;
  }

  isPerLayer(key: string): boolean {
    return Array.isArray(this.metadata[`${this.architecture}.${key}`]);
  }
}

export function cacheLayout(model: Hyperparameters): CacheLayout {
  // Blocks that draft further tokens, and layers that reuse an earlier layer's cache, come last and hold nothing.
  const length =
    model.count('block_count') - model.count('nextn_predict_layers') - model.count('attention.shared_kv_layers');
  const layers = Array.from({ length: Math.min(length, MAX_LAYERS) }, (_, layer) => layer);
  const attending = layers.filter((layer) => attends(model, layer)).map((layer) => attentionOf(model, layer));
  const attention = [...groupBy(attending, (group) => JSON.stringify(group)).values()].flatMap((alike) =>
    alike.slice(0, 1).map((group) => ({ ...group, layers: alike.length })),
  );
  const recurrentBytes = sumBy(layers, (layer) => (isRecurrent(model, layer) ? 4 * stateValues(model) : 0));
  return { kind: kindOf(model, attention, recurrentBytes), attention, recurrentBytes };
}

function kindOf(model: Hyperparameters, attention: AttentionGroup[], recurrentBytes: number): CacheLayout['kind'] {
  if (recurrentBytes > 0) return attention.length > 0 ? 'hybrid' : 'recurrent';
  if (isLatent(model)) return 'mla';
  return attention.some((group) => group.window !== null) ? 'sliding-window' : 'dense';
}

function isLatent(model: Hyperparameters): boolean {
  return model.count('attention.key_length_mla') > 0 && model.count('attention.value_length_mla') > 0;
}

function cacheHeads(model: Hyperparameters, layer: number): number {
  return model.get('attention.head_count_kv', layer) ?? model.count('attention.head_count', layer);
}

function attends(model: Hyperparameters, layer: number): boolean {
  if (cacheHeads(model, layer) === 0 || model.count('wkv.head_size') > 0) return false;
  if (model.isPerLayer('attention.recurrent_layers')) return model.count('attention.recurrent_layers', layer) === 0;
  const interval = model.count('full_attention_interval') || (/^qwen3(5|next)/.test(model.architecture) ? 4 : 1);
  return (layer + 1) % interval === 0;
}

function isRecurrent(model: Hyperparameters, layer: number): boolean {
  // Falcon-H1 runs both in every layer; Nemotron-H has layers that are only feed-forward.
  if (model.architecture === 'falcon-h1') return true;
  if (model.architecture.startsWith('nemotron_h') && model.count('feed_forward_length', layer) > 0) return false;
  return !attends(model, layer);
}

function attentionOf(model: Hyperparameters, layer: number): AttentionGroup {
  const window = (slides(model, layer) && model.count('attention.sliding_window', layer)) || null;
  const heads = isLatent(model) ? 1 : cacheHeads(model, layer);
  const width = (key: string): number =>
    heads *
    ((window === null ? undefined : model.get(`${key}_swa`)) ??
      model.get(key) ??
      model.count('embedding_length') / (model.count('attention.head_count', layer) || heads));
  const valueWidth = isLatent(model) ? 0 : width('attention.value_length');
  return { layers: 1, keyWidth: width('attention.key_length'), valueWidth, window };
}

function slides(model: Hyperparameters, layer: number): boolean {
  const key = 'attention.sliding_window_pattern';
  if (model.isPerLayer(key)) return model.count(key, layer) > 0;
  const period = model.get(key) ?? BUILT_IN_WINDOW_PERIODS.get(model.architecture) ?? 1;
  return period === 0 || (layer + 1) % period !== 0;
}

/** Values that one recurrent layer keeps: RWKV, a short convolution (LFM2), or a state-space layer. */
function stateValues(model: Hyperparameters): number {
  const embedding = model.count('embedding_length');
  const headSize = model.count('wkv.head_size');
  if (headSize > 0) return embedding * ((model.get('token_shift_count') ?? 2) + headSize);
  const convolution = model.count('shortconv.l_cache');
  if (convolution > 0) return embedding * (convolution - 1);
  const inner = model.count('ssm.inner_size');
  const state = model.count('ssm.state_size');
  const history = Math.max(0, model.count('ssm.conv_kernel') - 1);
  return history * (inner + 2 * model.count('ssm.group_count') * state) + state * inner;
}
