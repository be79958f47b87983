import { dirname } from 'node:path';
import { z } from 'zod';
import { isJsonObject, type JsonObject, jsonObjectSchema } from '#shared/json';
import type { Filters } from '#shared/llama-swap';
import { InputError } from '../../errors.ts';
import { parseYaml } from '../../files/documents.ts';
import { readText } from '../../files/read-text.ts';
import { suggest } from '../../files/suggest.ts';
import { type Locate, refuse, validate } from '../../files/validate.ts';
import { withoutComments } from './command-words.ts';
import { detoursSchema, explainDetour } from './detours.ts';
import { markVariables } from './variables.ts';

export const CONFIG_LIMIT_MIB = 4;
const LONGEST_EXPANSION = 2 ** 20;
const MACRO = /\$\{([\w-]+)\}/g;

// These may hold keys, so their messages never quote what was found.
const scalar = z.custom<string | number | boolean>((value) => typeof value !== 'object', {
  error: 'Should be text or a number.',
});
const text = z
  .custom<string | number>((value) => typeof value === 'string' || typeof value === 'number', {
    error: ({ input }) => (input === undefined ? 'Missing. Add it, as text.' : 'Should be text.'),
  })
  .transform(String);
const list = z
  .array(text, { error: 'Should be a list.' })
  .nullish()
  .transform((items) => items ?? []);
const macrosSchema = z.record(z.string(), scalar, { error: 'Should be a set of `name: text` pairs.' }).nullish();
const groupsSchema = z.record(z.string(), z.object({ members: list })).nullish();

const fileSchema = z.object({
  models: z
    .record(z.string(), z.looseObject({ cmd: text, macros: macrosSchema }, { error: 'Should have a `cmd`.' }))
    .nullable()
    .transform((models) => models ?? {}),
  macros: macrosSchema,
  apiKeys: list,
  groups: groupsSchema,
  routing: z
    .object({ router: z.object({ settings: z.object({ groups: groupsSchema }).nullish() }).nullish() })
    .nullish(),
});

const modelSchema = z.object({
  cmd: text,
  cmdStop: text.nullish(),
  proxy: text.nullish(),
  checkEndpoint: text.nullish(),
  useModelName: text.nullish(),
  env: list,
  aliases: list,
  concurrencyLimit: z.int().catch(0),
  filters: z
    .object({
      stripParams: text.nullish(),
      strip_params: text.nullish(),
      setParams: jsonObjectSchema.nullish(),
      setParamsByID: z.record(z.string(), jsonObjectSchema.nullable()).nullish(),
    })
    .nullish(),
});

/** A model under one of its names. Macros are expanded; `${PORT}` and the variables are not. */
export interface SwapEntry extends Omit<z.infer<typeof modelSchema>, 'filters' | 'aliases'> {
  id: string;
  /** The id or alias that requests carry. */
  name: string;
  filters: Filters;
  group: string | null;
  /** The config's keys. */
  keys: string[];
  /** Where relative paths start: the config's folder. */
  folder: string;
}

export function readSwapConfig(path: string): SwapEntry[] {
  return parseSwapConfig(readText(path, CONFIG_LIMIT_MIB), path);
}

export function parseSwapConfig(source: string, path: string): SwapEntry[] {
  const { value: file, locate } = parseYaml(markVariables(source), path, fileSchema);
  const groups = Object.entries(file.groups ?? file.routing?.router?.settings?.groups ?? {});
  const groupOf = new Map(groups.flatMap(([group, { members }]) => members.map((id) => [id, group] as const)));
  const keys = file.apiKeys.map((key) => String(expand(key, Object.entries(file.macros ?? {}), locate)));
  const taken = new Set(Object.keys(file.models));
  return Object.entries(file.models).flatMap(([id, { macros: own, ...written }]) => {
    const here: Locate = (inner) => locate(['models', id, ...inner]);
    const macros = Object.entries({ MODEL_ID: id, ...file.macros, ...own });
    const expanded = expand({ ...written, cmd: withoutComments(written.cmd) }, macros, here);
    const { filters, aliases, ...model } = validate(modelSchema, expanded, here);
    const byName = new Map(
      Object.entries(filters?.setParamsByID ?? {}).map(([name, set]) => [String(expand(name, macros, here)), set]),
    );
    const strip = (filters?.stripParams ?? filters?.strip_params ?? '').split(',').map((field) => field.trim());
    return [...new Set([id, ...aliases, ...byName.keys()])].map((name): SwapEntry => {
      if (name !== id && taken.has(name))
        refuse([{ path: ['aliases'], message: `"${name}" names two models. Rename one.` }], here);
      taken.add(name);
      const { model: _routing, ...set }: JsonObject = { ...filters?.setParams, ...byName.get(name) };
      const stripped = [...new Set(strip)].filter((field) => field && field !== 'model').sort();
      return {
        ...model,
        id,
        name,
        filters: { strip: stripped, set },
        group: groupOf.get(id) ?? null,
        keys,
        folder: dirname(path),
      };
    });
  });
}

export function findSwapEntry(path: string, name: string | undefined): SwapEntry {
  const entries = readSwapConfig(path);
  const found = name === undefined && entries.length === 1 ? entries[0] : entries.find((entry) => entry.name === name);
  if (found) return found;
  const detour = name && explainDetour(name, parseYaml(readText(path, CONFIG_LIMIT_MIB), path, detoursSchema).value);
  if (detour) throw new InputError(detour);
  const fix = suggest(
    name ?? '',
    entries.map((entry) => entry.name),
  );
  throw new InputError(
    `${name === undefined ? 'Set `model`.' : `The llama-swap config has no model "${name}".`} ${fix}`,
  );
}

/** A macro may use earlier ones, so the last is expanded first. One that is a whole value keeps its type. */
function expand(
  value: unknown,
  macros: [string, z.infer<typeof scalar>][],
  locate: Locate,
  path: string[] = [],
): unknown {
  if (Array.isArray(value)) return value.map((item) => expand(item, macros, locate, path));
  if (isJsonObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, expand(item, macros, locate, [...path, key])]),
    );
  }
  if (typeof value !== 'string' || !value.includes('${')) return value;
  let result = value;
  for (const [name, replacement] of macros.toReversed()) {
    if (result === `\${${name}}` && typeof replacement !== 'string') return replacement;
    const parts = result.split(`\${${name}}`);
    if ((parts.length - 1) * String(replacement).length > LONGEST_EXPANSION)
      refuse([{ path, message: 'Its macros expand past the limit of 1 MiB.' }], locate);
    result = parts.join(String(replacement));
  }
  const unknown = [...result.matchAll(MACRO)].find(([, name]) => name !== 'PORT' && name !== 'PID');
  if (unknown)
    refuse(
      [{ path, message: `Unknown macro ${unknown[0]}. Define it under \`macros\`, above any macro that uses it.` }],
      locate,
    );
  return result;
}
