import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export function sha256Of(content: string | Uint8Array) {
  return createHash('sha256').update(content).digest('hex');
}

/** A loopback server that lasts until the test ends, and the requests that it has had. */
export async function loopbackServer(listener: RequestListener) {
  const requests: IncomingMessage[] = [];
  const server = createServer(listener).on('request', (request: IncomingMessage) => requests.push(request));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** Serves `files` by path, as they are at the time of each request, and honours Range. */
export function serveFiles(files: Record<string, string | Uint8Array>): RequestListener {
  return (request, response) => {
    const file = files[request.url!.split('?')[0]!];
    const start = Number(/\d+/.exec(request.headers.range ?? '0'));
    response.statusCode = file === undefined ? 404 : start === 0 ? 200 : start < file.length ? 206 : 416;
    response.end(file?.slice(start));
  };
}
