import { createHash } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { z } from 'zod';
import { OperationError } from '#engine/errors';
import { sha256OfFile } from '#engine/hash';
import type { ModelInfo } from '#shared/model';
import { FileMemo } from './file-memo.ts';
import { partsOf } from './split-files.ts';

const digests = new FileMemo('sha256', z.hash('sha256'));
const beingHashed = new Map<string, Promise<string>>();

/** The file's SHA-256 in hex; of a split model, the SHA-256 of its parts' hex digests, joined in order. */
export async function weightsDigest(path: string, signal?: AbortSignal): Promise<string> {
  const parts: string[] = [];
  for (const part of partsOf(path)) parts.push(await fileDigest(part, signal));
  return combine(parts);
}

/** What `weightsDigest` gives, if it needs to read nothing. */
export function knownDigest(path: string): string | null {
  const parts = partsOf(path).map((part) => digests.get(digests.keyOf(part)));
  return parts.every((part) => part !== undefined) ? combine(parts) : null;
}

/** For a file that has just been checked against this digest. */
export function rememberFileDigest(path: string, sha256: string): void {
  digests.set(digests.keyOf(path), sha256);
}

/** Hashes sound models one at a time, to leave the disk to others. It ends quietly on abort, and never rejects. */
export async function hashInBackground(
  models: readonly Pick<ModelInfo, 'path' | 'problem'>[],
  signal: AbortSignal,
  onDigest: (path: string, sha256: string) => void = () => {},
): Promise<void> {
  for (const { path, problem } of models) {
    if (signal.aborted) return;
    // A file that fails here fails again, with its message, for whoever needs its digest.
    const digest = problem ? null : await weightsDigest(path, signal).catch(() => null);
    if (digest) onDigest(path, digest);
  }
}

function combine(parts: string[]): string {
  return parts.length === 1 ? parts.join('') : createHash('sha256').update(parts.join('')).digest('hex');
}

export async function fileDigest(path: string, signal?: AbortSignal): Promise<string> {
  const key = digests.keyOf(path);
  // Another caller may give up halfway, so its work is waited for rather than shared.
  for (let other; (other = beingHashed.get(key));) await endOf(other, signal);
  const known = digests.get(key);
  if (known) return known;
  const work = hashFile(path, key, signal).finally(() => beingHashed.delete(key));
  beingHashed.set(key, work);
  return work;
}

async function hashFile(path: string, key: string, signal?: AbortSignal): Promise<string> {
  const digest = await sha256OfFile(path, signal);
  if (digests.keyOf(path) !== key) throw new OperationError(`${path} changed while it was being read. Try again.`);
  return digests.set(key, digest);
}

async function endOf(work: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  let listener: Disposable | undefined;
  await new Promise((resolve) => {
    listener = signal && addAbortListener(signal, resolve);
    work.then(resolve, resolve);
  });
  listener?.[Symbol.dispose]();
  signal?.throwIfAborted();
}
