import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { isJsonObject, type JsonObject } from '#shared/json';
import type { Reply } from '#shared/trace';
import type { Listener, Piece } from '../../serving/listener.ts';
import type { AgentRequest } from './read-request.ts';

/** An error in OpenAI's form: as the reply or, once a stream has begun, as its last frame. */
export function sendError(response: ServerResponse, status: number, code: string, message: string): void {
  const body = JSON.stringify({ error: { message, type: 'invalid_request_error', code } });
  if (response.headersSent) response.end(`data: ${body}\n\n`);
  else response.writeHead(status, { 'content-type': 'application/json' }).end(body);
}

/**
 * Gives one reply to an agent in the form that it asked for. Text and reasoning stream as they arrive. A call is sent
 * once it is whole, so that one which broke off can be retried unseen; until then each of its pieces is an empty frame.
 */
export class ReplyWriter implements Listener {
  readonly gone: AbortSignal;
  private readonly sent: Piece = { text: '', reasoning: '' };
  private heard = { text: 0, reasoning: 0 };
  private hasStrayed = false;
  private readonly heading: JsonObject;

  constructor(
    private readonly response: ServerResponse,
    private readonly asked: AgentRequest,
    model: string,
  ) {
    const hangUp = new AbortController();
    this.gone = hangUp.signal;
    response.once('close', () => response.writableEnded || hangUp.abort());
    const object = asked.stream ? 'chat.completion.chunk' : 'chat.completion';
    this.heading = { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
  }

  /** False where a retry did not repeat what had already been streamed, which cannot be taken back. */
  get isFaithful(): boolean {
    const { sent, heard } = this;
    return !this.hasStrayed && heard.text === sent.text.length && heard.reasoning === sent.reasoning.length;
  }

  begin(): void {
    this.heard = { text: 0, reasoning: 0 };
    this.hasStrayed = false;
  }

  hear(piece: Piece): void {
    if (!this.asked.stream) return;
    const [content, reasoning] = [this.unsent('text', piece), this.unsent('reasoning', piece)];
    this.sendDelta({ ...(content && { content }), ...(reasoning && { reasoning_content: reasoning }) });
  }

  finish({ text, reasoning, calls, finishReason, tokens }: Reply): void {
    const wireCalls = calls.map(({ id, ...called }) => ({ id, type: 'function', function: called }));
    const finish = finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop');
    const [prompt, output] = [tokens.prompt ?? 0, tokens.output ?? 0];
    const usage = {
      prompt_tokens: prompt,
      completion_tokens: output,
      total_tokens: prompt + output,
      prompt_tokens_details: { cached_tokens: tokens.cached ?? 0 },
    };
    if (!this.asked.stream) {
      const message = {
        role: 'assistant',
        content: text,
        ...(reasoning && { reasoning_content: reasoning }),
        ...(calls.length > 0 && { tool_calls: wireCalls }),
      };
      const body = { ...this.heading, choices: [{ index: 0, message, finish_reason: finish }], usage };
      this.response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
      return;
    }
    for (const [index, call] of wireCalls.entries()) this.sendDelta({ tool_calls: [{ index, ...call }] });
    this.sendDelta({}, finish);
    const options = this.asked.stream_options;
    if (isJsonObject(options) && options.include_usage) this.sendFrame({ choices: [], usage });
    this.response.end('data: [DONE]\n\n');
  }

  private unsent(field: keyof Piece, piece: Piece): string {
    const [from, text] = [this.heard[field], piece[field]];
    this.heard[field] += text.length;
    const repeated = from < this.sent[field].length ? this.sent[field].slice(from, from + text.length) : '';
    this.hasStrayed ||= !text.startsWith(repeated);
    const fresh = this.hasStrayed ? '' : text.slice(repeated.length);
    this.sent[field] += fresh;
    return fresh;
  }

  private sendDelta(delta: JsonObject, finish: string | null = null): void {
    const isFirst = !this.response.headersSent;
    if (isFirst) this.response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
    this.sendFrame({
      choices: [{ index: 0, delta: isFirst ? { role: 'assistant', ...delta } : delta, finish_reason: finish }],
    });
  }

  private sendFrame(frame: JsonObject): void {
    this.response.write(`data: ${JSON.stringify({ ...this.heading, ...frame })}\n\n`);
  }
}
