import { z } from 'zod';

/** Attention layers that cost the same. Widths count the values kept for each token, over all of a layer's heads. */
const attentionGroupSchema = z.object({
  layers: z.number(),
  keyWidth: z.number(),
  valueWidth: z.number(),
  /** Tokens that a sliding-window layer looks back over; null for full attention. */
  window: z.number().nullable(),
});
export type AttentionGroup = z.infer<typeof attentionGroupSchema>;

const cacheLayoutSchema = z.object({
  kind: z.enum(['dense', 'sliding-window', 'mla', 'hybrid', 'recurrent']),
  attention: z.array(attentionGroupSchema),
  /** State of all recurrent layers for one slot, whatever the context. */
  recurrentBytes: z.number(),
});
export type CacheLayout = z.infer<typeof cacheLayoutSchema>;

const modelProblemSchema = z.object({
  kind: z.enum(['truncated', 'missing-part', 'not-gguf', 'unreadable', 'not-a-model']),
  /** A whole sentence that names the file and the fix. */
  message: z.string(),
});
export type ModelProblem = z.infer<typeof modelProblemSchema>;

/** What a model's GGUF header says. Where there is a `problem`, facts that could not be read are null or 0. */
export const modelInfoSchema = z.object({
  /** The file to give llama-server: of a split model, the first part. */
  path: z.string(),
  /** Every file of the model, in order. */
  parts: z.array(z.string()),
  name: z.string(),
  architecture: z.string().nullable(),
  quantisation: z.string().nullable(),
  bytes: z.number(),
  trainedContext: z.number().nullable(),
  /** Whether the chat template renders tools; null where the file has no template. */
  toolSupport: z.boolean().nullable(),
  licence: z.string().nullable(),
  layers: z.number(),
  embeddingLength: z.number(),
  vocabularySize: z.number(),
  cache: cacheLayoutSchema,
  problem: modelProblemSchema.nullable(),
});
export type ModelInfo = z.infer<typeof modelInfoSchema>;

/** Where on Hugging Face a model came from. */
export const modelSourceSchema = z.object({ repository: z.string(), revision: z.string() });
export type ModelSource = z.infer<typeof modelSourceSchema>;

export interface ListedModel extends ModelInfo {
  /** With an f16 cache, once any sliding window is full. */
  cacheBytesPerToken: number;
  /** Predicted for one slot and an f16 cache; null where the model has a problem. */
  fit: { fits: boolean; context: number; limit: 'memory' | 'trained' } | null;
  /** Null until it has been computed. */
  sha256: string | null;
  source: ModelSource | null;
}

export interface ModelScan {
  models: ListedModel[];
  /** One sentence for each folder that could not be read. */
  warnings: string[];
}

/** One model that a Hugging Face repository offers. */
export interface Quantisation {
  /** Such as Q4_K_M; the file's name where that alone would not tell it from another. */
  name: string;
  bytes: number;
  /** `sha256` is null where the hub does not give it. */
  files: { path: string; bytes: number; sha256: string | null }[];
}

export interface RepositoryListing extends ModelSource {
  /** Smallest first. */
  quantisations: Quantisation[];
}
