import { existsSync, readFileSync } from 'node:fs';
import { shippedPath } from '#engine/paths';

/** Other projects' own files and verdicts. They are not part of this repository, so tests that need them skip without. */
export const upstreamPath = (...parts: string[]) => shippedPath('..', 'shared', 'data', 'public', ...parts);
export const hasUpstream = existsSync(upstreamPath());

export const upstreamLines = (name: string) => readFileSync(upstreamPath(name), 'utf8').split('\n').filter(Boolean);
export const ndjson = (...rows: unknown[]) =>
  rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');
