import type { Entry } from '#shared/bakeoff-file';
import { InputError } from '../../errors.ts';
import { findSwapEntry } from './config.ts';
import { commandOf, isLlamaServer } from './upstream-command.ts';
import { withValues } from './variables.ts';

/** What would stop a `llama_swap` contestant, found before anything loads. */
export function swapProblem({
  llama_swap: config,
  model,
  url,
  context,
  api_key_env: keyVariable,
}: Entry): string | null {
  if (!config) return null;
  try {
    const entry = findSwapEntry(config, model);
    withValues(JSON.stringify({ ...entry, keys: keyVariable ? [] : entry.keys.slice(0, 1) }));
    // It comes with text from a web page, looks like a space, and joins a flag to the word before it.
    if (entry.cmd.includes('\u00a0-')) return 'Its `cmd` has no-break spaces. Replace them with ordinary ones.';
    const isFixed = context !== undefined && !url && !isLlamaServer(commandOf(entry));
    return isFixed
      ? 'Its `cmd` does not start with llama-server, so `context` cannot be set here. Set it in the config.'
      : null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
