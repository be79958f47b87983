import { OperationError } from '../errors.ts';
import { listGpus } from '../hardware/gpus.ts';
import { queryNvidiaSmi } from '../hardware/nvidia-smi.ts';

/** What a build has to suit. `cuda` is null on a machine without a usable NVIDIA card. */
export interface Target {
  platform: NodeJS.Platform;
  arch: NodeJS.Architecture;
  cuda: { driver: number; computeCapabilities: number[] } | null;
}

const DRIVER_FOR_CUDA_12 = 525;
const DRIVER_FOR_CUDA_13 = 580;

export async function detectTarget(): Promise<Target> {
  const { platform, arch } = process;
  const { gpus } = await listGpus();
  if (!gpus[0]) return { platform, arch, cuda: null };
  const driver = parseInt(gpus[0].driver);
  if (driver < DRIVER_FOR_CUDA_12) {
    throw new OperationError(
      `NVIDIA driver ${gpus[0].driver} is too old for CUDA 12. Update it to ${DRIVER_FOR_CUDA_12} or later.`,
    );
  }
  const { rows } = await queryNvidiaSmi('--query-gpu=index,compute_cap');
  const computeCapabilities = rows
    .filter(([index]) => gpus.some((gpu) => gpu.index === Number(index)))
    .map(([, capability]) => Number(capability))
    .filter(Number.isFinite);
  return { platform, arch, cuda: { driver, computeCapabilities } };
}

/**
 * Those of the CUDA versions, such as "12.4", that the driver and every card can run. Oldest first, because kernels
 * that a build leaves for the driver to compile fail on a driver older than that build's toolkit.
 */
export function usableCudaVersions(versions: string[], cuda: NonNullable<Target['cuda']>): string[] {
  const compare = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
  const { driver, computeCapabilities } = cuda;
  const hasPreTuring = computeCapabilities.some((capability) => capability < 7.5);
  const hasBlackwell = computeCapabilities.some((capability) => capability >= 10);
  return versions
    .filter((version) => compare(version, '13') < 0 || (driver >= DRIVER_FOR_CUDA_13 && !hasPreTuring))
    .filter((version) => compare(version, '12.8') >= 0 || !hasBlackwell)
    .sort(compare);
}
