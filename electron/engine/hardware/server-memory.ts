import { readdir, readFile } from 'node:fs/promises';
import type { MemoryReading } from '#shared/hardware';
import { readMemory } from './memory.ts';

/**
 * What a server started after `baseline` holds; null where that cannot be read just now. On a GPU it is the fall in
 * free VRAM, since Windows and containers give no figure by process. Free system memory would hide mapped weights and
 * buffers that are not yet touched, so there the process is measured where the system allows it.
 */
export async function serverMemoryMiB(baseline: MemoryReading, pid: number | undefined): Promise<number | null> {
  if (baseline.source === 'system' && process.platform === 'linux') return (pid && (await familyMiB(pid))) || null;
  const now = await readMemory();
  return now.source === baseline.source ? Math.max(0, baseline.freeMiB - now.freeMiB) : null;
}

/** Of the largest process in the tree, since a server may be the child of a wrapper script or of llama-swap. */
async function familyMiB(pid: number): Promise<number> {
  const threads = await readdir(`/proc/${pid}/task`).catch(() => []);
  const lists = await Promise.all(
    threads.map((thread) => readFile(`/proc/${pid}/task/${thread}/children`, 'utf8').catch(() => '')),
  );
  const children = lists.join(' ').split(' ').filter(Boolean).map(Number);
  return Math.max(await processMiB(pid), ...(await Promise.all(children.map(familyMiB))));
}

/** Its private memory, touched or not, and the mapped files that it has read. */
async function processMiB(pid: number): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kibibytes = (field: string): number => Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
  const held = Math.max(kibibytes('VmRSS'), kibibytes('VmData') + kibibytes('RssFile') + kibibytes('RssShmem'));
  return Math.round(held / 1024);
}
