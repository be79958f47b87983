import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Entry } from '#shared/bakeoff-file';
import { formatDuration } from '#shared/format';
import { OperationError } from '../errors.ts';
import { findProgram } from '../programs.ts';
import { freePort } from './free-port.ts';
import { type Endpoint, probe, withoutKey } from './http.ts';
import { launchArguments, type Layout } from './llama-arguments.ts';
import { explainLoadFailure, namesCause } from './llama-log.ts';
import { CauseLost, repeatForCause } from './repeat-load.ts';
import { type ServerHooks, ServerLost } from './server.ts';
import { spawnTethered, type TetheredProcess } from './tethered-process.ts';

const LOAD_LIMIT_MS = 20 * 60_000;
const POLL_MS = 25;
const LINES_KEPT = 5000;

export interface LlamaProcess extends TetheredProcess {
  endpoint: Endpoint;
  loadMs: number;
  /** The latest lines of its log. */
  log: readonly string[];
}

export function llamaServerPath(): string {
  const path = findProgram('llama-server');
  if (path) return path;
  throw new OperationError('llama-server is not installed. Run `bakeoff setup`, or put it on PATH.');
}

/** Starts llama-server on a free loopback port with a key of its own, and waits until it is ready. Throws ServerLost. */
export function launchLlama(...launch: Parameters<typeof launchOnce>): Promise<LlamaProcess> {
  return repeatForCause(() => launchOnce(...launch));
}

async function launchOnce(
  model: string,
  entry: Pick<Entry, 'name' | 'args' | 'base'> & { program?: string; env?: NodeJS.ProcessEnv },
  layout: Layout,
  hooks: Pick<ServerHooks, 'log' | 'signal'>,
): Promise<LlamaProcess> {
  const port = await freePort();
  const key = randomBytes(24).toString('hex');
  const [program, args] = [entry.program ?? llamaServerPath(), launchArguments(model, entry, layout, port)];
  const log: string[] = [];
  const startedAt = performance.now();
  hooks.log(`$ ${[program, ...args].join(' ')}`);
  const child = spawnTethered(program, args, {
    cwd: existsSync(entry.base) ? entry.base : undefined,
    env: { ...environment(key), ...entry.env, LLAMA_API_KEY: key },
    onLine(line) {
      if (log.push(line) > 2 * LINES_KEPT) log.splice(0, LINES_KEPT);
      hooks.log(withoutKey(line, key));
    },
  });
  const endpoint = { url: `http://127.0.0.1:${port}/v1`, key };
  try {
    await waitUntilReady(child, endpoint, log, hooks.signal);
  } catch (error) {
    await child.stop();
    throw error;
  }
  return { ...child, endpoint, log, loadMs: Math.round(performance.now() - startedAt) };
}

async function waitUntilReady(
  child: TetheredProcess,
  endpoint: Endpoint,
  log: string[],
  signal: AbortSignal,
): Promise<void> {
  const deadline = Date.now() + LOAD_LIMIT_MS;
  while (Date.now() < deadline) {
    const health = await probe(endpoint, '/health', z.unknown(), { signal, limitMs: 5000 }).catch(() => null);
    if (child.hasEnded()) {
      const ending = await child.ended;
      const fault = explainLoadFailure(log, ending);
      throw ending === 'exit status 1' && !namesCause(log) ? new CauseLost(fault) : new ServerLost(fault);
    }
    if (health?.status === 200) return;
    await sleep(POLL_MS, undefined, { signal });
  }
  throw new ServerLost({
    cause: 'load-failed',
    message: `llama-server was still loading after ${formatDuration(LOAD_LIMIT_MS)}.`,
  });
}

/** Most flags have a `LLAMA_ARG_` twin, which would change the configuration unseen. */
export function environment(key: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('LLAMA_ARG_'));
  // The device order makes CUDA number the cards as nvidia-smi does.
  return {
    CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
    ...Object.fromEntries(inherited),
    LLAMA_API_KEY: key,
    GGML_NO_BACKTRACE: '1',
  };
}
