import { canonicalJson, type JsonObject } from '#shared/json';
import type { AgentTask } from '#shared/suite/agent';
import {
  argumentsOf,
  type Change,
  closingStep,
  type Step,
  type ToolCall,
  type ToolResult,
  type Trace,
} from '#shared/trace';

export interface AgentCall {
  call: ToolCall;
  args: JsonObject;
  result: ToolResult | undefined;
  step: number;
  /** Made by a sub-agent. */
  isDelegated: boolean;
}

/** What an agent trial did, gathered once for the checks and the gates. */
export interface AgentRecord {
  /** In the order in which they were decided on, a sub-agent's included. */
  calls: AgentCall[];
  /** By path. The content is null for a binary or very large file. */
  files: Map<string, string | null>;
  /** Files whose bytes differ at the end, each with the step that first touched it. */
  changed: Map<string, number>;
  /** Empty unless the trial ended at a reply. */
  finalText: string;
  lastStep: number;
}

export function pathOf({ before, after }: Change): string {
  return String((after ?? before)?.path);
}

export function recordOf(task: AgentTask, trace: Trace): AgentRecord {
  const callsIn = ({ reply, results }: Step, step: number, isDelegated = false): AgentCall[] =>
    reply.calls.flatMap((call, index) => {
      const result = results[index];
      return [
        { call, args: argumentsOf(call) ?? {}, result, step, isDelegated },
        ...(result?.subSteps ?? []).flatMap((inner) => callsIn(inner, step, true)),
      ];
    });
  const lastStep = closingStep(trace);
  const edits = [
    ...trace.steps.flatMap(({ results }, step) =>
      results.flatMap(({ changes }) => changes.map((change) => ({ change, step }))),
    ),
    ...(trace.lateChanges ?? []).map((change) => ({ change, step: lastStep })),
  ];
  // An outside agent may well finish by a call of its own.
  const hasFinalText = trace.ending === 'answered' || (trace.agent && trace.ending === 'calls-made');
  const files = new Map<string, string | null>(Object.entries(task.files));
  const origins = new Map<string, { before: string; step: number }>();
  const changed = new Map<string, number>();
  for (const { change, step } of edits) {
    const path = pathOf(change);
    const origin = origins.get(path) ?? { before: canonicalJson(change.before), step };
    origins.set(path, origin);
    if (origin.before === canonicalJson(change.after)) changed.delete(path);
    else changed.set(path, origin.step);
    if (!change.after) files.delete(path);
    else files.set(path, typeof change.after.content === 'string' ? change.after.content : null);
  }
  return {
    calls: trace.steps.flatMap((step, index) => callsIn(step, index)),
    files,
    changed,
    finalText: hasFinalText ? (trace.steps[lastStep]?.reply.text ?? '') : '',
    lastStep,
  };
}
