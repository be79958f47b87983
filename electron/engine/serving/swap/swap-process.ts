import { randomBytes } from 'node:crypto';
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { z } from 'zod';
import { OperationError } from '../../errors.ts';
import { findProgram } from '../../programs.ts';
import { freePort } from '../free-port.ts';
import { type Endpoint, probe } from '../http.ts';
import { aliasOf } from '../llama-arguments.ts';
import { environment } from '../llama-process.ts';
import { ServerLost } from '../server.ts';
import { spawnTethered, TETHER } from '../tethered-process.ts';
import { makeTemporaryFolder } from '../../temporary-folder.ts';
import { joinCommand, valueOf, withoutFlags } from './command-words.ts';
import type { SwapEntry } from './config.ts';
import { realFilters } from './publishable.ts';
import { ALIAS_FLAGS, commandOf, isLlamaServer, KEY_FLAGS, onLoopback, withContext } from './upstream-command.ts';
import { withValues } from './variables.ts';

export const OWN_FOLDER_PREFIX = 'bakeoff-llama-swap-';
const START_LIMIT_MS = 60_000;
const LOAD_LIMIT_S = 19 * 60;
const POLL_MS = 25;

// llama-swap gives each server a process group of its own, out of reach of llama-swap's tether. So each gets one too,
// on a named pipe that only Bakeoff holds open. Opening it for writing first keeps the open from blocking.
const UPSTREAM_TETHER = `exec 4<>"$1" <"$1" 4>&-; shift\n${TETHER}`;

export interface SwapProcess {
  pid: number | undefined;
  endpoint: Endpoint;
  stop: () => Promise<void>;
}

interface Launch {
  key: string;
  /** Tokens for each request, in place of the command's own. */
  context: number | undefined;
  onLine: (line: string) => void;
  signal: AbortSignal;
}

export function llamaSwapPath(): string {
  const path = findProgram('llama-swap');
  if (path) return path;
  throw new OperationError('llama-swap is not installed. Run `bakeoff setup --llama-swap`, or put it on PATH.');
}

/** llama-swap passes the key on, and a wrapper script may expect the config's own. */
export function keyFor({ keys: [first] }: SwapEntry): string {
  return first === undefined ? randomBytes(24).toString('hex') : withValues(first);
}

/**
 * Starts llama-swap on loopback, with a config of its own that holds only this entry. The user's preloads, groups,
 * time-outs, ports and activity database therefore play no part. Throws ServerLost.
 */
export async function launchSwap(entry: SwapEntry, launch: Launch): Promise<SwapProcess> {
  const program = llamaSwapPath();
  const [port, startPort] = [await freePort(), await freePort()];
  const config = (prefix: string[]): string => stringify(privateConfig(entry, launch, prefix, startPort));
  const folder = makeTemporaryFolder(OWN_FOLDER_PREFIX);
  const [file, pipe] = [join(folder, 'config.yaml'), join(folder, 'tether')];
  const undo: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })];
  const stop = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    const needsTether = process.platform !== 'win32';
    if (needsTether) {
      await execa('mkfifo', [pipe], { env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' } });
      const held = openSync(pipe, 'r+');
      undo.push(() => closeSync(held));
    }
    writeFileSync(file, config(needsTether ? ['/bin/sh', '-c', UPSTREAM_TETHER, 'sh', pipe] : []), { mode: 0o600 });
    let lastLine = '';
    const child = spawnTethered(program, ['-config', file, '-listen', `127.0.0.1:${port}`], {
      cwd: entry.folder,
      env: swapEnvironment(launch.key),
      onLine: (line) => launch.onLine((lastLine = line)),
    });
    undo.push(child.stop);
    const endpoint = { url: `http://127.0.0.1:${port}/v1`, key: launch.key };
    const deadline = Date.now() + START_LIMIT_MS;
    const { signal } = launch;
    while (!(await probe(endpoint, '/health', z.unknown(), { signal, limitMs: 5000 }).catch(() => null))) {
      if (child.hasEnded() || Date.now() > deadline) {
        await child.stop();
        throw new ServerLost({ cause: 'load-failed', message: `llama-swap did not start. ${lastLine}`.trim() });
      }
      await sleep(POLL_MS, undefined, { signal });
    }
    // It has been read, and it holds the key.
    rmSync(file);
    return { endpoint, stop, pid: child.pid };
  } catch (error) {
    await stop();
    throw error;
  }
}

function privateConfig(entry: SwapEntry, { key, context }: Launch, prefix: string[], startPort: number): unknown {
  let words = onLoopback(withoutFlags(commandOf(entry), KEY_FLAGS));
  let proxy = withValues(entry.proxy ?? 'http://127.0.0.1:${PORT}');
  if (isLlamaServer(words)) {
    // A fixed port may be in use by the user's own llama-swap, whose model would then answer.
    words = [...withoutFlags(words, ['--host', '--port']), '--host', '127.0.0.1', '--port', '${PORT}'];
    proxy = 'http://127.0.0.1:${PORT}';
    // Without an alias, each reply would name the file.
    if (valueOf(words, ALIAS_FLAGS) === undefined) words.push('-a', aliasOf(entry.id));
    if (context !== undefined) words = withContext(words, context);
  }
  const { strip, set } = realFilters(entry.filters);
  const optional = (text: string | null | undefined): string | undefined => (text ? withValues(text) : undefined);
  const model = {
    cmd: joinCommand([...prefix, ...words]),
    cmdStop: optional(entry.cmdStop),
    proxy,
    checkEndpoint: optional(entry.checkEndpoint),
    useModelName: optional(entry.useModelName),
    env: entry.env.filter((line) => !line.startsWith('LLAMA_API_KEY=')).map(withValues),
    filters: { stripParams: strip.join(','), setParams: set },
    concurrencyLimit: 1024,
  };
  return {
    healthCheckTimeout: LOAD_LIMIT_S,
    startPort,
    logLevel: 'warn',
    logToStdout: 'both',
    captureBuffer: 0,
    performance: { disabled: true },
    apiKeys: [key],
    models: { [entry.name]: model },
  };
}

/** A bare `llama-server` in a command also finds the one that `bakeoff setup` installed. */
function swapEnvironment(key: string): NodeJS.ProcessEnv {
  const server = findProgram('llama-server');
  const PATH = [process.env.PATH, server && dirname(server)].filter(Boolean).join(delimiter);
  return { ...environment(key), VLLM_API_KEY: key, PATH };
}
