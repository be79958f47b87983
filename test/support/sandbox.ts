import { onTestFinished } from 'vitest';
import { findSandbox } from '#engine/trial/sandbox/find-sandbox';
import type { RunOptions, WorkspaceOptions } from '#engine/trial/sandbox/types';
import { programOrSkip } from './programs.ts';

export const bwrap = programOrSkip('bwrap');

export async function realSandbox() {
  const sandbox = await findSandbox();
  if ('missing' in sandbox) throw new Error(sandbox.missing);
  return sandbox;
}

/** A real workspace, closed when the test ends, with shorthands that run a bash or a Python script in it. */
export async function testWorkspace(options: Partial<WorkspaceOptions> = {}) {
  const workspace = await (await realSandbox()).open({ files: {}, ...options });
  onTestFinished(() => workspace.close());
  const sh = (command: string | string[], more: Partial<RunOptions> = {}) =>
    workspace.run({ command, timeoutMs: 60_000, ...more });
  return { workspace, sh, python: (script: string) => sh(['python', '-c', script]) };
}
