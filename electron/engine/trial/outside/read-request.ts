import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isJsonObject, type JsonObject } from '#shared/json';
import { type ChatRequest, type Message, messageSchema, type ToolDefinitions } from '#shared/trace';

const item = z.custom<JsonObject>(isJsonObject, 'Expected an object.');

export const agentRequestSchema = z.looseObject({ messages: z.array(item).min(1), tools: z.array(item).nullish() });
export type AgentRequest = z.infer<typeof agentRequestSchema>;

const plainMessageSchema = messageSchema.omit({ sent: true });
const CAPS = ['max_tokens', 'max_completion_tokens', 'n_predict'];

/**
 * The request to send on. The contestant's settings replace the agent's, except that the agent may lower the cap.
 * `own` holds the fields that are the agent's.
 */
export function readRequest(
  { messages, tools, ...fields }: AgentRequest,
  settings: JsonObject,
  cap: number,
): { request: ChatRequest; own: JsonObject } {
  const own = Object.fromEntries(
    Object.entries(fields).filter(([name]) => !(name in settings) && name !== 'n' && !CAPS.includes(name)),
  );
  const asked = Math.min(...CAPS.map((name) => Number(fields[name])).filter((tokens) => tokens >= 1));
  if (asked < cap) own.max_tokens = Math.floor(asked);
  return {
    request: { settings: { ...settings, ...own }, messages: messages.map(messageOf), tools: (tools ?? []).map(toolOf) },
    own,
  };
}

function messageOf(sent: JsonObject): Message {
  const plain = plainMessageSchema.safeParse(sent).data;
  if (plain && sizeOf(plain) === sizeOf(sent)) return plain;
  const { role, tool_calls: calls, tool_call_id: id } = messageSchema.shape;
  return {
    role: role.safeParse(sent.role).data ?? otherRole(sent.role),
    content: textOf(sent.content),
    tool_calls: calls.safeParse(sent.tool_calls).data,
    tool_call_id: id.safeParse(sent.tool_call_id).data,
    sent,
  };
}

/** Parsing only ever drops fields, so an equal count means that nothing was lost. */
function sizeOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, inner) => sum + sizeOf(inner), 1);
}

function otherRole(role: unknown): Message['role'] {
  if (role === 'developer') return 'system';
  return role === 'function' ? 'tool' : 'user';
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  if (!isJsonObject(content)) return '';
  return typeof content.text === 'string' ? content.text : `[${textOf(content.type)}]`;
}

function toolOf(sent: JsonObject): ToolDefinitions[number] {
  const { name, description, parameters } = isJsonObject(sent.function) ? sent.function : sent;
  const plain = {
    type: 'function',
    function: {
      name: textOf(name),
      description: textOf(description),
      parameters: isJsonObject(parameters) ? parameters : {},
    },
  } as const;
  return isDeepStrictEqual(plain, sent) ? plain : { ...plain, sent };
}
