import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { proxyServer } from '../trial/outside/proxy.ts';
import type { Recording } from '../trial/outside/recording.ts';
import { sendError } from '../trial/outside/reply-writer.ts';

/** The recording proxy on a port. Anyone on this machine can reach one, so it wants a token that is good for one trial. */
export async function proxyOnLoopback(
  recording: Recording,
): Promise<{ url: string; token: string; close: () => void }> {
  const [proxy, token] = [proxyServer(recording), randomUUID()];
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    if (request.headers.authorization === `Bearer ${token}`) proxy.emit('request', request, response);
    else sendError(response, 401, 'invalid_api_key', 'Send the key in OPENAI_API_KEY.');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/v1`, token, close: () => server.close().closeAllConnections() };
}
