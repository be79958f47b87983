import type { AgentTask } from '#shared/suite/agent';
import type { CheckRun, Trace } from '#shared/trace';
import { runCheck } from '../run-check.ts';
import { type Workspace, WorkspaceFileError } from '../sandbox/types.ts';
import type { FileLedger } from './file-ledger.ts';

/** The hidden files arrive only now, when the model has had its last turn. */
export async function inspectWork(
  task: AgentTask,
  workspace: Workspace,
  ledger: FileLedger,
  signal?: AbortSignal,
): Promise<Pick<Trace, 'checks' | 'lateChanges'>> {
  // Nothing that the model started may still be running when the hidden files arrive.
  await workspace.run({ command: 'kill -KILL -1', timeoutMs: 10_000 });
  const lateChanges = [...(await ledger.changes()), ...ledger.leftAsPrepared()];
  const obstructed = await Promise.all(
    Object.entries(task.hidden).map(([path, content]) => workspace.writeFile(path, content)),
  ).then(
    () => null,
    (error: unknown) => (error instanceof WorkspaceFileError ? error.message : Promise.reject(error)),
  );
  const checks: CheckRun[] = [];
  for (const { run: command, seconds } of task.expect.commands) {
    // Whatever the model put in a hidden file's place must not run as the test.
    const run = await runCheck(workspace, {
      command: obstructed ? 'exit 1' : command,
      seconds,
      scripts: task.hidden,
      signal,
    });
    checks.push({ ...run, command, stderr: obstructed ?? run.stderr });
  }
  return { checks, lateChanges };
}
