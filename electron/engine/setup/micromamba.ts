import { join } from 'node:path';
import which from 'which';
import { download } from '../download.ts';
import { OperationError } from '../errors.ts';
import { unpack } from './archives.ts';
import type { Job } from './job.ts';
import type { Target } from './target.ts';

// Pinned, because the channel's index of checksums is far larger than the package.
const PACKAGE = 'micromamba-2.9.0-0.tar.bz2';
const BUILDS: Record<string, { subdir: string; sha256: string }> = {
  'linux-x64': { subdir: 'linux-64', sha256: '8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd' },
  'linux-arm64': {
    subdir: 'linux-aarch64',
    sha256: 'e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f',
  },
  'darwin-x64': { subdir: 'osx-64', sha256: '0426ecdc41636d369f57b8fe6acbf4385a69eca45b56d9ee7d3a840a9965d44f' },
  'darwin-arm64': { subdir: 'osx-arm64', sha256: '500f5074feb8d02c4296ef9921c3650ed2874171805a9fbb8fbb53896433646b' },
  'win32-x64': { subdir: 'win-64', sha256: '97a336f4ab794bd96a6a4da5e6ed63e75a1d31830414a182419b23d3b36f3fe0' },
};

/** The micromamba on PATH, else conda-forge's own, kept only for this install. */
export async function obtainMicromamba(job: Job, channel: string, { platform, arch }: Target): Promise<string> {
  const onPath = which.sync('micromamba', { nothrow: true });
  if (onPath) return onPath;
  const build = BUILDS[`${platform}-${arch}`];
  if (!build) throw new OperationError(`There is no micromamba for ${platform} on ${arch}.`);
  const folder = join(job.downloads, 'micromamba');
  const path = join(job.downloads, PACKAGE);
  const step = 'Downloading micromamba';
  await download({
    url: `${channel}/${build.subdir}/${PACKAGE}`,
    path,
    sha256: build.sha256,
    signal: job.signal,
    onProgress: (done, total) => job.onProgress({ step, bytes: total === null ? null : { done, total } }),
  });
  await unpack(path, folder);
  return condaProgram(folder, 'micromamba', platform);
}

export function condaProgram(prefix: string, name: string, platform: NodeJS.Platform): string {
  return platform === 'win32' ? join(prefix, 'Library', 'bin', `${name}.exe`) : join(prefix, 'bin', name);
}
