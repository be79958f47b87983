import { win32 } from 'node:path';
import { groupBy, sumBy } from '#shared/collections';
import type { Gpu, GpuProcess } from '#shared/hardware';
import { numberIn, queryNvidiaSmi } from './nvidia-smi.ts';

/** The NVIDIA cards that a server started now would see. Where a card is there but unusable, `failure` says why. */
export async function listGpus(): Promise<{ gpus: Gpu[]; failure: string | null }> {
  const { rows, failure } = await queryNvidiaSmi(
    '--query-gpu=index,uuid,driver_version,memory.total,memory.used,memory.free,name',
  );
  const all = gpusIn(rows);
  const gpus = visibleAmong(all);
  if (all.length > 0 && gpus.length === 0) {
    return { gpus, failure: `CUDA_VISIBLE_DEVICES="${process.env.CUDA_VISIBLE_DEVICES}" selects no GPU.` };
  }
  return { gpus, failure };
}

export function gpusIn(rows: string[][]): Gpu[] {
  return rows.map(([index, uuid = '', driver = '', total, used, free, ...name]) => ({
    index: Number(index),
    uuid,
    name: name.join(', '),
    driver,
    totalMiB: numberIn(total),
    usedMiB: numberIn(used),
    freeMiB: numberIn(free),
  }));
}

/** Largest first. WSL and containers may list nothing although the card is in use. */
export async function listGpuProcesses(): Promise<GpuProcess[]> {
  const [{ gpus }, { rows }] = await Promise.all([
    listGpus(),
    queryNvidiaSmi('--query-compute-apps=pid,gpu_uuid,used_memory,process_name'),
  ]);
  const uses = rows
    .filter(([, uuid]) => gpus.some((gpu) => gpu.uuid === uuid))
    .map(([pid, , used, ...path]) => ({ pid: Number(pid), usedMiB: numberIn(used), path: path.join(', ') }));
  return [...groupBy(uses, (use) => use.pid)]
    .map(([pid, onCards]) => ({
      pid,
      name: programName(onCards[0]?.path),
      usedMiB: onCards.some((use) => use.usedMiB !== null) ? sumBy(onCards, (use) => use.usedMiB ?? 0) : null,
    }))
    .sort((a, b) => (b.usedMiB ?? 0) - (a.usedMiB ?? 0));
}

/**
 * nvidia-smi ignores CUDA_VISIBLE_DEVICES. CUDA reads it as indexes or UUID prefixes, up to the first that names no
 * card. Indexes agree with nvidia-smi's only under CUDA_DEVICE_ORDER=PCI_BUS_ID, so servers must be given that.
 */
function visibleAmong(gpus: Gpu[]): Gpu[] {
  const selection = process.env.CUDA_VISIBLE_DEVICES;
  if (selection === undefined) return gpus;
  const visible = new Set<Gpu>();
  for (const id of selection.split(',').map((part) => part.trim())) {
    const gpu = gpus.find(({ index, uuid }) => (id.startsWith('GPU-') ? uuid.startsWith(id) : id === String(index)));
    if (!gpu) break;
    visible.add(gpu);
  }
  return [...visible];
}

function programName(path: string | undefined): string {
  // The Windows rules split on either kind of slash.
  return !path || path.startsWith('[') ? 'unknown program' : win32.basename(path);
}
