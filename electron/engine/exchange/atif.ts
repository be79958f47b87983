import type { JsonObject } from '#shared/json';
import { argumentsOf, type Message, type Step, type ToolCall, type ToolResult } from '#shared/trace';
import { costsOf, type Trial } from '#shared/trial';
import manifest from '../../../package.json' with { type: 'json' };

const SCHEMA_VERSION = 'ATIF-v1.7';

/** A trial in the Agent Trajectory Interchange Format. Its readers refuse unknown keys, so what is ours goes in `extra`. */
export function atifOf(trial: Trial): string {
  const { trace, bakeoff, contestant, suite, domain, run, outcome, cause, summary, gates, tag } = trial;
  const model = trace?.steps.find(({ reply }) => reply.model)?.reply.model ?? contestant;
  const agent = { name: 'bakeoff', version: manifest.version, model_name: model };
  const session = `bakeoff-${bakeoff}-${trial.id}`;
  const helpers: JsonObject[] = [];
  const delegate = (subSteps: Step[]): string => {
    const id = `${session}-sub-${helpers.length + 1}`;
    helpers.push({ schema_version: SCHEMA_VERSION, trajectory_id: id, agent, steps: stepsOf(subSteps, delegate) });
    return id;
  };
  const steps = stepsOf(trace?.steps ?? [], delegate);
  const costs = costsOf(trace);
  const trajectory = {
    schema_version: SCHEMA_VERSION,
    session_id: session,
    agent: { ...agent, tool_definitions: unlessEmpty(trace?.tools), extra: { contestant, settings: trace?.settings } },
    steps,
    subagent_trajectories: unlessEmpty(helpers),
    final_metrics: {
      total_prompt_tokens: whole(costs.promptTokens),
      total_completion_tokens: whole(costs.outputTokens),
      total_cached_tokens: whole(costs.cachedTokens),
      total_steps: steps.length,
    },
    extra: {
      suite,
      domain,
      case: trial.case,
      run,
      outcome,
      cause,
      summary,
      gates,
      tag,
      ending: trace?.ending,
      checks: trace?.checks,
    },
  };
  // A reply cut inside an emoji leaves half a character, which Python's readers refuse.
  const wellFormed = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? value.toWellFormed() : value;
  return `${JSON.stringify(trajectory, wellFormed, 2)}\n`;
}

type Delegate = (subSteps: Step[]) => string;

function stepsOf(steps: readonly Step[], delegate: Delegate): JsonObject[] {
  const written = steps.flatMap((step, index) => [
    ...step.added.flatMap((message) => contextStep(message, index === 0 || step.follows !== undefined)),
    agentStep(step, delegate),
  ]);
  // The format wants at least one step.
  if (written.length === 0) written.push({ source: 'system', message: 'This trial has no recorded steps.' });
  return written.map((step, index) => ({ step_id: index + 1, ...step }));
}

/** Except where a conversation opens, the model's turns and their results repeat the step before. */
function contextStep({ role, content }: Message, isOpening: boolean): JsonObject[] {
  if (role === 'system' || role === 'user') return [{ source: role, message: content }];
  if (!isOpening) return [];
  return [{ source: role === 'assistant' ? 'agent' : 'system', message: content, is_copied_context: true }];
}

function agentStep(step: Step, delegate: Delegate): JsonObject {
  const { reply, results, startedAt, isInjected, fault, retries, aids } = step;
  const { prompt, output, cached } = reply.tokens;
  const inference = {
    reasoning_content: reply.reasoning || undefined,
    metrics: { prompt_tokens: whole(prompt), completion_tokens: whole(output), cached_tokens: whole(cached) },
  };
  const ids = new Set(reply.calls.map(({ id }) => id));
  const resultOf = ({ callId, content, isError, stopped, subSteps }: ToolResult): JsonObject => ({
    source_call_id: ids.has(callId) ? callId : undefined,
    content,
    subagent_trajectory_ref: subSteps && [{ trajectory_id: delegate(subSteps) }],
    extra: isError || stopped ? { is_error: isError, stopped } : undefined,
  });
  return {
    source: 'agent',
    timestamp: startedAt > 0 ? new Date(startedAt).toISOString() : undefined,
    model_name: reply.model ?? undefined,
    message: reply.text,
    tool_calls: unlessEmpty(reply.calls.map(callOf)),
    observation: results.length > 0 ? { results: results.map(resultOf) } : undefined,
    ...(isInjected ? { llm_call_count: 0 } : inference),
    extra: { finish_reason: reply.finishReason, fault: fault ?? undefined, retries: unlessEmpty(retries), aids },
  };
}

function callOf(call: ToolCall): JsonObject {
  const parsed = argumentsOf(call);
  return {
    tool_call_id: call.id,
    function_name: call.name,
    arguments: parsed ?? {},
    extra: parsed ? undefined : { malformed_arguments: call.arguments },
  };
}

function unlessEmpty<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined;
}

function whole(count: number | null): number | undefined {
  return count === null ? undefined : Math.round(count);
}
