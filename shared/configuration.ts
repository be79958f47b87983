import { z } from 'zod';
import { canonicalJson, isJsonObject, jsonObjectSchema } from './json.ts';
import { filtersSchema } from './llama-swap.ts';

/** A contestant as its server reports it. It holds no port of ours, key, path or seed, so it is safe to publish. */
export const configurationSchema = z.object({
  kind: z.enum(['gguf', 'endpoint', 'llama-swap', 'simulated']),
  /** Of the weights. Null for an endpoint, whose weights cannot be verified. */
  sha256: z.string().nullable(),
  address: z.string().nullable(),
  model: z.string().nullable(),
  /** What an endpoint says of its weights. */
  reported: z.string().nullable(),
  build: z.string().nullable(),
  args: z.array(z.string()),
  /** A hash of the chat template. */
  template: z.string().nullable(),
  context: z.number().nullable(),
  gpuLayers: z.string().nullable(),
  /** Every request field that shapes a reply, as sent. */
  sampling: jsonObjectSchema,
  /** What a llama-swap changes in each request. */
  filters: filtersSchema.optional(),
  /** The harness's own settings. */
  harness: jsonObjectSchema,
});

export type Configuration = z.infer<typeof configurationSchema>;

export interface SettingDifference {
  setting: string;
  a: unknown;
  b: unknown;
}

/** The settings in which two configurations differ, with dotted names. */
export function settingDifferences(a: unknown, b: unknown, path: readonly string[] = []): SettingDifference[] {
  if (isJsonObject(a) && isJsonObject(b)) {
    const names = new Set([...Object.keys(a), ...Object.keys(b)]);
    return [...names].flatMap((name) => settingDifferences(a[name], b[name], [...path, name]));
  }
  return canonicalJson(a ?? null) === canonicalJson(b ?? null)
    ? []
    : [{ setting: path.join('.'), a: a ?? null, b: b ?? null }];
}
