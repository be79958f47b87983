import type { Task } from '#shared/suite';
import type { Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { scoreAgent } from './agent/score-agent.ts';
import { scoreCode } from './score-code.ts';
import { scoreRewards } from './score-rewards.ts';
import { scoreToolCalls } from './score-tool-calls.ts';
import { findStandIn } from './stand-in.ts';
import { verdictOf } from './verdicts.ts';

/** A verdict comes from the task and the trace alone, so any trial can be scored again without a model or a sandbox. */
export function scoreTrial(task: Task, trace: Trace): Verdict {
  if (task.kind === 'agent') return scoreAgent(task, trace);
  // For an agent this is one of its gates.
  const standIn = findStandIn(trace);
  if (standIn) return verdictOf('harness-fault', standIn.summary, standIn.step);
  if (task.kind === 'tool-call') return scoreToolCalls(task, trace);
  return task.kind === 'code' ? scoreCode(task, trace) : scoreRewards(trace);
}
