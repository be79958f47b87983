import { statSync } from 'node:fs';
import type { Entry } from '#shared/bakeoff-file';
import { HEADROOM_MIB, type CacheType, cacheTypeSchema, predictMiB } from '#shared/memory-prediction';
import type { ModelInfo } from '#shared/model';
import { weightsDigest } from '../models/weights-digest.ts';
import { resolveUserPath } from '../paths.ts';

const AUTO_SLOTS = 4;

const FLAGS = {
  context: ['-c', '--ctx-size'],
  slots: ['-np', '--parallel'],
  unified: ['-kvu', '--kv-unified'],
  gpuLayers: ['-ngl', '--gpu-layers', '--n-gpu-layers'],
  fit: ['-fit', '--fit'],
  cacheTypeK: ['-ctk', '--cache-type-k'],
  cacheTypeV: ['-ctv', '--cache-type-v'],
  ubatch: ['-ub', '--ubatch-size'],
} as const;

/** Flags that Bakeoff sets itself, or that would put a secret in the process list, with what to do instead. */
export const RESERVED_FLAGS = new Map([
  ...['-m', '--model', '-hf', '--hf-repo', '-hft', '--hf-token'].map(
    (flag) => [flag, 'Name the file with `gguf`.'] as const,
  ),
  ...['--host', '--port', '--api-key', '--api-key-file', '-a', '--alias'].map(
    (flag) => [flag, 'Bakeoff picks a loopback port, a key and a name itself. Remove it.'] as const,
  ),
]);

export interface Layout {
  /** Tokens for each request. */
  context: number;
  slots: number;
}

/** The last value given for a flag, as llama-server reads it. */
export function flagValue(args: readonly string[], flag: keyof typeof FLAGS): string | undefined {
  const at = args.findLastIndex((arg) => FLAGS[flag].some((spelling) => spelling === arg));
  return at === -1 ? undefined : (args[at + 1] ?? '');
}

export function sharesPool(args: readonly string[]): boolean {
  return flagValue(args, 'unified') !== undefined || flagValue(args, 'slots') === '-1';
}

export function cacheTypesIn(args: readonly string[]): { cacheTypeK: CacheType; cacheTypeV: CacheType } {
  const schema = cacheTypeSchema.catch('f16');
  return {
    cacheTypeK: schema.parse(flagValue(args, 'cacheTypeK')),
    cacheTypeV: schema.parse(flagValue(args, 'cacheTypeV')),
  };
}

/** Each slot gets a cache of its own, which cannot be overfilled; so there are only as many as memory clearly allows. */
export function slotsThatFit(model: ModelInfo, { args }: Entry, context: number, freeMiB: number): number {
  const types = cacheTypesIn(args);
  let slots = AUTO_SLOTS;
  while (slots > 1 && predictMiB(model, { ...types, context, slots }) > freeMiB - HEADROOM_MIB) slots /= 2;
  return slots;
}

/** The user's own flags win. Ours rule out what llama-server would otherwise do silently: shrink, or spill to the CPU. */
export function launchArguments(
  model: string,
  { name, args, base }: Pick<Entry, 'name' | 'args' | 'base'>,
  layout: Layout,
  port: number,
): string[] {
  const unlessGiven = (flag: keyof typeof FLAGS, value: string | number): string[] =>
    flagValue(args, flag) === undefined ? [FLAGS[flag][0], String(value)] : [];
  const slots = Math.max(1, Number(flagValue(args, 'slots') ?? layout.slots) || 1);
  const leavesLayersToFit = flagValue(args, 'fit') === 'on';
  return [
    ['-m', model, '-a', aliasOf(name), '--host', '127.0.0.1', '--port', String(port)],
    unlessGiven('context', sharesPool(args) ? layout.context : layout.context * slots),
    unlessGiven('slots', slots),
    leavesLayersToFit ? [] : unlessGiven('gpuLayers', 999),
    unlessGiven('fit', 'off'),
    ['--jinja', '-lv', '4', '--log-colors', 'off', '--no-webui'],
    args.map((arg) => (arg.startsWith('~') ? resolveUserPath(base, arg) : arg)),
  ].flat();
}

/** llama-server splits an alias at commas. */
export function aliasOf(name: string): string {
  return name.replaceAll(',', ' ');
}

/** The arguments with each file named by its content, so that moving one changes nothing and editing one does. */
export async function portableArguments({ args, base }: Pick<Entry, 'args' | 'base'>): Promise<string[]> {
  const portable = async (arg: string): Promise<string> => {
    const path = resolveUserPath(base, arg);
    const kind = /[./\\]/.test(arg) ? kindAt(path) : null;
    if (kind === 'file') return `file:${(await weightsDigest(path)).slice(0, 16)}`;
    return kind === 'folder' || path === arg ? 'path' : arg;
  };
  return Promise.all(args.map(portable));
}

function kindAt(path: string): 'file' | 'folder' | null {
  try {
    return statSync(path).isFile() ? 'file' : 'folder';
  } catch {
    return null;
  }
}
