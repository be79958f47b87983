import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sumBy } from '#shared/collections';
import type { InstallProgress } from '#shared/setup';
import { download, requireDiskSpace } from '../download.ts';

/** One try at installing from one source. */
export interface Job {
  /** An empty folder, where the program will stay. */
  folder: string;
  /** Outlives a failed or cancelled install, so that the next one resumes. */
  downloads: string;
  onProgress: (progress: InstallProgress) => void;
  signal: AbortSignal | undefined;
}

export interface RemoteFile {
  url: string;
  size: number;
  sha256: string;
}

// An archive and what it unpacks to, which can be six times as large, are on disk together.
const DISK_PER_BYTE = 8;

/** Downloads the files under one progress figure, and returns their paths. */
export async function fetchAll(job: Job, what: string, files: RemoteFile[]): Promise<string[]> {
  const total = sumBy(files, (file) => file.size);
  await mkdir(job.downloads, { recursive: true });
  await requireDiskSpace(job.downloads, total * DISK_PER_BYTE);
  const paths: string[] = [];
  let earlier = 0;
  for (const { url, size, sha256 } of files) {
    const path = join(job.downloads, sha256.slice(0, 12), basename(new URL(url).pathname));
    const onProgress = (done: number): void =>
      job.onProgress({ step: `Downloading ${what}`, bytes: { done: earlier + done, total } });
    await download({ url, path, sha256, onProgress, signal: job.signal });
    paths.push(path);
    earlier += size;
  }
  return paths;
}
