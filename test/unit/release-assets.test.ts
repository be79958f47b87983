import { expect, it } from 'vitest';
import { condaBuilds } from '#engine/setup/conda-forge';
import { chooseAssets } from '#engine/setup/release-assets';
import type { Target } from '#engine/setup/target';

const unix = 'macos-arm64 macos-x64 ubuntu-vulkan-x64 ubuntu-x64 ubuntu-arm64'.split(' ');
const linuxCuda = ['13.4-x64', '12.8-x64', '13.4-arm64'].map((build) => `llama-b7-bin-ubuntu-cuda-${build}.tar.gz`);
const windowsCuda = ['13.4', '12.4'].map((version) => `bin-win-cuda-${version}-x64.zip`);
const names = [
  ...linuxCuda.flatMap((name) => [`cudart-${name}`, name]),
  ...windowsCuda.flatMap((name) => [`cudart-llama-${name}`, `llama-b7-${name}`]),
  ...unix.map((build) => `llama-b7-bin-${build}.tar.gz`),
  'llama-b7-bin-win-cpu-x64.zip',
];

function target(platform: Target['platform'], arch: Target['arch'], driver?: number, ...computeCapabilities: number[]) {
  return { platform, arch, cuda: driver ? { driver, computeCapabilities } : null };
}

it.each([
  [target('linux', 'x64'), 'ubuntu-x64.tar.gz'],
  [target('darwin', 'arm64'), 'macos-arm64.tar.gz'],
  [target('win32', 'x64'), 'win-cpu-x64.zip'],
  [target('linux', 'x64', 590, 12), 'ubuntu-cuda-12.8-x64.tar.gz'],
  [target('linux', 'arm64', 580, 12.1), 'ubuntu-cuda-13.4-arm64.tar.gz'],
  [target('win32', 'x64', 590, 8.9), 'win-cuda-12.4-x64.zip'],
  [target('win32', 'x64', 590, 12), 'win-cuda-13.4-x64.zip'],
])('gives %j the build %s, and a CUDA build its libraries', (machine, build) => {
  const libraries = machine.cuda ? [expect.stringMatching(`^cudart-.*${build}$`)] : [];
  expect(chooseAssets('llama-server', names, machine)).toEqual([`llama-b7-bin-${build}`, ...libraries]);
});

it.each([target('win32', 'x64', 572, 12), target('win32', 'x64', 590, 12, 6.1), target('freebsd', 'x64')])(
  'offers %j nothing rather than a build that it cannot use',
  (machine) => expect(chooseAssets('llama-server', names, machine)).toEqual([]),
);

it('chooses llama-swap by system and processor', () => {
  const swap = ['checksums.txt', 'linux_arm64.tar.gz', 'linux_amd64.tar.gz', 'windows_amd64.zip'].map(
    (build) => `llama-swap_252_${build}`,
  );
  expect(chooseAssets('llama-swap', swap, target('linux', 'x64'))).toEqual([swap[2]]);
  expect(chooseAssets('llama-swap', swap, target('win32', 'x64'))).toEqual([swap[3]]);
});

it('asks conda-forge only for builds that the driver can run', () => {
  expect(condaBuilds(target('linux', 'x64'))).toEqual(['cpu*']);
  expect(condaBuilds(target('linux', 'x64', 570, 8.6))).toEqual(['cuda12*']);
  expect(condaBuilds(target('linux', 'x64', 580, 8.6))).toEqual(['cuda12*', 'cuda13*']);
});
