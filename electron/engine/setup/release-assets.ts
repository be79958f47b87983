import type { ProgramName } from '#shared/settings';
import { type Target, usableCudaVersions } from './target.ts';

/** The assets to install from a release: the program's first, then any libraries. Empty if no build suits. */
export function chooseAssets(program: ProgramName, names: string[], target: Target): string[] {
  return program === 'llama-server' ? llamaCppAssets(names, target) : llamaSwapAssets(names, target);
}

function llamaCppAssets(names: string[], { platform, arch, cuda }: Target): string[] {
  const system = { linux: 'ubuntu', win32: 'win', darwin: 'macos' }[platform as string];
  const find = (prefix: string, build: string): string | undefined =>
    names.find((name) => name.startsWith(prefix) && stem(name).endsWith(`-bin-${system}-${build}`));
  if (!cuda) {
    const program = find('llama-', platform === 'win32' ? `cpu-${arch}` : arch);
    return program ? [program] : [];
  }
  const offered = names.flatMap((name) => /-cuda-([\d.]+)-/.exec(name)?.[1] ?? []);
  for (const version of usableCudaVersions(offered, cuda)) {
    const [program, runtime] = ['llama-', 'cudart-'].map((prefix) => find(prefix, `cuda-${version}-${arch}`));
    if (program && runtime) return [program, runtime];
  }
  return [];
}

function llamaSwapAssets(names: string[], { platform, arch }: Target): string[] {
  const build = `_${platform === 'win32' ? 'windows' : platform}_${arch === 'x64' ? 'amd64' : arch}`;
  return names.filter((name) => name.startsWith('llama-swap_') && stem(name).endsWith(build)).slice(0, 1);
}

function stem(name: string): string {
  return name.replace(/\.(zip|tar\.gz)$/, '');
}
