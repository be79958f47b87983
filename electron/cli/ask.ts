import { createInterface } from 'node:readline/promises';
import { inert } from './output.ts';

/** Without a terminal it asks nothing, and the answer is empty. */
export async function ask(question: string): Promise<string> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return '';
  // Left in the terminal's own line mode, Ctrl+C stays a signal.
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  return (await terminal.question(`${inert(question)} `).finally(() => terminal.close())).trim();
}

export async function confirm(question: string): Promise<boolean> {
  return /^y/i.test(await ask(`${question} [y/N]`));
}
