import { existsSync, statSync } from 'node:fs';
import { mkdir, open as openFile, rename, rm, statfs } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { formatMebibytes } from '#shared/format';
import { InputError, messageOf, OperationError } from './errors.ts';
import { sha256OfFile } from './hash.ts';

interface Request {
  url: string;
  /** Sent to the origin of `url` alone, never to another that it redirects to. */
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

interface Download extends Request {
  path: string;
  sha256: string;
  /** Called a few times a second, in bytes. `total` is null where the server does not say. */
  onProgress?: (done: number, total: number | null) => void;
}

/** The server answered, but not with what was asked for. */
export class HttpError extends OperationError {
  readonly status: number;

  constructor(url: URL, status: number) {
    // The query of a signed address is a credential.
    super(`${url.origin}${url.pathname} answered with HTTP status ${status}.`);
    this.status = status;
  }
}

const MAX_REDIRECTS = 10;
const SILENCE_MS = 60_000;
const PROGRESS_MS = 200;

let dispatcher: Dispatcher | undefined;

/** `path` appears only once it is whole and its checksum is right. An interrupted download resumes on the next call. */
export async function download(job: Download): Promise<void> {
  const { path, signal } = job;
  const expected = job.sha256.toLowerCase();
  if (existsSync(path)) {
    if ((await sha256OfFile(path, signal)) === expected) return;
    throw new InputError(`${path} already exists with other content. Move it away, then download again.`);
  }
  const part = partPath(path, expected);
  await mkdir(dirname(path), { recursive: true });
  await fetchWhileAdvancing(job, part);
  const actual = await sha256OfFile(part, signal);
  if (actual !== expected) {
    await rm(part);
    throw new OperationError(
      `${basename(path)} failed its checksum (SHA-256 ${actual}, expected ${expected}) and was deleted. Try again.`,
    );
  }
  await rename(part, path);
}

/** How much of a download is on disk, whole or in part. */
export function downloadedBytes(path: string, sha256: string): number {
  return sizeOf(path) || sizeOf(partPath(path, sha256.toLowerCase()));
}

export async function downloadJson(job: Request): Promise<unknown> {
  return (await open(job)).body.json();
}

export async function freeDiskMiB(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return (bavail * bsize) / 2 ** 20;
}

export async function requireDiskSpace(folder: string, bytes: number): Promise<void> {
  const [needed, free] = [bytes / 2 ** 20, await freeDiskMiB(folder)];
  if (needed <= free) return;
  throw new OperationError(
    `${folder} has ${formatMebibytes(free)} free, and this needs ${formatMebibytes(needed)}. Free some disk space.`,
  );
}

/** A broken connection is opened again for as long as each try gets further than the last. */
async function fetchWhileAdvancing(job: Download, part: string): Promise<void> {
  for (;;) {
    const before = sizeOf(part);
    try {
      return await fetchRest(job, part, before);
    } catch (error) {
      job.signal?.throwIfAborted();
      // The part is whole already, or too long. Its checksum tells which.
      if (error instanceof HttpError && error.status === 416 && before > 0) return;
      if (error instanceof OperationError) throw error;
      if (sizeOf(part) > before) continue;
      throw new OperationError(`The download of ${basename(job.path)} broke off: ${messageOf(error)}.`);
    }
  }
}

async function fetchRest(job: Download, part: string, offset: number): Promise<void> {
  const { statusCode, headers, body } = await open(job, offset > 0 ? { range: `bytes=${offset}-` } : {});
  const resumed = statusCode === 206;
  let done = resumed ? offset : 0;
  const total = headers['content-length'] ? done + Number(headers['content-length']) : null;
  let reportedAt = -Infinity;
  // The part's size says where to resume, so no write may still be under way when this ends.
  const file = await openFile(part, resumed ? 'a' : 'w');
  await pipeline(
    body,
    async function* (chunks: AsyncIterable<Buffer>) {
      if (total !== null) await requireDiskSpace(dirname(part), total - done);
      for await (const chunk of chunks) {
        yield chunk;
        done += chunk.length;
        if (performance.now() - reportedAt < PROGRESS_MS) continue;
        reportedAt = performance.now();
        job.onProgress?.(done, total);
      }
    },
    file.createWriteStream(),
    { signal: job.signal },
  ).finally(() => file.close());
  job.onProgress?.(done, total);
}

export async function open(job: Request, forEveryHost: Record<string, string> = {}): Promise<Dispatcher.ResponseData> {
  dispatcher ??= new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  const first = new URL(job.url);
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const headers = { 'user-agent': 'bakeoff', ...forEveryHost, ...(url.origin === first.origin && job.headers) };
    const response = await request(url, { dispatcher, headers, signal: job.signal }).catch((error: unknown) => {
      job.signal?.throwIfAborted();
      throw new OperationError(`Could not reach ${url.host}: ${messageOf(error) || 'the connection failed'}.`);
    });
    if (response.statusCode < 300) return response;
    await response.body.dump();
    const { location } = response.headers;
    if (response.statusCode >= 400 || typeof location !== 'string') throw new HttpError(url, response.statusCode);
    url = new URL(location, url);
    if (first.protocol === 'https:' && url.protocol !== 'https:') {
      throw new OperationError(`${first.host} redirected to an address without HTTPS.`);
    }
  }
  throw new OperationError(`${first.host} redirected more than ${MAX_REDIRECTS} times.`);
}

/** Named by checksum, so that bytes of another version are never resumed. */
function partPath(path: string, sha256: string): string {
  return `${path}.${sha256.slice(0, 12)}.part`;
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
