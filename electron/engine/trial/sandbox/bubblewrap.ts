import { spawn } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { Writable } from 'node:stream';
import { execa } from 'execa';
import { OperationError } from '../../errors.ts';
import { type Backend, type Bind, MIB, NOBODY, processCap, supervisorArguments, WRITABLE_FOLDERS } from './backend.ts';
import { SUPERVISOR } from './supervisor/program.ts';
import { systemCallFilter } from './system-call-filter.ts';
import type { Limits } from './types.ts';

const PYTHON = '/usr/bin/python3';
const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
const ETC_FILES = {
  '/etc/passwd': 'sandbox:x:1000:1000::/tmp:/bin/bash\n',
  '/etc/group': 'sandbox:x:1000:\n',
  '/etc/hosts': '127.0.0.1 localhost sandbox\n::1 localhost\n',
};
const FILTER_FD = 3;

export async function bubblewrap(onPath: string): Promise<Backend> {
  // A link to it may be in a folder that `nobody` cannot enter.
  const program = realpathSync(onPath);
  if (!existsSync(PYTHON)) throw new OperationError(`${PYTHON} is missing.`);
  const filter = systemCallFilter();
  if (!filter) throw new OperationError(`${process.arch} processors are not supported.`);
  const inputs = [filter, ...Object.values(ETC_FILES)];
  const system = SYSTEM_FOLDERS.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
  );
  const [version, source] = await Promise.all([execa(program, ['--version']), compileSupervisor()]);
  return {
    description: version.stdout,
    launch({ mounts, covered, limits }) {
      const isRoot = process.getuid?.() === 0;
      const staged = isRoot && mounts.length > 0;
      const binds = staged ? mounts.map(({ path }, index) => ({ path, from: `/tmp/${index}` })) : mounts;
      const args = [
        ...isolation(system, binds, covered, limits),
        PYTHON,
        ...supervisorArguments({ ...limits, processCap: processCap(limits) }, source),
      ];
      const child = spawn(program, staged ? [...staging(mounts), program, ...args] : args, {
        // The kernel exempts root from the process limit and lets it read more, even in a user namespace.
        ...(isRoot && !staged && { uid: NOBODY, gid: NOBODY }),
        stdio: Array.from({ length: FILTER_FD + inputs.length }, () => 'pipe' as const),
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

/** A short program that runs the supervisor's bytecode. Compiling it for each workspace would slow every check. */
async function compileSupervisor(): Promise<string> {
  const compile = "import marshal, sys; print(marshal.dumps(compile(sys.stdin.read(), 'supervisor', 'exec')).hex())";
  const { stdout } = await execa(PYTHON, ['-I', '-S', '-c', compile], { input: SUPERVISOR });
  return `import marshal; exec(marshal.loads(bytes.fromhex('${stdout}')))`;
}

/** For root: puts the mounts where `nobody` can reach them, which under /root it cannot, and then becomes `nobody`. */
function staging(binds: Bind[]): string[] {
  return [
    ['--dev-bind', '/', '/', '--tmpfs', '/tmp'],
    binds.flatMap(({ from }, index) => ['--ro-bind', from, `/tmp/${index}`]),
    ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'],
  ].flat();
}

function isolation(system: string[], binds: Bind[], covered: string[], limits: Limits): string[] {
  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--seccomp', String(FILTER_FD)],
    ['--as-pid-1', '--die-with-parent', '--new-session', '--uid', '1000', '--gid', '1000', '--hostname', 'sandbox'],
    system,
    ['--symlink', PYTHON, '/.bakeoff/bin/python', '--proc', '/proc', '--dev', '/dev'],
    Object.keys(ETC_FILES).flatMap((path, index) => ['--file', String(FILTER_FD + 1 + index), path]),
    WRITABLE_FOLDERS.flatMap((path) => ['--size', String(limits.diskMiB * MIB), '--tmpfs', path]),
    binds.flatMap(({ path, from }) => ['--ro-bind', from, path]),
    covered.flatMap((path) => ['--tmpfs', path, '--remount-ro', path]),
    ['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/workspace'],
  ].flat();
}
