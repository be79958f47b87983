import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { OperationError } from '#engine/errors';
import { FileMemo } from './file-memo.ts';
import { partsOf } from './split-files.ts';

const digests = new FileMemo('sha256', z.hash('sha256'));

/** The file's SHA-256 in hex; of a split model, the SHA-256 of its parts' hex digests, joined in order. */
export async function weightsDigest(path: string, signal?: AbortSignal): Promise<string> {
  const parts: string[] = [];
  for (const part of partsOf(path)) parts.push(await fileDigest(part, signal));
  return combine(parts);
}

function combine(parts: string[]): string {
  return parts.length === 1 ? parts.join('') : createHash('sha256').update(parts.join('')).digest('hex');
}

async function fileDigest(path: string, signal?: AbortSignal): Promise<string> {
  const key = digests.keyOf(path);
  const known = digests.get(key);
  if (known) return known;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash, { signal });
  if (digests.keyOf(path) !== key) throw new OperationError(`${path} changed while it was being read. Try again.`);
  return digests.set(key, hash.digest('hex'));
}
