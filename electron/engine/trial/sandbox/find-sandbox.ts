import which from 'which';
import { messageOf, OperationError } from '../../errors.ts';
import type { Backend } from './backend.ts';
import { bubblewrap } from './bubblewrap.ts';
import { container } from './container.ts';
import type { RunResult, Sandbox } from './types.ts';
import { openWorkspace } from './workspace.ts';

/** Why there is no sandbox, and what to install. */
interface NoSandbox {
  missing: string;
  fix: string;
}

const BACKENDS: Record<string, (program: string) => Promise<Backend>> = {
  ...(process.platform === 'linux' && { bwrap: bubblewrap }),
  podman: (program) => container('podman', program),
  docker: (program) => container('docker', program),
};

const FIX =
  process.platform === 'linux'
    ? 'Install bubblewrap 0.8 or later and Python (`sudo apt install bubblewrap python3`), or Podman or Docker. See docs/sandbox.md.'
    : 'Install Docker or Podman, and start it. See docs/sandbox.md.';

let found: Promise<Sandbox | NoSandbox> | undefined;

/** The machine's sandbox, probed once. There is no fallback to the bare host. */
export function findSandbox(): Promise<Sandbox | NoSandbox> {
  found ??= probeSandbox();
  return found;
}

/** Looks afresh for a backend in which Python really runs, and `findSandbox` gives that answer from then on. */
export function probeSandbox(): Promise<Sandbox | NoSandbox> {
  found = firstThatWorks();
  return found;
}

async function firstThatWorks(): Promise<Sandbox | NoSandbox> {
  const failures: string[] = [];
  for (const [name, prepare] of Object.entries(BACKENDS)) {
    const program = await which(name, { nothrow: true });
    if (!program) continue;
    try {
      const sandbox = sandboxOver(await prepare(program));
      const { exitCode, output } = await runOnce(sandbox, ['bash', '-c', 'python -c pass && python3 -c pass']);
      if (exitCode !== 0) throw new OperationError(`It cannot run bash and Python. ${output}`);
      return sandbox;
    } catch (error) {
      failures.push(`${name} does not work. ${messageOf(error)}`);
    }
  }
  return { missing: failures.join(' ') || 'No sandbox is installed.', fix: FIX };
}

function sandboxOver({ description, launch }: Backend): Sandbox {
  const programs = new Map<string, boolean>();
  const sandbox: Sandbox = {
    description,
    open: (options) => openWorkspace(launch, options),
    async hasProgram(name) {
      const has =
        programs.get(name) ?? (await runOnce(sandbox, ['bash', '-c', 'type -P -- "$0"', name])).exitCode === 0;
      programs.set(name, has);
      return has;
    },
  };
  return sandbox;
}

async function runOnce(sandbox: Sandbox, command: string[]): Promise<RunResult> {
  const workspace = await sandbox.open({ files: {} });
  return workspace.run({ command, timeoutMs: 30_000 }).finally(() => workspace.close());
}
