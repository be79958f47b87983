import { spawn } from 'node:child_process';
import { stringify } from 'csv-stringify/sync';
import { execa } from 'execa';
import { OperationError } from '../../errors.ts';
import { type Backend, type Enclosure, NOBODY, processCap, supervisorArguments, WRITABLE_FOLDERS } from './backend.ts';

const IMAGE = 'python:3.12';
const SUPERVISOR_MIB = 256;

/** Docker or Podman, which take the same arguments. The image is never pulled unasked. */
export async function container(name: string, program: string): Promise<Backend> {
  const ask = { reject: false, timeout: 10_000 } as const;
  const engine = await execa(program, ['info'], ask);
  if (engine.failed) throw new OperationError(engine.stderr || 'It does not answer.');
  const image = await execa(program, ['image', 'inspect', IMAGE], ask);
  if (image.failed) throw new OperationError(`Its image is missing. Run \`${name} pull ${IMAGE}\`.`);
  return {
    description: `${name} with ${IMAGE}`,
    launch: (enclosure) => spawn(program, containerArguments(name, enclosure), { detached: true }),
  };
}

function containerArguments(name: string, { mounts, covered, limits }: Enclosure): string[] {
  // The supervisor enforces the limits and names them. The engine's are a backstop, and count the folders as memory.
  const memory = `${limits.memoryMiB + WRITABLE_FOLDERS.length * limits.diskMiB + SUPERVISOR_MIB}m`;
  return [
    ['run', '--rm', '--interactive', '--pull=never', '--init=false', '--log-driver=none', '--network=none'],
    ['--read-only', '--cap-drop=ALL', '--security-opt=no-new-privileges', `--user=${NOBODY}:${NOBODY}`],
    name === 'podman' ? ['--read-only-tmpfs=false', '--http-proxy=false'] : [],
    [`--memory=${memory}`, `--memory-swap=${memory}`, `--pids-limit=${processCap(limits)}`],
    WRITABLE_FOLDERS.map((path) => `--tmpfs=${path}:rw,exec,mode=1777,size=${limits.diskMiB}m`),
    mounts.map(
      ({ path, from }) =>
        `--mount=${stringify([['type=bind', `src=${from}`, `dst=${path}`, 'readonly']], { eof: false })}`,
    ),
    covered.map((path) => `--tmpfs=${path}:ro`),
    ['--hostname=sandbox', '--workdir=/workspace', '--entrypoint=python3', IMAGE],
    // All containers share one user, so a limit on that user's processes would be shared too.
    supervisorArguments({ ...limits, processCap: null }),
  ].flat();
}
