import { availableParallelism, cpus, machine, release, type } from 'node:os';
import type { Hardware } from '#shared/hardware';
import { listGpus } from './gpus.ts';
import { readSystemMemory } from './system-memory.ts';

export async function describeHardware(): Promise<Hardware> {
  const [{ gpus }, memory] = await Promise.all([listGpus(), readSystemMemory()]);
  return {
    gpus: gpus.map(({ name, totalMiB }) => ({ name, totalMiB })),
    driver: gpus[0]?.driver ?? null,
    cpu: cpus()[0]?.model.trim() || machine(),
    cores: availableParallelism(),
    memoryMiB: memory.totalMiB,
    os: describeOs(),
  };
}

function describeOs(): string {
  const name = /microsoft/i.test(release()) ? 'Linux on WSL' : type().replace('_NT', '');
  // The suffix of a kernel built at home often holds the host's name.
  return `${name} ${release().replace(/[^\d.].*/, '')} ${machine()}`;
}
