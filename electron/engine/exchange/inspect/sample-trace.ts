import { z } from 'zod';
import type { Fault } from '#shared/causes';
import { shorten } from '#shared/format';
import { type JsonObject, jsonObjectSchema } from '#shared/json';
import { emptyReply, type Message, type Reply, type Step, type Trace } from '#shared/trace';
import { type LogMessage, type ModelEvent, modelEventSchema, type Sample, timeOf } from './log-schema.ts';
import { partsOf } from './sample-parts.ts';

const toolsSchema = z
  .array(z.object({ name: z.string(), description: z.string().catch(''), parameters: jsonObjectSchema.catch({}) }))
  .catch([]);
const FINISH_REASONS = new Map([
  ['max_tokens', 'length'],
  ['model_length', 'length'],
]);

/** A step for each reply in the sample's messages. Usage, times and tools come from its model events. */
export function traceOf(written: JsonObject, sample: Sample, note: (text: string) => void): Trace {
  const { resolve, modelEvents } = partsOf(written);
  const events = modelEvents.flatMap((event) => modelEventSchema.safeParse(event).data ?? []);
  const answered = events.filter(({ error }) => !error);
  const byMessage = new Map(answered.map((event) => [event.output?.choices?.[0]?.message?.id, event]));
  const { input, error } = sample;
  const opening: LogMessage[] = typeof input === 'string' ? [{ role: 'user', content: input }] : (input ?? []);
  const messages = sample.messages?.length ? sample.messages : opening;
  const lastReply = messages.findLast(isReply);

  const steps: Step[] = [];
  let added: Message[] = [];
  const addStep = (reply: Reply, event: ModelEvent | undefined, fault: Fault | null): void => {
    const body = JSON.stringify(resolve(event?.call?.response)) ?? '';
    const startedAt = timeOf(event?.timestamp ?? sample.started_at) ?? 0;
    steps.push({
      startedAt,
      added,
      reply,
      response: { status: null, body },
      fault,
      retries: [],
      concurrency: 0,
      results: [],
    });
    added = [];
  };
  for (const message of messages) {
    const sent = messageOf(message, (text) => String(resolve(text)), note);
    if (isReply(message)) {
      // Old logs give messages no ids.
      const event = message.id ? byMessage.get(message.id) : answered[steps.length];
      addStep(replyOf(sent, event?.output ?? (message === lastReply ? sample.output : null)), event, null);
    } else if (sent.role === 'tool') {
      const result = { callId: sent.tool_call_id ?? '', content: sent.content, isError: Boolean(message.error) };
      steps.at(-1)?.results.push({ ...result, changes: [] });
    }
    added.push(sent);
  }
  const fault: Fault | null = error ? { cause: 'outside-error', message: shorten(error, 2000) } : null;
  if (messages.at(-1) !== lastReply && (fault || steps.length === 0)) addStep(emptyReply(), events.at(-1), fault);
  if (answered.length > steps.length)
    note("Model calls that are not in a sample's messages, such as a grader's or a sub-agent's, were left out.");

  const [first] = events;
  const tools = toolsSchema.parse(resolve(first?.tools));
  return {
    settings: { ...first?.config, ...(tools.length > 0 && { tool_choice: first?.tool_choice }) },
    tools: tools.map((tool) => ({ type: 'function', function: tool })),
    steps,
    ending: fault ?? (steps.at(-1)?.reply.calls.length ? 'calls-made' : 'answered'),
  };
}

function isReply({ role, source }: LogMessage): boolean {
  return role === 'assistant' && source !== 'input';
}

function messageOf(message: LogMessage, resolve: (text: string) => string, note: (text: string) => void): Message {
  const { role, content, tool_calls: calls, tool_call_id: callId, error } = message;
  const [said, thought]: [string[], string[]] = [[], []];
  for (const part of Array.isArray(content) ? content : [{ type: 'text', text: content }]) {
    if (part.type === 'text') said.push(resolve(part.text ?? ''));
    else if (part.type === 'reasoning') thought.push(resolve((part.redacted ? part.summary : part.reasoning) ?? ''));
    else {
      said.push(`[${part.type}]`);
      note('Images and other parts that are not text were left out, and their places marked.');
    }
  }
  return {
    role,
    content: [...said, error].filter(Boolean).join('\n'),
    reasoning_content: thought.join('\n') || undefined,
    tool_call_id: callId ?? undefined,
    tool_calls: calls?.map((call) => ({
      id: call.id ?? '',
      type: 'function',
      // Inspect keeps no arguments that it could not parse, but its error quotes them.
      function: { name: call.function, arguments: call.parse_error ?? JSON.stringify(call.arguments ?? {}) },
    })),
  };
}

function replyOf(
  { content, reasoning_content = '', tool_calls = [] }: Message,
  output: Sample['output'] | null,
): Reply {
  const { usage, time, model = null, choices } = output ?? {};
  const reason = choices?.[0]?.stop_reason ?? null;
  const cached = usage?.input_tokens_cache_read ?? null;
  const fresh = usage?.input_tokens ?? null;
  return {
    ...emptyReply(),
    text: content,
    reasoning: reasoning_content,
    calls: tool_calls.map((call) => ({ id: call.id, ...call.function })),
    finishReason: FINISH_REASONS.get(reason ?? '') ?? reason,
    model,
    tokens: {
      // Inspect's input tokens leave out the cached ones.
      prompt: fresh === null ? null : fresh + (cached ?? 0) + (usage?.input_tokens_cache_write ?? 0),
      cached,
      output: usage?.output_tokens ?? null,
    },
    totalMs: 1000 * (time ?? 0),
  };
}
