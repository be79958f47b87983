import { setTimeout as sleep } from 'node:timers/promises';
import { sumBy } from '#shared/collections';
import { formatList, formatMebibytes } from '#shared/format';
import type { Gpu, MemoryReading } from '#shared/hardware';
import { listGpus } from './gpus.ts';
import { readSystemMemory } from './system-memory.ts';

const POLL_MS = 200;
// A desktop on the same card moves the figure by about this much.
const DRIFT_MIB = 128;

/** VRAM where NVIDIA cards report it, else system memory with a note that says why. */
export async function readMemory(): Promise<MemoryReading> {
  const { gpus, failure } = await listGpus();
  const counted = gpus.filter((gpu) => gpu.totalMiB !== null && gpu.freeMiB !== null);
  if (counted.length === 0) return systemReading(gpus, failure ?? whyNoVram(gpus));
  const uncounted = gpus.filter((gpu) => !counted.includes(gpu));
  return {
    source: 'nvidia',
    totalMiB: sumBy(counted, (gpu) => gpu.totalMiB ?? 0),
    usedMiB: sumBy(counted, (gpu) => gpu.usedMiB ?? (gpu.totalMiB ?? 0) - (gpu.freeMiB ?? 0)),
    freeMiB: sumBy(counted, (gpu) => gpu.freeMiB ?? 0),
    gpus,
    note: uncounted.length > 0 ? `The driver reports no memory for ${namesOf(uncounted)}, so it is left out.` : null,
  };
}

/**
 * Waits for the driver to give back an unloaded model's memory, which it does some time after the server exits.
 * Resolves to false if the memory is still taken when the time runs out or `signal` aborts; it never throws.
 */
export async function waitForMemory(baseline: MemoryReading, signal?: AbortSignal, limitMs = 15_000): Promise<boolean> {
  // Without a GPU, a process's memory is free as soon as it has exited.
  if (baseline.gpus.length === 0) return true;
  const deadline = performance.now() + limitMs;
  while (!signal?.aborted && performance.now() < deadline) {
    const now = await readMemory();
    if (now.source === baseline.source && now.freeMiB >= baseline.freeMiB - DRIFT_MIB) return true;
    await sleep(POLL_MS);
  }
  return false;
}

async function systemReading(gpus: Gpu[], reason: string): Promise<MemoryReading> {
  const { totalMiB, freeMiB, limited } = await readSystemMemory();
  const limit = limited ? `, within a cgroup limit of ${formatMebibytes(totalMiB)}` : '';
  const note = `${reason} These figures are system memory${limit}.`;
  return { source: 'system', totalMiB, usedMiB: totalMiB - freeMiB, freeMiB, gpus, note };
}

function whyNoVram(gpus: Gpu[]): string {
  if (gpus.length === 0) return 'No NVIDIA card was found.';
  return `The driver reports no VRAM for ${namesOf(gpus)}, as happens with unified memory.`;
}

function namesOf(gpus: Gpu[]): string {
  return formatList(gpus.map((gpu) => gpu.name));
}
