import { stat } from 'node:fs/promises';
import type { Calibration, StoredCalibration } from '#shared/calibration';
import { canonicalJson } from '#shared/json';
import { listGpus } from '../hardware/gpus.ts';
import { readSystemMemory } from '../hardware/system-memory.ts';
import { knownDigest, weightsDigest } from '../models/weights-digest.ts';
import { findProgram } from '../programs.ts';
import { portableArguments } from '../serving/llama-arguments.ts';
import { programVersion } from '../setup/inspect.ts';
import { readCalibrations } from '../store/calibrations.ts';
import type { Store } from '../store/store.ts';
import type { Setup } from './candidate.ts';

type Basis = Calibration['basis'];

/** These take one value each, and move no memory to speak of. */
const NEUTRAL_FLAGS = /^(-t|-tb|--threads|--threads-batch|--temp|--top-[kp]|--min-p|--seed|--chat-template-file)$/;
const SPELLINGS = new Map([
  ['--cache-type-k', '-ctk'],
  ['--cache-type-v', '-ctv'],
  ['--flash-attn', '-fa'],
  ['--n-gpu-layers', '-ngl'],
  ['--gpu-layers', '-ngl'],
  ['--n-cpu-moe', '-ncmoe'],
  ['--ubatch-size', '-ub'],
]);

const versions = new Map<string, Promise<string>>();

export async function basisOf(setup: Setup, signal?: AbortSignal): Promise<Basis> {
  const [weights, build, flags, hardware] = await Promise.all([
    weightsDigest(setup.path, signal),
    buildOf(setup.program),
    flagsOf(setup),
    hardwareName(),
  ]);
  return { weights, build, flags, hardware };
}

/** The newest calibration of these weights, with this build and these flags, on this hardware. */
export async function freshCalibration(store: Store, setup: Setup, signal?: AbortSignal): Promise<Calibration | null> {
  const stored = readCalibrations(store);
  // Calibrating a file hashes it, so a file that was never hashed is not worth hashing here.
  if (stored.length === 0 || !knownDigest(setup.path)) return null;
  const basis = canonicalJson(await basisOf(setup, signal));
  return stored.find((each) => canonicalJson(each.basis) === basis) ?? null;
}

/** Newest first, each with what has changed since. It hashes no weights. */
export async function listCalibrations(store: Store): Promise<StoredCalibration[]> {
  const stored = readCalibrations(store);
  const hardware = stored.length > 0 ? await hardwareName() : '';
  return Promise.all(
    stored.map(async (calibration) => {
      const { path, basis, program, isOwnProgram, args, base } = calibration;
      const now = {
        weights: knownDigest(path),
        build: await buildOf(isOwnProgram ? program : (findProgram('llama-server') ?? program)),
        flags: await flagsOf({ args, base }),
        hardware,
      };
      const parts = ['weights', 'build', 'flags', 'hardware'] as const;
      return { ...calibration, stale: parts.filter((part) => canonicalJson(now[part]) !== canonicalJson(basis[part])) };
    }),
  );
}

/** A CUDA build takes seconds to say its version, so it is asked once. One that will not say is known by its file. */
async function buildOf(program: string): Promise<string> {
  const file = await stat(program).catch(() => null);
  const stamp = `${file?.size} bytes, changed at ${file?.mtimeMs}`;
  const key = `${program} ${stamp}`;
  const version = versions.get(key) ?? programVersion('llama-server', program).catch(() => stamp);
  versions.set(key, version);
  return version;
}

/** Each flag with its values, sorted, so that neither order nor spelling matters. */
async function flagsOf({ args, base }: Pick<Setup, 'args' | 'base'>): Promise<string[]> {
  const flags: string[][] = [];
  for (const arg of await portableArguments({ args, base })) {
    if (/^--?[a-z]/i.test(arg)) flags.push([SPELLINGS.get(arg) ?? arg]);
    else flags.at(-1)?.push(arg);
  }
  return flags
    .filter(([flag = '', value]) => !NEUTRAL_FLAGS.test(flag) && !(/^-ct[kv]$/.test(flag) && value === 'f16'))
    .sort(([a = ''], [b = '']) => a.localeCompare(b))
    .map((flag) => flag.join(' '));
}

async function hardwareName(): Promise<string> {
  const { gpus } = await listGpus();
  if (gpus.length > 0) return gpus.map(({ name, totalMiB }) => `${name} (${totalMiB ?? 'unified'} MiB)`).join(', ');
  return `${Math.round((await readSystemMemory()).totalMiB / 1024)} GiB of system memory`;
}
