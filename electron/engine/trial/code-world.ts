import type { CodeTask } from '#shared/suite/code';
import type { CheckRun } from '#shared/trace';
import { extractProgram } from './extract-program.ts';
import { openingOf, type Prompt, type World } from './loop.ts';
import { runCheck } from './run-check.ts';
import type { Sandbox } from './sandbox/types.ts';

const CHECK_SECONDS = 10;
const SYSTEM =
  'Reply with one complete Python 3 program in a single code block. It may use only the standard library. ' +
  'It reads from standard input, without printing a prompt, and prints only the answer.';

export function codePrompt(task: CodeTask): Prompt {
  return { opening: openingOf(task, SYSTEM), tools: [] };
}

/** One reply, whose program then runs once for each check, in a fresh workspace each time. */
export function codeWorld(task: CodeTask, sandbox: Sandbox, signal: AbortSignal | undefined): World {
  return {
    ...codePrompt(task),
    run: ({ id }) => ({ callId: id, content: 'There are no tools.', isError: true, changes: [] }),
    next: () => 'answered',
    async inspect({ steps, ending }) {
      const program = ending === 'answered' ? extractProgram(steps.at(-1)?.reply.text ?? '') : null;
      const checks: CheckRun[] = [];
      for (const { stdin } of program === null ? [] : task.checks) {
        const workspace = await sandbox.open({ files: { 'main.py': program ?? '' }, mounts: task.mounts });
        const run = runCheck(workspace, { command: ['python3', 'main.py'], stdin, seconds: CHECK_SECONDS, signal });
        checks.push(await run.finally(() => workspace.close()));
        // The trial is lost either way, and a program that hangs would hang on every check.
        if (checks.at(-1)?.limit || checks.at(-1)?.missingProgram) break;
      }
      return { checks };
    },
  };
}
