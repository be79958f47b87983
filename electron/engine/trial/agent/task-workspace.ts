import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shorten } from '#shared/format';
import type { AgentTask } from '#shared/suite/agent';
import { InputError, OperationError } from '../../errors.ts';
import { shippedPath } from '../../paths.ts';
import { SANDBOX_PATH } from '../sandbox/commands.ts';
import type { Sandbox, Workspace, WorkspaceOptions } from '../sandbox/types.ts';
import { FileLedger } from './file-ledger.ts';
import { FixGuard, type PastFix } from './fix-guard.ts';

const SETUP_LIMIT_MS = 5 * 60_000;
const BUILD_CACHES = ['.cache', '.vite', '.vitest', '.tmp'];

const clearedMounts = new WeakMap<PastFix, Set<string>>();

/** A task's workspace as the model finds it, and the ledger of what happens to it from then on. */
export async function openTaskWorkspace(
  task: AgentTask,
  sandbox: Sandbox,
  more: Omit<WorkspaceOptions, 'files'> = {},
): Promise<{ workspace: Workspace; ledger: FileLedger }> {
  const { memory_mib: memoryMiB, processes, disk_mib: diskMiB } = task.resources ?? {};
  const limits = {
    ...more.limits,
    ...(memoryMiB && { memoryMiB }),
    ...(processes && { processes }),
    ...(diskMiB && { diskMiB }),
  };
  const mounts = [...task.mounts, ...(more.mounts ?? [])];
  requireFixOutOfReach(task, mounts);
  // Where Bakeoff is installed under /usr, its suites' hidden tests would come with the system's programs.
  const ownSuites = [shippedPath('tasks')].filter((path) => path.startsWith('/usr/'));
  const covered = [...ownSuites, ...(task.commit ? mounts.flatMap(buildCachesIn) : [])];
  const plain = await sandbox.open({ ...more, files: task.files, mounts, covered, limits });
  const workspace = task.path ? withPath(plain, task.path) : plain;
  try {
    if (task.setup === undefined) return { workspace, ledger: new FileLedger(task, workspace) };
    const { exitCode, output } = await workspace.run({
      command: ['bash', '-es'],
      stdin: task.setup,
      timeoutMs: SETUP_LIMIT_MS,
    });
    if (exitCode !== 0) throw new OperationError(`The case's setup failed: ${shorten(output.trim(), 500)}`);
    return { workspace, ledger: new FileLedger(task, workspace, await workspace.snapshot()) };
  } catch (error) {
    await workspace.close();
    throw error;
  }
}

/** What is installed may have changed since the case was made. Each mount is searched once for a case, not for each trial. */
export function requireFixOutOfReach(task: PastFix, mounts: readonly string[]): void {
  const cleared = clearedMounts.get(task) ?? new Set();
  clearedMounts.set(task, cleared);
  for (const mount of mounts.filter((each) => !cleared.has(each))) {
    const problem = new FixGuard([task]).problemWith(mount);
    if (problem) throw new InputError(problem);
    cleared.add(mount);
  }
}

/** Bundlers and test runners keep the project's compiled code among its packages. */
function buildCachesIn(mount: string): string[] {
  const caches = basename(mount) === 'node_modules' ? BUILD_CACHES.map((name) => join(mount, name)) : [];
  return caches.filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory());
}

function withPath(workspace: Workspace, folders: readonly string[]): Workspace {
  const envOf = (env: Record<string, string> = {}): Record<string, string> => ({
    ...env,
    PATH: [...folders, env.PATH ?? SANDBOX_PATH].join(':'),
  });
  return {
    ...workspace,
    run: (options) => workspace.run({ ...options, env: envOf(options.env) }),
    start: (command) => workspace.start({ ...command, env: envOf(command.env) }),
  };
}
