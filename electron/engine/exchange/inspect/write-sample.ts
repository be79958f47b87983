import type { JsonObject } from '#shared/json';
import { writtenKeysOf } from '#shared/suite';
import { argumentsOf, type Message, type Reply, type Step } from '#shared/trace';
import type { Trial } from '#shared/trial';

export const SCORER = 'bakeoff';

const STOP_REASONS = new Map(Object.entries({ stop: 'stop', length: 'max_tokens', tool_calls: 'tool_calls' }));

/** A trial as an Inspect sample, and the row for it in the log's list. */
export function sampleOf(trial: Trial, group: string | null): { sample: JsonObject; summary: JsonObject } {
  const { trace, task, outcome, cause, tag, contestant: model } = trial;
  const steps = trace?.steps ?? [];
  const { messages, replyAt } = conversationOf(steps);
  const said = steps.at(-1)?.reply;
  const answer = said?.text || said?.calls.map((call) => `${call.name} ${call.arguments}`).join('\n');
  const score = { value: outcome === 'pass' ? 'C' : 'I', answer, explanation: trial.summary || undefined };
  const error = outcome === 'unmeasured' ? trial.summary || cause || 'Unmeasured' : undefined;
  const tokens = { prompt: trial.promptTokens, cached: trial.cachedTokens, output: trial.outputTokens };
  const common = {
    id: trial.case,
    epoch: trial.run,
    input: task?.prompt ?? steps[0]?.added.at(-1)?.content ?? '',
    target: task ? writtenKeysOf(task).map((key) => JSON.stringify(key)) : '',
    metadata: { bakeoff: { cause, group, tag, gates: trial.gates } },
    scores: error ? {} : { [SCORER]: score },
    model_usage: trial.outputTokens === null ? {} : { [model]: usageOf(tokens) },
    total_time: trial.totalMs === null ? undefined : trial.totalMs / 1000,
    working_time: trial.totalMs === null ? undefined : trial.totalMs / 1000,
  };

  const tools = (trace?.tools ?? []).map((tool) => tool.function);
  const outputOf = ({ reply }: Step, index: number): JsonObject => ({
    model: reply.model ?? model,
    choices: [
      { message: messages[replyAt[index] ?? -1], stop_reason: STOP_REASONS.get(reply.finishReason ?? '') ?? 'unknown' },
    ].filter(({ message }) => message),
    usage: reply.tokens.output === null ? undefined : usageOf(reply.tokens),
    time: reply.totalMs / 1000,
  });
  const events = steps.flatMap((step, index) => {
    const times = { timestamp: new Date(step.startedAt).toISOString(), working_start: 0 };
    const { temperature, top_p, top_k, max_tokens, seed } = trace?.settings ?? {};
    const asked = {
      ...times,
      event: 'model',
      model,
      input: [],
      input_refs: [[0, replyAt[index] ?? messages.length]],
      tools,
      tool_choice: trace?.settings.tool_choice === 'required' ? 'any' : 'auto',
      config: { temperature, top_p, top_k, max_tokens, seed },
      output: outputOf(step, index),
      error: error && step.fault?.message,
    };
    const ran = step.results.map(({ callId, content }) => {
      const call = step.reply.calls.find(({ id }) => id === callId);
      const values = (call && argumentsOf(call)) ?? {};
      return { ...times, event: 'tool', id: callId, function: call?.name ?? '', arguments: values, result: content };
    });
    return [asked, ...ran];
  });
  const last = steps.at(-1);
  return {
    summary: { ...common, error, completed: true },
    sample: {
      ...common,
      messages,
      output: last ? outputOf(last, steps.length - 1) : { model, choices: [] },
      events,
      events_data: { messages, calls: [] },
      store: {},
      attachments: {},
      error: error && { message: error, traceback: error, traceback_ansi: error },
    },
  };
}

/** All that was sent and then the last reply, with the place of each step's reply. A request that failed has none. */
function conversationOf(steps: readonly Step[]): { messages: JsonObject[]; replyAt: (number | undefined)[] } {
  const messages: JsonObject[] = [];
  const add = (message: JsonObject): number => messages.push({ id: `m${messages.length}`, ...message }) - 1;
  const replyAt = steps.map(({ added, reply, results, fault }, index) => {
    // A later request starts with the reply and results before it, which are already here.
    for (const message of added)
      if (index === 0 || !['assistant', 'tool'].includes(message.role)) add(givenMessage(message));
    if (fault && !reply.text && !reply.reasoning && reply.calls.length === 0) return undefined;
    const at = add(replyMessage(reply));
    for (const { callId, content, isError } of results) {
      const name = reply.calls.find(({ id }) => id === callId)?.name;
      const outcome = isError ? { content: '', error: { type: 'unknown', message: content } } : { content };
      add({ role: 'tool', tool_call_id: callId, function: name, ...outcome });
    }
    return at;
  });
  return { messages, replyAt };
}

function givenMessage({ role, content, tool_call_id, tool_calls = [] }: Message): JsonObject {
  const calls = tool_calls.map((call) => ({ id: call.id, ...call.function }));
  const own =
    role === 'assistant' ? replyMessage({ text: content, reasoning: '', calls }) : { role, content, tool_call_id };
  return { ...own, source: 'input' };
}

function replyMessage({ text, reasoning, calls }: Pick<Reply, 'text' | 'reasoning' | 'calls'>): JsonObject {
  const written = calls.map((call) => {
    const values = argumentsOf(call);
    return {
      id: call.id,
      function: call.name,
      arguments: values ?? {},
      parse_error: values ? undefined : call.arguments,
    };
  });
  return {
    role: 'assistant',
    source: 'generate',
    content: reasoning
      ? [
          { type: 'reasoning', reasoning },
          { type: 'text', text },
        ]
      : text,
    tool_calls: written.length > 0 ? written : undefined,
  };
}

function usageOf({ prompt, cached, output }: Reply['tokens']): JsonObject {
  return {
    input_tokens: (prompt ?? 0) - (cached ?? 0),
    input_tokens_cache_read: cached ?? undefined,
    output_tokens: output ?? 0,
    total_tokens: (prompt ?? 0) + (output ?? 0),
  };
}
