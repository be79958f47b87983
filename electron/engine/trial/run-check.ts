import { shorten } from '#shared/format';
import type { CheckRun } from '#shared/trace';
import type { RunResult, Workspace } from './sandbox/types.ts';

const KEPT_ERROR_LENGTH = 4000;
const NOT_FOUND = 127;

interface Check {
  command: string | string[];
  stdin?: string;
  seconds: number;
  signal: AbortSignal | undefined;
}

/** Runs one check and keeps what scoring needs of it. */
export async function runCheck(
  workspace: Workspace,
  { command, stdin = '', seconds, signal }: Check,
): Promise<CheckRun> {
  const run = await workspace.run({ command, stdin, timeoutMs: seconds * 1000, signal });
  return checkRunOf(command, stdin, run);
}

export function checkRunOf(command: string | string[], stdin: string, run: RunResult): CheckRun {
  const { exitCode, stdout, limit, wallMs, cpuMs, peakMemoryMiB } = run;
  const isShell = typeof command === 'string';
  return {
    command: isShell ? command : command.join(' '),
    stdin,
    exitCode,
    stdout,
    stderr: run.stderr.length > KEPT_ERROR_LENGTH ? `…${run.stderr.slice(-KEPT_ERROR_LENGTH)}` : run.stderr,
    limit,
    missingProgram: run.missingProgram ?? (isShell && exitCode === NOT_FOUND ? missingFrom(command, run.stderr) : null),
    wallMs,
    cpuMs,
    peakMemoryMiB,
  };
}

/** Only a program that the check itself names: one that the model's script lacks is the model's affair. */
function missingFrom(command: string, stderr: string): string | null {
  const named = /(?:^|: )([\w.+-]+): (?:command )?not found$/m.exec(stderr)?.[1];
  return named && command.split(/[\s;&|()]+/).includes(named) ? shorten(named, 100) : null;
}
