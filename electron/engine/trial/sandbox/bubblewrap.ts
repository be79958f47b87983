import { spawn } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { Writable } from 'node:stream';
import { execa } from 'execa';
import { OperationError } from '../../errors.ts';
import { type Backend, type Enclosure, MIB, NOBODY, supervisorArguments, WRITABLE_FOLDERS } from './backend.ts';
import { systemCallFilter } from './system-call-filter.ts';

const PYTHON = '/usr/bin/python3';
const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const ETC_FILES = {
  '/etc/passwd': 'sandbox:x:1000:1000::/tmp:/bin/bash\n',
  '/etc/group': 'sandbox:x:1000:\n',
  '/etc/hosts': '127.0.0.1 localhost sandbox\n::1 localhost\n',
};
const FILTER_FD = 3;

export async function bubblewrap(program: string): Promise<Backend> {
  if (!existsSync(PYTHON)) throw new OperationError(`${PYTHON} is missing.`);
  const filter = systemCallFilter();
  if (!filter) throw new OperationError(`${process.arch} processors are not supported.`);
  const inputs = [filter, ...Object.values(ETC_FILES)];
  const system = SYSTEM_FOLDERS.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
  );
  return {
    description: (await execa(program, ['--version'])).stdout,
    launch(enclosure) {
      // The kernel exempts root from the process limit and lets it read more, even in a user namespace.
      const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
      const stdio = Array.from({ length: FILTER_FD + inputs.length }, () => 'pipe' as const);
      const child = spawn(program, bubblewrapArguments(system, enclosure), {
        ...user,
        stdio,
        env: {},
        cwd: '/',
        detached: true,
      });
      for (const [index, input] of inputs.entries()) {
        const pipe = child.stdio[FILTER_FD + index];
        // If bubblewrap ends before reading, its own message says why.
        if (pipe instanceof Writable) pipe.on('error', () => {}).end(input);
      }
      return child;
    },
  };
}

function bubblewrapArguments(system: string[], { mounts, limits }: Enclosure): string[] {
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--seccomp', String(FILTER_FD)],
    ['--as-pid-1', '--die-with-parent', '--new-session', '--uid', '1000', '--gid', '1000', '--hostname', 'sandbox'],
    system,
    ['--symlink', PYTHON, '/opt/bakeoff/bin/python', '--proc', '/proc', '--dev', '/dev'],
    Object.keys(ETC_FILES).flatMap((path, index) => ['--file', String(FILTER_FD + 1 + index), path]),
    WRITABLE_FOLDERS.flatMap((path) => ['--size', String(limits.diskMiB * MIB), '--tmpfs', path]),
    mounts.flatMap((path) => ['--ro-bind', path, path]),
    ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/workspace'],
    [PYTHON, ...supervisorArguments(limits)],
  ].flat();
}
