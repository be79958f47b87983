import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { groupBy, sumBy } from '#shared/collections';
import type { SwapHolder } from '#shared/llama-swap';
import { InputError, OperationError } from '../../errors.ts';
import { listGpuProcesses } from '../../hardware/gpus.ts';
import { connectionFault } from '../chat.ts';
import { probe } from '../http.ts';
import { valueOf } from './command-words.ts';
import { readSwapConfig } from './config.ts';
import { runningModels } from './swap-api.ts';
import { OWN_FOLDER_PREFIX } from './swap-process.ts';
import { withValues } from './variables.ts';

const UNLOAD_LIMIT_MS = 60_000;

const flag = (words: string[], name: string): string | undefined => valueOf(words, [`-${name}`, `--${name}`]);

/** Follows each process on the GPU up to a llama-swap. It reads /proc, so it finds none outside Linux, and contacts nothing. */
export async function findHolders(): Promise<SwapHolder[]> {
  const bySwap = groupBy(await listGpuProcesses(), ({ pid }) => swapAbove(pid));
  return [...bySwap].flatMap(([pid, uses]) => {
    if (pid === null || flag(commandLine(pid), 'config')?.includes(OWN_FOLDER_PREFIX)) return [];
    return { pid, usedMiB: sumBy(uses, ({ usedMiB }) => usedMiB ?? 0) || null, address: addressIn(commandLine(pid)) };
  });
}

/** Has the llama-swap at `address` unload its models, and returns their names. It stays up, and reloads on demand. */
export async function unloadSwap(address: string, key: string | null): Promise<string[]> {
  const signal = AbortSignal.timeout(UNLOAD_LIMIT_MS);
  const url = URL.parse(/^\w+:\/\//.test(address) ? address : `http://${address}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new InputError("Write llama-swap's address plainly, such as http://127.0.0.1:8080.");
  }
  const holder = (await findHolders()).find((each) => each.address === url.origin);
  const endpoint = {
    url: url.origin + url.pathname.replace(/\/+$/, ''),
    key: key ?? (holder ? keyOfProcess(holder.pid) : null),
  };
  const { status } = await probe(endpoint, '/running', z.unknown(), { signal }).catch((error: unknown) => {
    throw new OperationError(connectionFault(error).message);
  });
  if (status === 401) {
    throw new InputError(
      `${url.origin} wants a key. Run \`bakeoff llama-swap unload ${url.origin} --key-env VARIABLE\`.`,
    );
  }
  const running = await runningModels(endpoint, signal);
  if (!running) throw new InputError(`${url.origin} is not a llama-swap. Check the address.`);
  const answer = await probe(endpoint, '/api/models/unload', z.unknown(), { body: {}, signal });
  if (answer.status !== 200) throw new OperationError(`llama-swap answered the unload with HTTP ${answer.status}.`);
  return running.map(({ model }) => model);
}

function swapAbove(pid: number): number | null {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readProc(pid, 'status'))?.[1]);
  if (!parent) return null;
  // The second word is the program where the first is an interpreter.
  const isSwap = commandLine(parent)
    .slice(0, 2)
    .some((word) => /^llama-swap(?!.*\.(ya?ml|sh)$)/.test(basename(word)));
  return isSwap ? parent : swapAbove(parent);
}

/** Without `-listen` there is a default port, but a guess could reach some other program. */
function addressIn(words: string[]): string | null {
  const [, host, port] = /^(.*):(\d+)$/.exec(flag(words, 'listen') ?? '') ?? [];
  if (host === undefined) return null;
  const scheme = flag(words, 'tls-cert-file') ? 'https' : 'http';
  return `${scheme}://${['', '0.0.0.0', '[::]'].includes(host) ? '127.0.0.1' : host}:${port}`;
}

function keyOfProcess(pid: number): string | null {
  try {
    const [entry] = readSwapConfig(resolve(`/proc/${pid}/cwd`, flag(commandLine(pid), 'config') ?? ''));
    return entry?.keys[0] ? withValues(entry.keys[0]) : null;
  } catch {
    return null;
  }
}

function commandLine(pid: number): string[] {
  return readProc(pid, 'cmdline').split('\0');
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}
