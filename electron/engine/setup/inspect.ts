import { execa } from 'execa';
import { formatList, shorten } from '#shared/format';
import type { ProgramName } from '#shared/settings';
import { OperationError } from '../errors.ts';
import { listGpus } from '../hardware/gpus.ts';

/** A build's version number can be meaningless, so it is judged by the flags that its help lists. */
const NEEDED_FLAGS = [
  '--alias',
  '--ctx-size',
  '--parallel',
  '--kv-unified',
  '--n-gpu-layers',
  '--fit',
  '--flash-attn',
  '--cache-type-k',
  '--jinja',
  '--list-devices',
  '--log-colors',
  '--no-webui',
];

// The first start of a CUDA build loads hundreds of megabytes of libraries.
const TIMEOUT_MS = 60_000;

/** The program's version. If it cannot do Bakeoff's work on this machine, throws an OperationError that says why. */
export async function verifyProgram(name: ProgramName, path: string, signal?: AbortSignal): Promise<string> {
  const version = await programVersion(name, path, signal);
  if (name === 'llama-server') {
    await requireFlags(path, signal);
    await requireGpuSupport(path, signal);
  }
  return version;
}

export async function programVersion(name: ProgramName, path: string, signal?: AbortSignal): Promise<string> {
  const said = await outputOf(path, '--version', signal);
  const version = /^version: (.+)$/m.exec(said)?.[1]?.trim();
  if (!version) throw new OperationError(`${path} does not look like ${name}: --version gave no version.`);
  return version;
}

async function requireFlags(path: string, signal?: AbortSignal): Promise<void> {
  const listed = new Set((await outputOf(path, '--help', signal)).match(/--[\w-]+/g));
  const missing = NEEDED_FLAGS.filter((flag) => !listed.has(flag));
  if (missing.length > 0) throw new OperationError(`${path} is too old: it lacks ${formatList(missing)}.`);
}

async function requireGpuSupport(path: string, signal?: AbortSignal): Promise<void> {
  const [gpu] = (await listGpus()).gpus;
  if (!gpu) return;
  const said = await outputOf(path, '--list-devices', signal);
  if (/^\s+(CUDA\d+:|Vulkan\d+: .*(NVIDIA|GeForce|Quadro|Tesla))/m.test(said)) return;
  const failure = /failed to initialize CUDA: .+/.exec(said)?.[0];
  const cause = failure ? `it ${failure}` : 'it is a CPU-only build, or its CUDA libraries are missing';
  throw new OperationError(`${path} cannot use the ${gpu.name}: ${cause}.`);
}

async function outputOf(path: string, flag: string, signal?: AbortSignal): Promise<string> {
  const result = await execa(path, [flag], {
    all: true,
    reject: false,
    stdin: 'ignore',
    timeout: TIMEOUT_MS,
    ...(signal && { cancelSignal: signal }),
  });
  signal?.throwIfAborted();
  if (!result.failed) return result.all;
  const lastLine = result.all?.trim().split('\n').at(-1);
  const cause = result.signalDescription && !result.timedOut ? result.signalDescription : lastLine;
  throw new OperationError(`${path} does not run: ${shorten(cause || result.shortMessage || 'it failed', 300)}`);
}
