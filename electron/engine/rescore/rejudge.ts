import type { StaleReason } from '#shared/rescore';
import type { Task } from '#shared/suite';
import type { CodeTask } from '#shared/suite/code';
import { keysOf, type ToolCallTask } from '#shared/suite/tool-call';
import type { CheckRun, Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { OperationError } from '../errors.ts';
import { compareCalls, isLookup, madeCalls } from '../scoring/compare-calls.ts';
import { scoreTrial } from '../scoring/score-trial.ts';
import { codeWorld } from '../trial/code-world.ts';
import { extractProgram } from '../trial/extract-program.ts';
import { toolCallWorld } from '../trial/tool-call-world.ts';

/** `checks` are runs that had to be made now. */
export type Judgement = { verdict: Verdict; checks?: CheckRun[] } | { stale: StaleReason };

/** The verdict that a trace would have had under `task`, whose world is the one that it was recorded in. */
export async function rejudge(task: Task, trace: Trace, signal?: AbortSignal): Promise<Judgement> {
  if (task.kind === 'tool-call') return rejudgeCalls(task, trace);
  if (task.kind === 'code') return rejudgeCode(task, trace, signal);
  if (task.kind === 'harbor') return { verdict: scoreTrial(task, trace) };
  const wasInspected = trace.checks !== undefined;
  const lacksRun = task.expect.commands.some(({ run }) => !trace.checks?.some(({ command }) => command === run));
  return wasInspected && lacksRun ? { stale: 'check-not-run' } : { verdict: scoreTrial(task, trace) };
}

/** The keys decide when a tool-call trial stops, so a new key may have stopped it sooner, or later. */
function rejudgeCalls(task: ToolCallTask, trace: Trace): Judgement {
  const world = toolCallWorld(task);
  for (let count = 1; count < trace.steps.length; count++) {
    const steps = trace.steps.slice(0, count);
    const ending = world.next(steps);
    if (ending === 'calls-made') return { verdict: scoreTrial(task, { ...trace, steps, ending }) };
  }
  const verdict = scoreTrial(task, trace);
  const wouldGoOn =
    verdict.outcome === 'fail' && trace.ending === 'calls-made' && Array.isArray(world.next(trace.steps));
  return wouldGoOn && couldStillPass(task, trace) ? { stale: 'ended-early' } : { verdict };
}

function couldStillPass(task: ToolCallTask, trace: Trace): boolean {
  const made = madeCalls(task, trace.steps);
  return keysOf(task).some((key) => {
    const { unexpected, mismatched } = compareCalls(task, key.calls, made);
    return unexpected.length === 0 && mismatched.every((pair) => isLookup(task, pair.made.name));
  });
}

async function rejudgeCode(task: CodeTask, trace: Trace, signal: AbortSignal | undefined): Promise<Judgement> {
  const recorded = new Map(trace.checks?.map((run) => [run.stdin, run]));
  const unrun = task.checks.filter(({ stdin }) => !recorded.has(stdin));
  const wasCutShort = task.checks.some(
    ({ stdin }) => recorded.get(stdin)?.limit ?? recorded.get(stdin)?.missingProgram,
  );
  const hasProgram = trace.ending === 'answered' && extractProgram(trace.steps.at(-1)?.reply.text ?? '') !== null;
  if (unrun.length === 0 || wasCutShort || !hasProgram) return { verdict: scoreTrial(task, trace) };

  const sandbox = await (await import('../trial/sandbox/find-sandbox.ts')).findSandbox();
  if ('missing' in sandbox) {
    throw new OperationError(`The new checks of "${task.id}" need a sandbox. ${sandbox.missing} ${sandbox.fix}`);
  }
  const { checks = [] } = (await codeWorld({ ...task, checks: unrun }, sandbox, signal).inspect?.(trace)) ?? {};
  return { verdict: scoreTrial(task, { ...trace, checks: [...recorded.values(), ...checks] }), checks };
}
