import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { shippedPath } from '#engine/paths';
import { freePort } from '#engine/serving/free-port';
import { scratchFolder } from './folders.ts';
import { programOrSkip } from './programs.ts';

export const llamaServer = programOrSkip('llama-server');
export const TINY = shippedPath('fixtures/models/tiny.gguf');

/** The real llama-swap where BAKEOFF_TEST_LLAMA_SWAP names one, and else the stand-in. */
const real = process.env.BAKEOFF_TEST_LLAMA_SWAP;
const program = real ? [real] : [process.execPath, shippedPath('test/support/llama-swap-stand-in.js')];

export function pathWithSwap() {
  const script = `#!/bin/sh\nexec ${program.map((word) => `"${word}"`).join(' ')} "$@"\n`;
  return `${scratchFolder({ 'llama-swap': script })}${delimiter}${process.env.PATH}`;
}

export function tinyCommand(more = '') {
  return `"${llamaServer}" --port \${PORT} -m "${TINY}" -t 1 ${more}`;
}

/** A llama-swap on loopback that Bakeoff did not start. */
export async function runningSwap(models: object, key?: string, more: object = {}) {
  const [port, startPort] = [await freePort(), await freePort()];
  const content = JSON.stringify({
    startPort,
    apiKeys: key && [key],
    performance: { disabled: true },
    models,
    ...more,
  });
  const config = join(scratchFolder({ 'config.yaml': content }), 'config.yaml');
  const [file, ...args] = [...program, '-config', config, '-listen', `127.0.0.1:${port}`];
  const child = execa(file!, args, { reject: false });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  const url = `http://127.0.0.1:${port}`;
  const ask = (route: string, init?: RequestInit) =>
    fetch(url + route, { ...init, headers: { authorization: `Bearer ${key}` } });
  await expect.poll(() => ask('/health'), { timeout: 20_000 }).toBeTruthy();
  const loaded = async () => {
    const { running } = (await (await ask('/running')).json()) as { running: { model: string }[] };
    return running.map(({ model }) => model);
  };
  return { url, config, pid: child.pid!, ask, loaded };
}

/** Every process below `pid`, with its command line. */
export async function descendantsOf(pid: number): Promise<{ pid: number; command: string }[]> {
  const { stdout } = await execa('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args=']);
  const all = [...stdout.matchAll(/^\s*(\d+)\s+(\d+) (.*)/gm)];
  const below = (parent: number): { pid: number; command: string }[] =>
    all
      .filter((row) => Number(row[2]) === parent)
      .flatMap((row) => [{ pid: Number(row[1]), command: row[3]! }, ...below(Number(row[1]))]);
  return below(pid);
}

export function isAlive(pid: number) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}
