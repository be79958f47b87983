import { z } from 'zod';
import { samplersSchema } from './bakeoff-file.ts';
import { formatList, formatMebibytes } from './format.ts';
import { type JsonObject, jsonObjectSchema } from './json.ts';

/** What llama-swap does to each request, with no trace in the reply: it removes `strip`, then writes `set`. */
export const filtersSchema = z.object({ strip: z.array(z.string()), set: jsonObjectSchema });
export type Filters = z.infer<typeof filtersSchema>;

/** A name that a config answers to. It holds no key, folder or variable's value. */
export interface SwapChoice {
  name: string;
  /** The model that an alias stands for. */
  aliasOf: string | null;
  file: string | null;
  context: number | null;
  group: string | null;
  filters: Filters;
}

/** A llama-swap that Bakeoff did not start, whose models are on the GPU. */
export interface SwapHolder {
  pid: number;
  usedMiB: number | null;
  /** Null unless its own command line gives one. */
  address: string | null;
}

export function describeHolder({ pid, usedMiB }: SwapHolder): string {
  const amount = usedMiB === null ? '' : `${formatMebibytes(usedMiB)} of `;
  return `A llama-swap that Bakeoff did not start (pid ${pid}) holds ${amount}VRAM.`;
}

/** Empty where there are none. */
export function describeFilters({ strip, set }: Filters): string {
  const settings = Object.entries(set).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [strip.length > 0 && `removes ${formatList(strip)}`, settings.length > 0 && `sets ${formatList(settings)}`]
    .filter(Boolean)
    .join('; ');
}

/** What a reader of the results should know of them. */
export function filterNotices(filters: Filters): string[] {
  const isSet = (name: string): boolean => name in filters.set;
  const isStripped = (name: string): boolean => filters.strip.includes(name) && !isSet(name);
  const described = describeFilters(filters);
  return [
    described && `llama-swap changes every request: it ${described}.`,
    isStripped('seed') &&
      "Its seed is removed, so no trial can be reproduced. If the server's command fixes a seed, repeats are copies.",
    isSet('seed') && 'Its seed is fixed, so repeats are copies of one sample and their agreement means nothing.',
    (isStripped('max_tokens') || isSet('max_tokens')) && "The bakeoff's cap on a reply does not reach it.",
  ].filter((text): text is string => Boolean(text));
}

/** The sampling that reaches the model. A stripped sampler falls back to the server's own. */
export function afterFilters(asked: JsonObject, serversOwn: JsonObject, filters: Filters | undefined): JsonObject {
  if (!filters) return asked;
  const kept = Object.entries(asked).filter(([name]) => !filters.strip.includes(name));
  const set = Object.entries(filters.set).filter(([name]) => name in asked || name in samplersSchema.shape);
  return { ...serversOwn, ...Object.fromEntries([...kept, ...set]) };
}

/** Where a model file could be named, `CONFIG#MODEL` names an entry, and `CONFIG` alone all of them. */
export function parseEntryReference(reference: string): { config: string; model: string | undefined } | null {
  const [, config, model] = /^(.*?\.(?:ya?ml|json))(?:#(.+))?$/i.exec(reference) ?? [];
  return config ? { config, model } : null;
}

/** `fair` and `strict` are the two fair contexts. `ceiling` gives each model all that it can hold. */
export const CONTEXT_RULES = ['fair', 'strict', 'ceiling'] as const;
export type ContextRule = (typeof CONTEXT_RULES)[number];

/** What `bakeoff llama-swap config` would do to a file. */
export interface ConfigProposal {
  path: string;
  isNew: boolean;
  /** A unified diff with the keys hidden. Empty where nothing would change. */
  diff: string;
  /** What was left as it is, and why. */
  notes: string[];
  /** Stands for this very change, so that only what was shown can be applied. */
  token: string;
}
