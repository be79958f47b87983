import type { CheckRun } from '#shared/trace';
import { missingProgramOf } from './missing-program.ts';
import type { RunResult, Workspace } from './sandbox/types.ts';

const KEPT_ERROR_LENGTH = 4000;

interface Check {
  command: string | string[];
  stdin?: string;
  seconds: number;
  /** Hidden files, which the command may run. */
  scripts?: Record<string, string>;
  signal: AbortSignal | undefined;
}

/** Runs one check and keeps what scoring needs of it. */
export async function runCheck(
  workspace: Workspace,
  { command, stdin = '', seconds, scripts = {}, signal }: Check,
): Promise<CheckRun> {
  const run = await workspace.run({ command, stdin, timeoutMs: seconds * 1000, signal });
  const missing =
    typeof command === 'string' ? missingProgramOf(command, scripts, `${run.stderr}\n${run.stdout}`) : null;
  return checkRunOf(command, stdin, { ...run, missingProgram: run.missingProgram ?? missing });
}

export function checkRunOf(command: string | string[], stdin: string, run: RunResult): CheckRun {
  const { exitCode, stdout, limit, missingProgram, wallMs, cpuMs, peakMemoryMiB } = run;
  return {
    command: typeof command === 'string' ? command : command.join(' '),
    stdin,
    exitCode,
    stdout,
    stderr: run.stderr.length > KEPT_ERROR_LENGTH ? `…${run.stderr.slice(-KEPT_ERROR_LENGTH)}` : run.stderr,
    limit,
    missingProgram,
    wallMs,
    cpuMs,
    peakMemoryMiB,
  };
}
