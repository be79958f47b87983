import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Message, ToolDefinitions } from '#shared/trace';

export interface ChatBody extends Record<string, unknown> {
  messages: Message[];
  tools?: ToolDefinitions;
  seed?: number;
}

export interface Asked {
  body: ChatBody;
  headers: IncomingHttpHeaders;
  /** The last user message. */
  prompt: string;
  /** How many replies the model has already given to that message. */
  turn: number;
  /** Preflight asks for a few tokens only. */
  isPreflight: boolean;
  /** Chat requests in flight when it arrived, itself included. */
  inFlight: number;
}

export interface Said {
  text?: string;
  reasoning?: string;
  /** Arguments given as text are sent as they are. */
  calls?: { name: string; arguments?: unknown }[];
  finish?: string;
  model?: string;
  tokens?: { prompt?: number; output?: number; cached?: number };
}

/** Text; a model's reply; a status and a body, sent as JSON unless it is text or bytes; or full control. */
export type Answer = string | Said | { status: number; body?: unknown } | ((response: ServerResponse) => unknown);
export type Script = (asked: Asked) => Answer | Promise<Answer>;

interface Options {
  /** Served at /props. It is read at each request, so a test can change it. */
  props?: object;
  /** Answers /apply-template with this prompt, or with the error. */
  template?: (body: ChatBody) => string | { status: number; body?: unknown };
  models?: string[];
  port?: number;
  /** While true, it takes connections and answers nothing. */
  isFrozen?: () => boolean;
}

const SCRIPTED_MODEL = 'scripted';

/** An OpenAI-style server on loopback that lasts until the test ends. `requests` holds its chat requests. */
export async function scriptedServer(script: Script, options: Options = {}) {
  const requests: Asked[] = [];
  let inFlight = 0;
  const answerTo = (path: string, body: ChatBody, headers: IncomingHttpHeaders, response: ServerResponse) => {
    if (path === '/v1/models') return ok({ data: (options.models ?? [SCRIPTED_MODEL]).map((id) => ({ id })) });
    if (path === '/props' && options.props) return ok(options.props);
    const rendered = path === '/apply-template' ? options.template?.(body) : undefined;
    if (rendered !== undefined) return typeof rendered === 'string' ? ok({ prompt: rendered }) : rendered;
    if (path !== '/v1/chat/completions') return { status: 404 };
    response.once('close', () => inFlight--);
    const at = body.messages.findLastIndex(({ role }) => role === 'user');
    const turn = body.messages.slice(at + 1).filter(({ role }) => role === 'assistant').length;
    const prompt = body.messages[at]?.content ?? '';
    const asked = { body, headers, prompt, turn, isPreflight: body.max_tokens === 16, inFlight: ++inFlight };
    requests.push(asked);
    return script(asked);
  };
  const server = createServer((request, response) => {
    if (options.isFrozen?.()) return;
    void (request.method === 'POST' ? json(request) : Promise.resolve(null))
      .then((body) => answerTo(request.url!.split('?')[0]!, body as ChatBody, request.headers, response))
      .then((answer) => send(response, answer))
      .catch((error: unknown) => response.writeHead(500).end(`The script threw: ${String(error)}`));
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/v1`, port, requests, close };
}

/** What llama-server says of itself at /props. */
export function llamaProps({ context = 16_384, slots = 1, temperature = 0.8, model = 'scripted.gguf' } = {}) {
  return {
    default_generation_settings: { n_ctx: context, params: { temperature, top_k: 40 } },
    total_slots: slots,
    model_path: model,
    build_info: 'b1-scripted',
  };
}

export function errorAnswer(status: number, message: string, type = 'server_error') {
  return { status, body: { error: { code: status, message, type } } };
}

/** Server-sent events. A frame given as text is sent as it is. */
export function sse(...frames: unknown[]) {
  return frames.map((frame) => `data: ${typeof frame === 'string' ? frame : JSON.stringify(frame)}\n\n`).join('');
}

export function deltaFrame(delta: object, finish: string | null = null) {
  return { choices: [{ index: 0, delta, finish_reason: finish }] };
}

const ok = (body: unknown) => ({ status: 200, body });
const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);
const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

function send(response: ServerResponse, answer: Answer) {
  if (typeof answer === 'function') return answer(response);
  if (typeof answer === 'string' || !('status' in answer)) {
    const stream = streamOf(typeof answer === 'string' ? { text: answer } : answer);
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(stream);
  }
  return response.writeHead(answer.status).end(answer.body instanceof Uint8Array ? answer.body : asText(answer.body));
}

function streamOf({ text = '', reasoning = '', calls = [], finish, model = SCRIPTED_MODEL, tokens = {} }: Said) {
  const deltas = [
    { role: 'assistant', content: null },
    ...halves(reasoning).map((piece) => ({ reasoning_content: piece })),
    ...halves(text).map((piece) => ({ content: piece })),
    ...calls
      .flatMap(({ name, arguments: written = {} }, index) => [
        { index, id: `call_${index}`, type: 'function', function: { name, arguments: '' } },
        ...halves(asText(written)).map((piece) => ({ index, function: { arguments: piece } })),
      ])
      .map((piece) => ({ tool_calls: [piece] })),
  ];
  const usage = {
    prompt_tokens: tokens.prompt ?? 100,
    completion_tokens: tokens.output ?? 10,
    prompt_tokens_details: { cached_tokens: tokens.cached },
  };
  const last = deltaFrame({}, finish ?? (calls.length > 0 ? 'tool_calls' : 'stop'));
  const frames = [...deltas.map((delta) => deltaFrame(delta)), last, { choices: [], usage }];
  return sse(...frames.map((frame) => ({ model, ...frame })), '[DONE]');
}
