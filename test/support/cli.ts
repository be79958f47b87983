import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { shippedPath } from '#engine/paths';
import type { TrialRow } from '#shared/trial';
import { scratchFolder } from './folders.ts';

export type TrialRecord = Omit<TrialRow, 'id'> & { id: string } & Record<string, unknown>;

/** A folder holding `files`, in which an object stands for its YAML. */
export function yamlFolder(files: Record<string, string | Uint8Array | object>) {
  const written = Object.entries(files).map(([name, content]) => {
    return [name, typeof content === 'string' || content instanceof Uint8Array ? content : stringify(content)] as const;
  });
  return scratchFolder(Object.fromEntries(written));
}

/** The built command, run in a folder of `files` with a data folder of its own. */
export function scratchCli(files: Parameters<typeof yamlFolder>[0] = {}, env: Record<string, string> = {}) {
  const folder = yamlFolder(files);
  const home = join(scratchFolder(), 'data');
  /** Never rejects. The result is also the running process, which is killed if it outlasts the test. */
  const bakeoff = (...args: string[]) => {
    const options = { cwd: folder, env: { BAKEOFF_HOME: home, ...env }, reject: false } as const;
    const child = execa(process.execPath, [shippedPath('bin/bakeoff.js'), ...args], options);
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await child;
    });
    return child;
  };
  const output = async (...args: string[]) => {
    const { stdout, stderr, exitCode } = await bakeoff(...args);
    if (exitCode !== 0) throw new Error(`bakeoff ${args.join(' ')} ended with ${exitCode}: ${stderr}`);
    return stdout;
  };
  const trials = async (...args: string[]) => {
    const lines = (await output('trials', ...args, '--format', 'jsonl')).split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line) as TrialRecord);
  };
  return { folder, home, bakeoff, output, trials };
}
