import { z } from 'zod';
import type { Cause, Fault } from '#shared/causes';
import { shorten } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { lenient } from './wire.ts';

const detailSchema = z.object({
  message: lenient(z.string()),
  detail: lenient(z.string()),
  type: lenient(z.string()),
  code: lenient(z.union([z.string(), z.number()])),
});
const errorSchema = detailSchema.extend({ error: lenient(z.union([z.string(), detailSchema])) });

// By message rather than status, since a 500 may be the model's fault, ours or the server's. The first match wins,
// and the model's come first because those messages quote its output, which could say anything.
const RULES: [RegExp, Cause][] = [
  [
    /Failed to parse input at pos|does not match the expected [\w-]+ format|^Invalid diff|error parsing tool call|tool_use_failed/i,
    'malformed-call',
  ],
  [/Jinja Exception|TemplateError|roles must alternate|system role not supported/i, 'template-rejected'],
  [/does not support tools|requires --jinja|--enable-auto-tool-choice/i, 'tools-dropped'],
  [/^Context size has been exceeded/i, 'cache-full'],
  [
    /exceed_context_size|context_length_exceeded|exceeds? (the )?(available |model's )?context|`max_new_tokens` must be <=|maximum (context|model) length|context the overflows|context (length|window) (is )?exceeded|(prompt|input) (is )?too long|(longer|greater) than the (model's )?context/i,
    'context-exceeded',
  ],
  [/out of memory|cudaMalloc failed|failed to allocate/i, 'out-of-memory'],
  [/insufficient_quota/, 'key-refused'],
  [/^Loading model/i, 'server-busy'],
  [/Failed to parse tool call arguments as JSON|JSON schema conversion failed/i, 'request-rejected'],
  [/Unable to generate parser for this template/i, 'template-rejected'],
];

/** Says whose fault an error reply is. `status` is 200 for an error inside a stream. */
export function classifyError(status: number, body: string): Fault {
  const outer = errorSchema.safeParse(tryParseJson(body)).data;
  const detail = typeof outer?.error === 'string' ? { message: outer.error } : (outer?.error ?? outer);
  const { message, detail: alternative, type, code } = detailSchema.parse(detail ?? {});
  const text = (message ?? alternative ?? body).trim();
  const cause =
    RULES.find(([pattern]) => pattern.test(`${text} ${type} ${code}`))?.[1] ??
    causeOfStatus(status === 200 && typeof code === 'number' ? code : status, text);
  const gist = cause === 'template-rejected' ? (text.split('Jinja Exception: ').at(-1) ?? text) : text;
  return {
    cause,
    message: `${status === 200 ? 'The stream reported' : `HTTP ${status}`}: ${shorten(gist, 600) || 'an empty reply'}`,
  };
}

function causeOfStatus(status: number, text: string): Cause {
  if (status === 401 || status === 403) return 'key-refused';
  if (status === 429) return 'server-busy';
  // llama-swap can answer an empty 400 just after a swap.
  const isRefusal = status >= 300 && status < 500 && status !== 408 && !(status === 400 && text === '');
  return isRefusal ? 'request-rejected' : 'server-error';
}
