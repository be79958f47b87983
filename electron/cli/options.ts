import { InvalidArgumentError, Option } from 'commander';

/** An action whose code loads only when its command runs, which keeps start-up short. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => void | Promise<void>>,
): (...args: Args) => Promise<void> {
  return async (...args) => (await load())(...args);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Use a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`,
    );
  };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The first format is the default. */
export function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'how to print it').choices(formats).default(formats[0]);
}

export const ID = ['[id]', 'a bakeoff', 'latest'] as const;
export const UNLOAD_SWAP = ['--unload-llama-swap', 'first unload the models of a llama-swap that holds VRAM'] as const;
