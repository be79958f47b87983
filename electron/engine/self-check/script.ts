import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';

/** What the server does with one request. Text alone is a plain answer. */
export type Turn =
  | string
  /** A streamed reply. `after` stands in for its proper end. */
  | { deltas: object[]; finish?: string; usage?: object; after?: 'hang-up' | 'silence' }
  | { status: number; body: object };

export function callDelta(name: string, args: unknown, index = 0): object {
  const written = typeof args === 'string' ? args : JSON.stringify(args);
  return { tool_calls: [{ index, id: `call${index}`, function: { name, arguments: written } }] };
}

export function call(name: string, args: unknown = {}): { deltas: object[] } {
  return { deltas: [callDelta(name, args)] };
}

export function refusal(status: number, message: string): Turn {
  return { status, body: { error: { message } } };
}

export interface ScriptServer {
  port: number;
  /** Gives the script an address of its own. `requests` fills with the bodies sent there. */
  serve: (turns: readonly Turn[]) => { url: string; requests: string[] };
  stop: () => Promise<void>;
}

/** A loopback server that speaks the chat protocol from scripts. Past a script's end it repeats the last turn. */
export async function startScriptServer(): Promise<ScriptServer> {
  const scripts: { turns: readonly Turn[]; requests: string[] }[] = [];
  const http = createServer((request, response) => {
    const { turns = [], requests = [] } = scripts[Number(request.url?.split('/')[1])] ?? {};
    readBody(request).then(
      (body) => play(turns[requests.push(body) - 1] ?? turns.at(-1) ?? '', response),
      () => response.destroy(),
    );
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const { port } = http.address() as AddressInfo;
  return {
    port,
    serve(turns) {
      const requests: string[] = [];
      return { url: `http://127.0.0.1:${port}/${scripts.push({ turns, requests }) - 1}`, requests };
    },
    async stop() {
      http.closeAllConnections();
      await once(http.close(), 'close');
    },
  };
}

function play(written: Turn, response: ServerResponse): void {
  const turn: Exclude<Turn, string> = typeof written === 'string' ? { deltas: [{ content: written }] } : written;
  // Spares the client its pause before a retry.
  response.setHeader('retry-after', '0');
  if ('status' in turn) return void response.writeHead(turn.status).end(JSON.stringify(turn.body));
  const frame = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;
  const body = turn.deltas.map((delta) => frame({ choices: [{ delta }] })).join('');
  const last = frame({ choices: [{ delta: {}, finish_reason: turn.finish ?? 'stop' }], usage: turn.usage });
  if (turn.after) response.write(body, () => turn.after === 'hang-up' && response.destroy());
  else response.end(`${body}${last}data: [DONE]\n\n`);
}
