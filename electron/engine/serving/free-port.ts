import { randomInt } from 'node:crypto';
import getPort, { portNumbers } from 'get-port';

/** Below the ports that systems give to outgoing connections, one of which could take it before the server listens. */
const [LOWEST, HIGHEST] = [20_000, 32_000];

/** A loopback port for a server that is about to start. The search starts at random, so that processes seldom meet. */
export function freePort(): Promise<number> {
  return getPort({ host: '127.0.0.1', port: portNumbers(randomInt(LOWEST, HIGHEST), HIGHEST) });
}
