import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import sirv from 'sirv';
import { messageOf, OperationError } from '#engine/errors';
import { dataFolder, shippedPath } from '#engine/paths';
import { openStore } from '#engine/store/store';
import { serveTransfer, TRANSFER_PATH } from './files-in-transit.ts';
import { cookieName, refusalOf, SECURITY_HEADERS } from './guard.ts';
import { Jobs } from './jobs.ts';
import { appRouter } from './router.ts';

const USUAL_PORT = 7413;
const MAX_BODY_BYTES = 16 * 2 ** 20;

export interface Engine {
  /** Holds the token. */
  url: string;
  port: number;
  close: () => Promise<void>;
}

function addressFile(): string {
  return join(dataFolder(), 'engine-url');
}

/** The engine and its page, on loopback. */
export async function serveEngine(wantedPort?: number): Promise<Engine> {
  const context = { store: openStore(), jobs: new Jobs() };
  const token = randomBytes(24).toString('base64url');
  const api = createHTTPHandler({
    router: appRouter,
    basePath: '/api/',
    createContext: () => context,
    maxBodySize: MAX_BODY_BYTES,
    allowMethodOverride: true,
  });
  const page = sirv(shippedPath('dist', 'renderer'), { single: true, etag: true, ignores: ['^/assets/'] });

  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '/', 'http://localhost') ?? new URL('http://localhost');
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
    const refusal = refusalOf(request, url, token, portOf());
    if (refusal) return void response.writeHead(refusal.status, { 'content-type': 'text/plain' }).end(refusal.message);
    if (url.searchParams.has('token'))
      response.setHeader('set-cookie', `${cookieName(portOf())}=${token}; Path=/; HttpOnly; SameSite=Strict`);
    if (url.pathname === TRANSFER_PATH) void serveTransfer(request, response, url);
    else if (url.pathname.startsWith('/api/')) api(request, response);
    else page(request, response);
  });
  // A large file dropped through a slow tunnel takes longer than Node's five minutes.
  server.requestTimeout = 0;
  const portOf = (): number => (server.address() as AddressInfo).port;
  const listen = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  try {
    await (wantedPort === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(wantedPort));
  } catch (error) {
    context.store.close();
    throw new OperationError(`Cannot listen on port ${wantedPort} (${messageOf(error)}). Choose another with --port.`);
  }

  const port = portOf();
  const url = `http://127.0.0.1:${port}/?token=${token}`;
  // It only lets a second window find this engine, so a full disk need not keep results from being read.
  await writeFile(addressFile(), url, { mode: 0o600 }).catch(() => undefined);
  const forgetAddress = (): void => {
    process.off('exit', forgetAddress);
    if (recordedAddress() === url) rmSync(addressFile());
  };
  // The process can also end abruptly, as when the shell that reads its output has gone.
  process.on('exit', forgetAddress);
  return {
    url,
    port,
    async close() {
      server.close();
      server.closeAllConnections();
      await context.jobs.cancelAll();
      context.store.close();
      forgetAddress();
    },
  };
}

/** The address of an engine that is already serving this data folder. */
export async function findRunningEngine(): Promise<string | null> {
  const url = recordedAddress();
  const response = url && (await fetch(url, { method: 'HEAD', signal: AbortSignal.timeout(2000) }).catch(() => null));
  // Another program may have the port by now; only our engine answers with our cookie.
  return response && response.headers.get('set-cookie')?.startsWith('bakeoff-') ? url : null;
}

function recordedAddress(): string | null {
  return existsSync(addressFile()) ? readFileSync(addressFile(), 'utf8') : null;
}
