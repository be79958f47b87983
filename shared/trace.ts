import { z } from 'zod';
import { faultSchema } from './causes.ts';
import { isJsonObject, type JsonObject, jsonObjectSchema, tryParseJson } from './json.ts';

const wireCallSchema = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

/** A chat message exactly as it is sent. */
const messageSchema = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.string(),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(wireCallSchema).optional(),
  tool_call_id: z.string().optional(),
});

export const toolDefinitionsSchema = z.array(
  z.object({
    type: z.literal('function'),
    function: z.object({ name: z.string(), description: z.string(), parameters: jsonObjectSchema }),
  }),
);

const toolCallSchema = z.object({ id: z.string(), name: z.string(), arguments: z.string() });

const replySchema = z.object({
  text: z.string(),
  reasoning: z.string(),
  calls: z.array(toolCallSchema),
  finishReason: z.string().nullable(),
  model: z.string().nullable(),
  /** Null stands for "not reported". */
  tokens: z.object({ prompt: z.number().nullable(), cached: z.number().nullable(), output: z.number().nullable() }),
  firstTokenMs: z.number().nullable(),
  totalMs: z.number(),
  promptMs: z.number().nullable(),
  decodeMs: z.number().nullable(),
  /** Departures from the protocol that were the server's doing and cost the model nothing. */
  quirks: z.array(z.string()),
});

const changeSchema = z.object({
  table: z.string(),
  /** The row's place in its table at the moment of the change. */
  index: z.int(),
  before: jsonObjectSchema.nullable(),
  after: jsonObjectSchema.nullable(),
});

const toolResultSchema = z.object({
  callId: z.string(),
  content: z.string(),
  isError: z.boolean(),
  changes: z.array(changeSchema),
});

const stepSchema = z.object({
  startedAt: z.number(),
  /** The messages that this step's request has beyond the previous one's. */
  added: z.array(messageSchema),
  /** Whatever arrived, even where a fault cut it short. */
  reply: replySchema,
  response: z.object({ status: z.number().nullable(), body: z.string() }),
  fault: faultSchema.nullable(),
  /** Transport faults that came before this reply. */
  retries: z.array(faultSchema),
  /** The most requests in flight while this one ran, itself included. */
  concurrency: z.int(),
  results: z.array(toolResultSchema),
});

const endingSchema = z.union([z.enum(['answered', 'calls-made']), faultSchema]);

export const traceSchema = z.object({
  /** Every request field but `messages` and `tools`. */
  settings: jsonObjectSchema,
  tools: toolDefinitionsSchema,
  steps: z.array(stepSchema),
  ending: endingSchema,
});

export type Message = z.infer<typeof messageSchema>;
export type ToolDefinitions = z.infer<typeof toolDefinitionsSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Change = z.infer<typeof changeSchema>;
export type ToolResult = z.infer<typeof toolResultSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Ending = z.infer<typeof endingSchema>;
export type Trace = z.infer<typeof traceSchema>;

export interface ChatRequest {
  settings: JsonObject;
  tools: ToolDefinitions;
  messages: Message[];
}

/** The request that step `index` sent. */
export function requestAt(trace: Trace, index: number): ChatRequest {
  const messages = trace.steps.slice(0, index + 1).flatMap((step) => step.added);
  return { settings: trace.settings, tools: trace.tools, messages };
}

/** The body of `POST /v1/chat/completions`. Some servers refuse an empty tool list. */
export function requestBody({ settings, tools, messages }: ChatRequest): JsonObject {
  return { ...settings, messages, ...(tools.length > 0 && { tools }) };
}

/** Null where the call is malformed. Servers send no text at all for a call without arguments. */
export function argumentsOf(call: ToolCall): JsonObject | null {
  const parsed = call.arguments.trim() === '' ? {} : tryParseJson(call.arguments);
  return call.name !== '' && isJsonObject(parsed) ? parsed : null;
}

export function emptyReply(): Reply {
  return {
    text: '',
    reasoning: '',
    calls: [],
    finishReason: null,
    model: null,
    tokens: { prompt: null, cached: null, output: null },
    firstTokenMs: null,
    totalMs: 0,
    promptMs: null,
    decodeMs: null,
    quirks: [],
  };
}
