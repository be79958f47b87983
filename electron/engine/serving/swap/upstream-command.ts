import { statSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { flagValue, sharesPool } from '../llama-arguments.ts';
import { splitCommand, valueOf, withoutFlags } from './command-words.ts';
import type { SwapEntry } from './config.ts';
import { withValues } from './variables.ts';

export const MODEL_FLAGS = ['-m', '--model'];
export const CONTEXT_FLAGS = ['-c', '--ctx-size'];
export const ALIAS_FLAGS = ['-a', '--alias'];
export const KEY_FLAGS = ['--api-key', '--api-key-file'];

/** The words that an entry would run, `${PORT}` aside. Throws for a variable that is not set. */
export function commandOf({ cmd }: SwapEntry): string[] {
  return splitCommand(withValues(cmd));
}

export function isLlamaServer([program = '']: readonly string[]): boolean {
  return /^llama-server/i.test(win32.basename(program));
}

function isContainer(words: readonly string[]): boolean {
  return words.some((word) => /^(docker|podman|nerdctl)(\.exe)?$/i.test(win32.basename(word)));
}

/** The model file, where the command names one on this machine. A container's paths are its own. */
export function weightsOf(entry: SwapEntry): string | null {
  const words = commandOf(entry);
  const written = valueOf(words, MODEL_FLAGS);
  const path = written && !isContainer(words) ? resolve(entry.folder, written) : null;
  return path && statSync(path, { throwIfNoEntry: false })?.isFile() ? path : null;
}

/** `-c` counts the cells of all slots, unless they share one pool. */
export function slotsSplitting(words: readonly string[]): number {
  return sharesPool(words) ? 1 : Math.max(1, Number(flagValue(words, 'slots')) || 1);
}

export function withContext(words: readonly string[], context: number): string[] {
  return [...withoutFlags(words, CONTEXT_FLAGS), '-c', String(context * slotsSplitting(words))];
}

/** Keeps the server on loopback. A container must listen widely inside itself, so there the published port is bound. */
export function onLoopback(words: readonly string[]): string[] {
  const isWalledIn = isContainer(words) && valueOf(words, ['--network', '--net']) !== 'host';
  const flags = isWalledIn ? ['-p', '--publish'] : ['--host'];
  const bind = (value: string): string =>
    isWalledIn ? value.replace(/^(?:.*:)?([^:]+:[^:]+)$/, '127.0.0.1:$1') : '127.0.0.1';
  return words.map((word, at) => {
    const joined = flags.find((flag) => word.startsWith(`${flag}=`));
    if (joined) return `${joined}=${bind(word.slice(joined.length + 1))}`;
    return flags.includes(words[at - 1] ?? '') ? bind(word) : word;
  });
}
