import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { formatList, formatMebibytes } from '#shared/format';
import type { Gpu, GpuProcess } from '#shared/hardware';
import { describeSelfCheck } from '#shared/self-check';
import type { ProgramName } from '#shared/settings';
import type { Check } from '#shared/setup';
import { freeDiskMiB } from '../download.ts';
import { messageOf } from '../errors.ts';
import { checkHarbor } from '../harbor/means.ts';
import { listGpuProcesses, listGpus } from '../hardware/gpus.ts';
import { readMemory } from '../hardware/memory.ts';
import { dataFolder } from '../paths.ts';
import { findProgram } from '../programs.ts';
import { runSelfCheck } from '../self-check/self-check.ts';
import { readSettings, settingsPath } from '../settings.ts';
import { openStore } from '../store/store.ts';
import { probeSandbox } from '../trial/sandbox/find-sandbox.ts';
import { verifyProgram } from './inspect.ts';

type Finding = Omit<Check, 'name'>;

/** A check returns null where it does not apply. One that throws is a problem, and its message holds the fix. */
const CHECKS: Record<string, () => Finding | null | Promise<Finding | null>> = {
  Node: checkNode,
  'Data folder': checkDataFolder,
  Settings: checkSettings,
  GPU: checkGpu,
  'GPU in use': checkGpuProcesses,
  'llama-server': () => checkProgram('llama-server'),
  'llama-swap': () => checkProgram('llama-swap'),
  Sandbox: checkSandbox,
  Harbor: checkHarbor,
  'Self-check': checkSelf,
};

const OLDEST_NODE = '20.19';
const LOW_DISK_MIB = 2048;

export async function runDoctor(): Promise<Check[]> {
  const checks = await Promise.all(
    Object.entries(CHECKS).map(async ([name, check]): Promise<Check[]> => {
      try {
        const finding = await check();
        return finding ? [{ name, ...finding }] : [];
      } catch (error) {
        return [{ name, status: 'problem', found: messageOf(error), fix: null }];
      }
    }),
  );
  return checks.flat();
}

/** Whether the program is there and can do its work on this machine. */
export async function checkProgram(name: ProgramName): Promise<Finding> {
  const optional = name === 'llama-swap';
  const status = optional ? 'warning' : 'problem';
  const setup = `\`bakeoff setup${optional ? ' --llama-swap' : ''}\``;
  let path: string | null = null;
  try {
    path = findProgram(name);
    if (path) return ok(`Version ${await verifyProgram(name, path)} at ${path}`);
  } catch (error) {
    const fromSettings = !path || readSettings().programs[name];
    const fix = fromSettings ? `Correct ${settingsPath()}, or remove programs.${name} from it and run` : 'Run';
    return { status, found: messageOf(error), fix: `${fix} ${setup}.` };
  }
  return {
    status,
    found: `Not found.${optional ? ' Only llama_swap contestants need it.' : ' It serves GGUF files.'}`,
    fix: `Run ${setup}.`,
  };
}

function checkNode(): Finding {
  const found = process.versions.node;
  if (found.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return ok(found);
  return { status: 'problem', found, fix: `Install Node ${OLDEST_NODE} or later.` };
}

async function checkDataFolder(): Promise<Finding> {
  const folder = dataFolder();
  const elsewhere = 'or set BAKEOFF_HOME to another folder.';
  try {
    await mkdir(folder, { recursive: true });
    await rmdir(await mkdtemp(join(folder, 'doctor-')));
  } catch (error) {
    const found = `Cannot write to ${folder}: ${messageOf(error)}`;
    return { status: 'problem', found, fix: `Make it a folder that you can write to, ${elsewhere}` };
  }
  if (existsSync(join(folder, 'bakeoff.db'))) checkDatabase();
  const free = await freeDiskMiB(folder);
  const found = `${folder}, ${formatMebibytes(free)} free`;
  return free < LOW_DISK_MIB ? { status: 'warning', found, fix: `Free some disk space, ${elsewhere}` } : ok(found);
}

function checkDatabase(): void {
  const store = openStore();
  try {
    store.verify();
  } finally {
    store.close();
  }
}

function checkSettings(): Finding {
  readSettings();
  return ok(existsSync(settingsPath()) ? settingsPath() : 'The defaults');
}

async function checkGpu(): Promise<Finding> {
  const [{ gpus, failure }, memory] = await Promise.all([listGpus(), readMemory()]);
  if (failure?.startsWith('CUDA_VISIBLE_DEVICES')) {
    return { status: 'warning', found: failure, fix: 'Unset it to run models on the GPU.' };
  }
  if (failure) {
    const fix = 'Restart the machine. If that does not help, install the NVIDIA driver again.';
    return { status: 'problem', found: failure, fix };
  }
  if (gpus[0]) return ok(`${formatList(gpus.map(describeGpu))}, driver ${gpus[0].driver}`);
  const found = `No NVIDIA card. Models load into system memory: ${formatMebibytes(memory.freeMiB)} free.`;
  if (process.platform === 'darwin') return ok(found);
  return { status: 'warning', found, fix: 'If this machine has an NVIDIA card, install its driver.' };
}

async function checkGpuProcesses(): Promise<Finding | null> {
  const [{ gpus }, holders] = await Promise.all([listGpus(), listGpuProcesses()]);
  if (gpus.length === 0) return null;
  if (holders.length === 0) return ok('nvidia-smi lists no process.');
  const fix = 'Close what you do not need before a run, so that models get the whole card.';
  return { status: 'warning', found: formatList(holders.map(describeProcess)), fix };
}

async function checkSandbox(): Promise<Finding> {
  const sandbox = await probeSandbox();
  if (!('missing' in sandbox)) return ok(sandbox.description);
  return { status: 'warning', found: `${sandbox.missing} Trials that run code are unmeasured.`, fix: sandbox.fix };
}

async function checkSelf(): Promise<Finding> {
  const check = await runSelfCheck(true);
  if (check.failures.length === 0) return ok(describeSelfCheck(check));
  const fix = 'Scores from this installation cannot be trusted. Build or install Bakeoff again.';
  return { status: 'problem', found: describeSelfCheck(check), fix };
}

function describeGpu({ name, totalMiB, freeMiB }: Gpu): string {
  if (totalMiB === null || freeMiB === null) return `${name} (no VRAM reported)`;
  return `${name} (${formatMebibytes(freeMiB)} of ${formatMebibytes(totalMiB)} free)`;
}

function describeProcess({ name, pid, usedMiB }: GpuProcess): string {
  return `${name} (pid ${pid}${usedMiB === null ? '' : `, ${formatMebibytes(usedMiB)}`})`;
}

function ok(found: string): Finding {
  return { status: 'ok', found, fix: null };
}
