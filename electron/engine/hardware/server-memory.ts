import { readFile } from 'node:fs/promises';
import type { MemoryReading } from '#shared/hardware';
import { readMemory } from './memory.ts';

/**
 * What a server started after `baseline` holds; null where that cannot be read just now. On a GPU it is the fall in
 * free VRAM, since Windows and containers give no figure by process. Free system memory would hide mapped weights and
 * buffers that are not yet touched, so there the process is measured where the system allows it.
 */
export async function serverMemoryMiB(baseline: MemoryReading, pid: number | undefined): Promise<number | null> {
  if (baseline.source === 'system' && process.platform === 'linux') return pid ? processMiB(pid) : null;
  const now = await readMemory();
  return now.source === baseline.source ? Math.max(0, baseline.freeMiB - now.freeMiB) : null;
}

/** Its private memory, touched or not, and the mapped files that it has read. */
async function processMiB(pid: number): Promise<number | null> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kibibytes = (field: string): number => Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
  const held = Math.max(kibibytes('VmRSS'), kibibytes('VmData') + kibibytes('RssFile') + kibibytes('RssShmem'));
  return held > 0 ? Math.round(held / 1024) : null;
}
