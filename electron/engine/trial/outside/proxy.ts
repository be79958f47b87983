import { once } from 'node:events';
import { chmod, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { z } from 'zod';
import { tryParseJson } from '#shared/json';
import { messageOf, OperationError } from '../../errors.ts';
import { makeTemporaryFolder } from '../../temporary-folder.ts';
import { agentRequestSchema } from './read-request.ts';
import type { Recording } from './recording.ts';
import { sendError } from './reply-writer.ts';

const MAX_REQUEST_MIB = 32;

type Answerer = Pick<Recording, 'model' | 'answer'>;

/** An OpenAI-compatible server for one trial, not yet listening. No route or header of the agent's reaches the model's. */
export function proxyServer(recording: Answerer): Server {
  // An agent's tools may run for minutes between requests, and not every client survives a closed connection.
  return createServer({ keepAliveTimeout: 0 }, (request, response) => {
    route(recording, request, response).catch((error: unknown) =>
      sendError(response, 400, 'bad_request', messageOf(error)),
    );
  });
}

/** The proxy on a Unix socket, in a folder that only this user can enter. */
export async function proxyOnSocket(recording: Answerer): Promise<{ socket: string; close: () => Promise<void> }> {
  const folder = makeTemporaryFolder();
  const socket = join(folder, 'proxy');
  const server = proxyServer(recording);
  const close = (): Promise<void> => {
    server.close().closeAllConnections();
    return rm(folder, { recursive: true, force: true });
  };
  try {
    await once(server.listen(socket), 'listening');
    // The sandbox may run as another user.
    await chmod(socket, 0o666);
  } catch (error) {
    await close();
    throw new OperationError(`Cannot open a socket for the agent: ${messageOf(error)}`);
  }
  return { socket, close };
}

async function route(recording: Answerer, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const path = (request.url ?? '')
    .replace(/\?.*/, '')
    .replace(/\/+/g, '/')
    .replace(/^(\/v1)+|\/$/g, '');
  if (request.method === 'GET' && path === '/models') {
    const data = [{ id: recording.model, object: 'model', created: 0, owned_by: 'bakeoff' }];
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ object: 'list', data }));
    return;
  }
  if (request.method !== 'POST' || path !== '/chat/completions') {
    const message = `Bakeoff serves only POST /v1/chat/completions and GET /v1/models, not ${request.method} ${request.url}.`;
    return sendError(response, 404, 'unknown_route', message);
  }
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes <= MAX_REQUEST_MIB * 2 ** 20) chunks.push(chunk);
  }
  if (bytes > MAX_REQUEST_MIB * 2 ** 20)
    return sendError(response, 413, 'too_large', `A request may have at most ${MAX_REQUEST_MIB} MiB.`);
  const { data, error } = agentRequestSchema.safeParse(tryParseJson(Buffer.concat(chunks).toString()));
  if (error) return sendError(response, 400, 'bad_request', `This is not a chat request. ${z.prettifyError(error)}`);
  recording.answer(data, response);
}
