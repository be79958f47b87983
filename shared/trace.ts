import { z } from 'zod';
import { attempt } from './attempt.ts';
import { faultSchema } from './causes.ts';
import { isJsonObject, type JsonObject, jsonObjectSchema, parseKeepingLongIntegers } from './json.ts';

/** What an outside agent really sent, where the fields beside this can only summarise it. */
const sent = jsonObjectSchema.optional();

const wireCallSchema = z.object({
  id: z.string(),
  type: z.literal('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

/** A chat message exactly as it is sent. */
export const messageSchema = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.string(),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(wireCallSchema).optional(),
  tool_call_id: z.string().optional(),
  sent,
});

export const toolDefinitionsSchema = z.array(
  z.object({
    type: z.literal('function'),
    function: z.object({ name: z.string(), description: z.string(), parameters: jsonObjectSchema }),
    sent,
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

const usageSchema = z.object({
  wallMs: z.number(),
  cpuMs: z.number().nullable(),
  peakMemoryMiB: z.number().nullable(),
});

const plainResultSchema = z.object({
  callId: z.string(),
  content: z.string(),
  isError: z.boolean(),
  changes: z.array(changeSchema),
  /** Why the call did not run: the user or the case said no, it reached outside the workspace, or a fault was injected. */
  stopped: z.enum(['denied', 'blocked', 'injected']).optional(),
  /** Of a command. */
  usage: usageSchema.optional(),
});

const plainStepSchema = z.object({
  startedAt: z.number(),
  /** The messages that this step's request has beyond the previous one's. */
  added: z.array(messageSchema),
  /** Where an outside agent rewrote its history: `added` follows this many messages of that step's request instead. */
  follows: z.object({ step: z.int(), messages: z.int() }).optional(),
  /** The tools from this step on, where an outside agent changed them. */
  tools: toolDefinitionsSchema.optional(),
  /** Whatever arrived, even where a fault cut it short. */
  reply: replySchema,
  response: z.object({ status: z.number().nullable(), body: z.string() }),
  fault: faultSchema.nullable(),
  /** Transport faults that came before this reply. */
  retries: z.array(faultSchema),
  /** The most requests in flight while this one ran, itself included. 0 where an imported trace does not say. */
  concurrency: z.int(),
  results: z.array(plainResultSchema),
  /** The case put this reply in the model's mouth, to see how it recovers. */
  isInjected: z.boolean().optional(),
  /** What the harness did for the model at this step. */
  aids: z.array(z.string()).optional(),
  /** Request fields that differ from the trace's for this step alone. */
  settings: jsonObjectSchema.optional(),
  /** Tool results before this place in the messages were dropped from the request. */
  trimmedBefore: z.int().optional(),
  /** A reply that the harness threw away before asking again. It counts as a cost, and in no other way. */
  discarded: replySchema.optional(),
});

const toolResultSchema = plainResultSchema.extend({
  /** What a sub-agent did. Its changes are also this result's own. */
  subSteps: z.array(plainStepSchema).optional(),
});

const stepSchema = plainStepSchema.extend({ results: z.array(toolResultSchema) });

const endingSchema = z.union([z.enum(['answered', 'calls-made', 'interrupted']), faultSchema]);

/** A command that was run after the model had finished, to judge its work. */
const checkRunSchema = usageSchema.extend({
  command: z.string(),
  stdin: z.string(),
  exitCode: z.number().nullable(),
  stdout: z.string(),
  stderr: z.string(),
  /** The sandbox limit that stopped it. */
  limit: z.string().nullable(),
  missingProgram: z.string().nullable(),
  /** What Harbor's verifier gave, in place of an exit status. */
  rewards: z.record(z.string(), z.number()).optional(),
});

export const traceSchema = z.object({
  /** Every request field but `messages` and `tools`. */
  settings: jsonObjectSchema,
  tools: toolDefinitionsSchema,
  steps: z.array(stepSchema),
  ending: endingSchema,
  checks: z.array(checkRunSchema).optional(),
  /** What background commands changed after the last call, and judged files that only the setup wrote. */
  lateChanges: z.array(changeSchema).optional(),
  /** The run of the contestant's own command, where that was the harness. */
  agent: checkRunSchema.optional(),
  /** The model's name in the first reply that this server gave. */
  expectedModel: z.string().optional(),
});

export type Message = z.infer<typeof messageSchema>;
export type ToolDefinitions = z.infer<typeof toolDefinitionsSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Reply = z.infer<typeof replySchema>;
export type Change = z.infer<typeof changeSchema>;
export type ToolResult = z.infer<typeof toolResultSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Ending = z.infer<typeof endingSchema>;
export type CheckRun = z.infer<typeof checkRunSchema>;
export type Trace = z.infer<typeof traceSchema>;

export interface ChatRequest {
  settings: JsonObject;
  tools: ToolDefinitions;
  messages: Message[];
}

/** Every request of a trial, a sub-agent's among them, each with the index of the step that it belongs to. */
export function everyStep({ steps }: Pick<Trace, 'steps'>): { step: Step; index: number }[] {
  return steps.flatMap((own, index) =>
    [own, ...own.results.flatMap(({ subSteps = [] }) => subSteps)].map((step) => ({ step, index })),
  );
}

/** The request that step `index` sent. */
export function requestAt(trace: Trace, index: number): ChatRequest {
  const request = { settings: trace.settings, tools: toolsAt(trace, index), messages: messagesAt(trace, index) };
  return amended(request, trace.steps[index] ?? {});
}

export function toolsAt({ steps, tools }: Trace, index: number): ToolDefinitions {
  return steps.findLast((step, at) => at <= index && step.tools)?.tools ?? tools;
}

/**
 * The step whose reply is the model's last word on the task. After it an outside agent may still have the model
 * write a title or a summary, which shows as a new conversation without the tools.
 */
export function closingStep(trace: Pick<Trace, 'steps' | 'tools'>): number {
  let [closing, tools, hadTools] = [-1, trace.tools, false];
  for (const [index, step] of trace.steps.entries()) {
    tools = step.tools ?? tools;
    hadTools ||= tools.length > 0;
    const isAside = hadTools && tools.length === 0 && step.follows !== undefined && step.follows.messages <= 1;
    if (!isAside) closing = index;
  }
  return closing;
}

function messagesAt({ steps }: Trace, index: number): Message[] {
  const chain: Step[] = [];
  let at = Math.min(index, steps.length - 1);
  for (let step = steps[at]; step; step = steps[at]) {
    chain.push(step);
    at = Math.min(step.follows?.step ?? at, at - 1);
  }
  const messages: Message[] = [];
  for (const { follows, added } of chain.toReversed()) {
    messages.splice(follows?.messages ?? messages.length);
    for (const message of added) messages.push(message);
  }
  return messages;
}

/** A request with one step's departures applied. */
export function amended(
  request: ChatRequest,
  { settings, trimmedBefore = 0 }: Pick<Step, 'settings' | 'trimmedBefore'>,
): ChatRequest {
  const messages = request.messages.map((message, index) =>
    message.role === 'tool' && index < trimmedBefore
      ? { ...message, content: '[This old result was dropped to save room.]' }
      : message,
  );
  return { ...request, settings: { ...request.settings, ...settings }, messages };
}

/** The body of `POST /v1/chat/completions`. Some servers refuse an empty tool list. */
export function requestBody({ settings, tools, messages }: ChatRequest): JsonObject {
  const asSent = (item: { sent?: JsonObject }): JsonObject => item.sent ?? item;
  return { ...settings, messages: messages.map(asSent), ...(tools.length > 0 && { tools: tools.map(asSent) }) };
}

/** Null where the call is malformed. Servers send no text at all for a call without arguments. */
export function argumentsOf(call: ToolCall): JsonObject | null {
  const parsed = call.arguments.trim() === '' ? {} : attempt(() => parseKeepingLongIntegers(call.arguments));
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
