import { resolve } from 'node:path';
import which from 'which';
import { InputError } from '../../errors.ts';
import { llamaServerPath } from '../llama-process.ts';
import { valueOf, withoutFlags } from './command-words.ts';
import type { SwapEntry } from './config.ts';
import { PLUMBING_FLAGS, publishedWords } from './publishable.ts';
import { commandOf, CONTEXT_FLAGS, isLlamaServer, slotsSplitting, weightsOf } from './upstream-command.ts';
import { withValues } from './variables.ts';

const LAYOUT_FLAGS = [...CONTEXT_FLAGS, '-np', '--parallel'];
const LAYER_FLAGS = ['-ngl', '--gpu-layers', '--n-gpu-layers'];
const FIT_FLAGS = ['-fit', '--fit'];

/** An entry taken apart, so that its server can be started at any context without llama-swap. */
export interface EntrySetup {
  path: string;
  program: string;
  base: string;
  /** Its flags as they may be stored. */
  args: string[];
  realArgs: string[];
  env: Record<string, string>;
  /** How many ways its `-c` is split. */
  slots: number;
}

/** Throws InputError for an entry that is not a llama-server on a local file. */
export async function setupOf(entry: SwapEntry): Promise<EntrySetup> {
  const [words, path] = [commandOf(entry), weightsOf(entry)];
  const refuse = (reason: string): never => {
    throw new InputError(`"${entry.id}" cannot be calibrated: ${reason}`);
  };
  if (!isLlamaServer(words)) refuse('its `cmd` does not start with llama-server.');
  if (!path) return refuse('its `cmd` names no model file that is on this machine.');
  const [written = '', ...flags] = words;
  const program = /[\\/]/.test(written)
    ? which.sync(resolve(entry.folder, written), { nothrow: true })
    : (which.sync(written, { nothrow: true }) ?? llamaServerPath());
  if (!program) return refuse('the program in its `cmd` cannot be run.');
  const variables = entry.env.map(withValues).map((line) => line.split(/=(.*)/s, 2));
  const published = await publishedWords(entry);
  return {
    path,
    program,
    base: entry.folder,
    args: [...withoutDefaults(published.flags), ...published.variables.flatMap((line) => ['--env', line])],
    realArgs: withoutFlags(flags, [...PLUMBING_FLAGS, ...LAYOUT_FLAGS]),
    env: Object.fromEntries(variables.map(([name = '', value = '']) => [name, value])),
    slots: slotsSplitting(words),
  };
}

/** Every calibration is measured with these, so an entry that spells them out matches one of its bare file. */
function withoutDefaults(flags: readonly string[]): string[] {
  const implied = [
    ...(['999', 'all'].includes(valueOf(flags, LAYER_FLAGS) ?? '') ? LAYER_FLAGS : []),
    ...(valueOf(flags, FIT_FLAGS) === 'off' ? FIT_FLAGS : []),
  ];
  return withoutFlags(flags, [...LAYOUT_FLAGS, ...implied]).filter((flag) => flag !== '--jinja');
}
